"""Adding, changing and removing named seasons."""

from typing import Any

from companion.book import Book
from companion.core import limits
from companion.core.group import Season
from companion.core.names import clean_name, find, fold
from companion.core.numbers import read_number, write_number
from companion.core.problems import Invalid

USUAL_POINTS = "usual"


def read_points(text: str) -> tuple[str, ...]:
    """League points by place, such as `3,2,1`."""
    if fold(text) == USUAL_POINTS:
        return ()
    parts = text.replace(",", " ").split()
    limits.PLAYERS.enforce(len(parts))
    points = [read_number(part) for part in parts]
    if not points or points != sorted(points, reverse=True):
        raise Invalid(
            "season.points",
            f'"{text}" does not give each place as much as the next, or more.',
            fix="List the points from first place down, as in 3,2,1.",
        )
    return tuple(map(write_number, points))


def _find(book: Book, name: str) -> Season:
    named = [(season.name, season) for season in book.seasons.all()]
    return find(name, named, "season", hint="List them with: companion seasons")


def _check(season: Season, others: list[Season]) -> None:
    if season.last_day < season.first_day:
        message = (
            f"{season.name} would end on {season.last_day}, before it begins on {season.first_day}."
        )
        raise Invalid("season.backwards", message, fix="Swap --from and --to.")
    for other in others:
        if fold(other.name) == fold(season.name):
            fix = "Choose another name, or use: companion seasons change"
            raise Invalid("season.taken", f"There is already a season {other.name}.", fix=fix)
        if other.first_day <= season.last_day and season.first_day <= other.last_day:
            raise Invalid(
                "season.overlap",
                f"That overlaps {other.name}, which runs from {other.first_day} to {other.last_day}.",
                fix="Both end days count, so leave a day between them.",
            )


def add(book: Book, season: Season) -> Season:
    season = season._replace(name=clean_name(season.name, limits.SEASON_NAME))
    _check(season, [])
    with book.locked():
        _check(season, book.seasons.all())
        book.seasons.put(season)
    return season


def change(book: Book, name: str, changes: dict[str, Any]) -> Season:
    _find(book, name)
    with book.locked():
        old = _find(book, name)
        season = old._replace(**changes)
        season = season._replace(name=clean_name(season.name, limits.SEASON_NAME))
        _check(season, [other for other in book.seasons.all() if other != old])
        book.seasons.put(season, replacing=old.name)
    return season


def remove(book: Book, name: str) -> Season:
    season = _find(book, name)
    with book.locked():
        book.seasons.remove(season.name)
    return season
