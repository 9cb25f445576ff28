"""Reading words such as `skull king Ann Bob` as a game and its players."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from companion.book import Book
from companion.book.records.roster import Roster
from companion.core.names import fold
from companion.core.words import are_parted_by_commas, unquote
from companion.games import built_in_games, titles_of
from companion.games.shelf import shelf_keys

# Not the comma in `21,7`, nor the one in `Bob, Jr`.
_COMMA_BETWEEN_PLAYERS = re.compile(r"(?<=\S),(?=[^\d\s])|(?<=[0-9]), (?=\D+=)")


class Lineup(NamedTuple):
    game: str  # as typed, so it may be the start of a name, or a game that is still to be added
    players: list[str]


def _names_of_games(book: Book) -> list[str]:
    """Without reading the shelf's files, whose keys spell their titles."""
    names = [title for game in built_in_games() for title in titles_of(game)]
    names += [key.replace("-", " ") for key in shelf_keys()]
    return [fold(name) for name in (*names, *(each.title for each in book.definitions()))]


def _with_names_whole(words: Sequence[str], roster: Roster) -> list[str]:
    """`Mary Jo=67` is one player where the book knows Mary Jo, unless it knows Mary and Jo as well."""
    whole: list[str] = []
    for word in words:
        parts = (whole[-1].rpartition("+")[2], re.split("[+=]", word)[0]) if whole else ()
        is_one_name = parts and all(parts) and roster.knows(" ".join(parts))
        if is_one_name and not all(map(roster.knows, parts)):
            whole[-1] += f" {word}"
        else:
            whole.append(word)
    return whole


def _parted_at_commas(word: str, roster: Roster) -> list[str]:
    """`Ann,Bob` and `Ann=10,Bob=12` are two players, unless the book knows one of that name."""
    is_a_name = '"' in word or roster.knows(word.rpartition("=")[0] or word)
    return [word] if is_a_name else _COMMA_BETWEEN_PLAYERS.split(word)


def read_title(book: Book, words: Sequence[str]) -> tuple[str, Sequence[str]]:
    """The game is the longest run of words that is a whole title, or else the first word.

    A word that is a known player's name is never part of a title. Where no words follow, the
    start of a title is enough.
    """
    names, roster = _names_of_games(book), book.roster()

    def is_title(length: int) -> bool:
        typed = fold(" ".join(map(unquote, words[:length])))
        starts_one = length == len(words) and any(name.startswith(typed) for name in names)
        return (typed in names or starts_one) and not any(map(roster.knows, words[1:length]))

    length = next(filter(is_title, range(len(words), 1, -1)), 1)
    return " ".join(map(unquote, words[:length])), words[length:]


def read_lineup(book: Book, words: Sequence[str]) -> Lineup:
    (game, rest), roster = read_title(book, words), book.roster()
    # In a list such as `Ann, Bob,Cy`, only a comma ends a name.
    comma = "," if are_parted_by_commas(rest) else ""
    players = []
    for word in rest:
        *earlier, last = _parted_at_commas(word, roster)
        players += [*(each + comma for each in earlier), last]
    return Lineup(game, _with_names_whole(players, roster))
