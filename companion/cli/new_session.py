"""From the flags that `start`, `record` and `play` share to a new session."""

from companion.book import Book
from companion.core.dates import read_day
from companion.core.seating import read_settings
from companion.core.table import read_players
from companion.games import find_game
from companion.scorekeeper import clock, starting
from companion.scorekeeper.scorecard import Outcome
from companion.scorekeeper.starting import Occasion


def occasion_from(rules: list[str] | None, day: str | None, note: str, friendly: bool) -> Occasion:
    return Occasion(
        read_settings(rules or []),
        None if day is None else read_day(day, clock.today()),
        note,
        friendly,
    )


def start_session(
    book: Book,
    game: str,
    players: list[str],
    rules: list[str] | None = None,
    day: str | None = None,
    note: str = "",
    friendly: bool = False,
) -> Outcome:
    occasion = occasion_from(rules, day, note, friendly)
    return starting.start(
        book, find_game(game, book.definitions()), read_players(players), occasion
    )
