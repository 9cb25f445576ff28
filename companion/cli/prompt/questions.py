"""Asking which game, and who plays."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from companion.book import Book
from companion.cli.output import KEEP_TOGETHER, Line, problem_lines, say
from companion.cli.prompt.readers import Question, Reader, is_interactive
from companion.core.game import Game
from companion.core.names import fold
from companion.core.problems import BookError, Invalid, Refusal
from companion.core.table import read_players, write_side
from companion.core.words import quote, split_names, split_words
from companion.games import find_game
from companion.scorekeeper import library, starting
from companion.scorekeeper.scorecard import Outcome
from companion.scorekeeper.starting import Occasion

T = TypeVar("T")

QUIT_WORDS = ("quit", "exit")


def starting_with(partial: str, words: Iterable[str]) -> list[str]:
    return [word for word in words if fold(word).lstrip('"').startswith(fold(partial).lstrip('"'))]


def _ask(read: Reader, question: Question, use: Callable[[list[str]], T], answer: str = "") -> T:
    """Until the answer can be used. Piped input gets one try, or its entries would be read as names."""
    while True:
        answer = answer or read(question)
        if fold(answer) in QUIT_WORDS:
            raise EOFError
        try:
            return use(split_words(answer))
        except Refusal as refusal:
            if isinstance(refusal, BookError) or not is_interactive():
                raise
            say(*problem_lines(refusal.problems), err=True)
            answer = ""


def ask_game(book: Book, read: Reader) -> tuple[Game[Any], list[str]]:
    """The game, and any players named after it."""
    games = [game for game in library.all_games(book) if game.has_full_rules]
    choices = [f"{game.key} ({game.player_counts})" for game in games[:24]]
    menu = ", ".join(choice.replace(" ", KEEP_TOGETHER) for choice in choices)
    above = [Line("What shall we play? The first letters will do.", "strong"), Line(menu)]

    def named(text: str) -> Game[Any]:
        """A start that fits one game on the menu means that game, whatever else it could mean."""
        on_menu = [game.key for game in games if game.key.startswith(fold(text))]
        return find_game(on_menu[0] if len(on_menu) == 1 else text, book.definitions())

    def use(words: list[str]) -> tuple[Game[Any], list[str]]:
        try:
            return named(" ".join(words)), []
        except Refusal:
            if len(words) < 2:
                raise
            return named(words[0]), words[1:]

    def complete(words: Sequence[str], partial: str) -> list[str]:
        return [] if words else starting_with(partial, (game.key for game in games))

    return _ask(read, Question("Game> ", lambda text: above, complete), use)


def ask_players(
    book: Book, read: Reader, game: Game[Any], occasion: Occasion, named: list[str]
) -> Outcome:
    """`named` are any players that were typed along with the game."""
    roster = book.roster()
    last = library.last_table(book, game)
    offer = [write_side(side) for side in last]
    above = [
        Line(f"Who plays {game.title}? Name {game.player_counts} players, in seat order.", "strong")
    ]
    above.append(
        Line(
            f"Press Enter for the last table: {' '.join(offer)}"
            if offer
            else "Such as: Ann Bob Cy. If a name has spaces, put commas between players."
        )
    )

    def use(words: list[str]) -> Outcome:
        names = split_names(" ".join(words)) or offer
        if numbers := [name for name in names if name.isdecimal()]:
            fix = "Name the players first. If that is someone's name, put it in quotes."
            raise Invalid("table.not-a-name", f"{numbers[0]} is not a name.", fix=fix)
        return starting.start(book, game, read_players(names), occasion)

    def complete(words: Sequence[str], partial: str) -> list[str]:
        return starting_with(
            partial, (name for name in map(quote, roster.names) if name not in words)
        )

    return _ask(read, Question("Players> ", lambda text: above, complete), use, " ".join(named))
