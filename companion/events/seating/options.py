"""How a group could sit down to a game."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from companion.book import Book
from companion.book.records.event import GROUP, Event, Seating
from companion.book.records.roster import Roster
from companion.catalogue.finding import all_games
from companion.core.game import Game
from companion.core.names import fold
from companion.core.phrases import counted, listing
from companion.core.problems import Invalid, Refusal, error
from companion.core.remedies import run_command
from companion.core.seating import smallest_table, table_problems
from companion.core.table import Sides, check_names, read_players
from companion.core.words import names_among
from companion.events.seating.splits import Shape, fair_seating, legal_meetings, legal_shapes, split

_MOST_SUGGESTED = 5  # games


def read_entrants(words: Sequence[str]) -> Sides:
    """The players and teams in typed words, who may be more than one table holds."""
    GROUP.enforce(len(words))
    return tuple(side for word in names_among(words) for side in read_players([word]))


def read_group(words: Sequence[str]) -> list[str]:
    """The same, where the seating is to make the teams."""
    sides = read_entrants(words)
    if teams := ["+".join(side) for side in sides if len(side) > 1]:
        message = f"{teams[0]} is a team, and the seating makes the teams."
        fix = "Name each player alone, without +. An event can have fixed teams."
        raise Invalid("seat.team", message, fix=fix)
    return [name for [name] in sides]


def known_group(players: Sequence[str], roster: Roster) -> list[str]:
    """Under today's names, each person once."""
    GROUP.enforce(len(players))
    group: dict[str, str] = {}
    for name in map(roster.known_as, players):
        if fold(name) in group:
            check_names(((name, name),))
        group[fold(name)] = name
    return list(group.values())


def games_seating(book: Book, players: int) -> list[str]:
    """The titles of a few games that leave nobody out, those with fewest tables first."""
    tables = {
        game.title: split(players, {size: (size,) for size in game.players if size > 1})
        for game in all_games(book)
        if game.playable and game.has_full_rules
    }
    fitting = [title for title, shapes in tables.items() if sum(map(sum, shapes)) == players]
    return sorted(fitting, key=lambda title: len(tables[title]))[:_MOST_SUGGESTED]


def _sizes_in_words(sizes: Sequence[int]) -> str:
    is_unbroken = len(sizes) > 2 and len(sizes) == sizes[-1] - sizes[0] + 1
    return f"{sizes[0]} to {sizes[-1]}" if is_unbroken else listing(sizes, "or")


class TableSizes(NamedTuple):
    """The tables that a game allows. Their sizes count entrants, so a fixed team fills one seat."""

    legal: Mapping[int, Shape]
    preferred: int | None

    def tables(self, entrants: int) -> list[Shape]:
        return split(entrants, self.legal, self.preferred)

    def final(self, entrants: int) -> Shape:
        """Of the preferred size if there are enough for it, or else the largest that they make."""
        size = self.preferred
        return self.legal[size] if size and size <= entrants else self.tables(entrants)[0]


def _preferred(game: Game[Any], players: Mapping[int, int], size: int | None) -> int | None:
    """`players` gives the entrants at a table for each legal number of players."""
    if size is not None and size not in players:
        raise Invalid(
            "seat.table",
            f"A table of {game.title} seats {_sizes_in_words(sorted(players))}, not {size}.",
            fix="Choose one of those sizes, or none.",
        )
    return None if size is None else players[size]


def _for_players(
    book: Book,
    game: Game[Any],
    players: int,
    size: int | None,
    rules: Mapping[str, str],
    teams: int | None = None,
) -> TableSizes:
    """Refuses if this many players make no table."""
    rules = {**book.house(game.key).rules, **rules}
    legal = legal_shapes(game, rules, teams) if teams is None or teams > 1 else {}
    if teams is not None and not legal:
        message = f"{game.title} is not played in {counted(teams, 'team')}."
        raise Invalid("seat.teams", message, fix="Give another number of teams, or none.")
    if not legal:
        alone = error(
            "seat.alone", f"{game.title} is played alone.", fix="Start a session for each."
        )
        raise Refusal(*table_problems(game, smallest_table(game, rules)) or [alone])
    preferred = _preferred(game, {each: each for each in legal}, size)
    if players >= min(legal):
        return TableSizes(legal, preferred)
    others = games_seating(book, players) if players else []
    raise Refusal(
        error(
            "seat.too-few",
            f"{game.title} needs at least {min(legal)} players, not {players}.",
            fix=f"{counted(players, 'player')} can play {listing(others, 'or')}."
            if others
            else "Name everyone who is playing.",
            remedies=[run_command("See all that fit", "games", "--players", players)]
            if others
            else [],
        )
    )


def table_sizes(book: Book, game: Game[Any], event: Event, entrants: int) -> TableSizes:
    """Refuses if this many entrants make no table. Fixed teams meet as few at a time as they can."""
    if not event.teams:
        return _for_players(book, game, entrants, event.table_size, event.rules)
    sizes = sorted(set(map(len, event.teams)))
    meetings = legal_meetings(game, {**book.house(game.key).rules, **event.rules}, sizes)
    if not meetings:
        message = f"Teams of {listing(sizes)} cannot play {game.title} against each other."
        fix = "Give teams of a size that it is played in, or name each player alone."
        raise Invalid("event.team-size", message, fix=fix)
    if entrants < meetings[0]:
        message = f"{game.title} needs at least {meetings[0]} teams, not {entrants}."
        raise Refusal(error("seat.too-few", message, fix="Name every team that is playing."))
    preferred = _preferred(game, {each * sizes[-1]: each for each in meetings}, event.table_size)
    return TableSizes({each: (1,) * each for each in meetings}, preferred or meetings[0])


def propose(
    book: Book,
    game: Game[Any],
    players: Sequence[str],
    size: int | None = None,
    rules: Mapping[str, str] = {},
    teams: int | None = None,
) -> Seating:
    """Legal tables with the fairest teams, by the ratings over every game."""
    from companion.league.standings.ratings import rate

    if teams and not game.has_teams:
        raise Invalid("seat.teams", f"{game.title} has no teams.", fix="Seat it without them.")
    roster = book.roster()
    group = known_group(players, roster)
    shapes = _for_players(book, game, len(group), size, rules, teams).tables(len(group))
    ratings = rate(book.sessions.summaries(), roster)
    return fair_seating({name: ratings.skill(name) for name in group}, shapes)


def instead_of_resting(book: Book, seating: Seating) -> str:
    """A sentence that names games with a seat for everyone, if this one has not."""
    players = len(seating.everyone)
    others = games_seating(book, players) if seating.resting else []
    return f"All {players} could play {listing(others, 'or')}." if others else ""
