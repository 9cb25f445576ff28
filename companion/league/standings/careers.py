"""Each player's sessions in order, from which every table, record and award is worked out."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from companion.book.records.group import USUAL_SCALE, Scale
from companion.book.records.roster import Roster
from companion.book.records.session import Summary
from companion.core.box_records import CUT_SHORT
from companion.core.game import Measure
from companion.core.standings import Result, Standing
from companion.league.standings.points import UNITS_PER_POINT, units_by_side

WIN, DRAW, LOSS, NO_CONTEST = "W", "D", "L", "-"
ENOUGH = 3  # sessions, nights or wins in a row, for an award or a record to mean something

_PLACING = attrgetter("place", "winner")


class Showing(NamedTuple):
    """What one session meant for one side."""

    session: Summary
    side: Standing
    letter: str
    units: int | None  # of a league point; None where the session was no contest

    def figure(self, measure: Measure) -> float | None:
        return (
            self.side.score if measure.figure == "score" else self.side.figures.get(measure.figure)
        )

    @property
    def can_set_records(self) -> bool:
        """Whether it was played out. One hand of Hearts would otherwise be the best game ever."""
        result = self.session.result
        return not (result.forced or any(CUT_SHORT in side.figures for side in result.standings))


@dataclass(frozen=True)
class Career:
    showings: list[Showing]  # oldest first
    best_nights: int = 0  # how many nights give points; 0 for all

    def before(self, day: date) -> "Career":
        end = bisect_left(self.showings, day, key=attrgetter("session.date"))
        return Career(self.showings[:end], self.best_nights)

    @cached_property
    def letters(self) -> str:
        return "".join([each.letter for each in self.showings])

    @property
    def wins(self) -> int:
        return self.letters.count(WIN)

    @property
    def streaks(self) -> list[int]:
        """Each run of wins, with the present one last. Only a contest adds to one, or breaks it."""
        letters = "".join(each.letter for each in self.showings if each.units is not None)
        return list(map(len, letters.replace(DRAW, LOSS).split(LOSS)))

    @cached_property
    def contests(self) -> list[int]:
        """The units from each session that could give any."""
        return [each.units for each in self.showings if each.units is not None]

    @cached_property
    def nights(self) -> Counter[date]:
        """The units from each night on which they played."""
        units = Counter[date]()
        for each in self.showings:
            units[each.session.date] += each.units or 0
        return units

    @property
    def units(self) -> int:
        if self.best_nights:
            return sum(units for _, units in self.nights.most_common(self.best_nights))
        return sum(self.contests)

    @property
    def average(self) -> float:
        return sum(self.contests) / (UNITS_PER_POINT * max(len(self.contests), 1))

    def measured(self, measure: Measure, lowest_wins: bool) -> float | None:
        figures = [figure for each in self.showings if (figure := each.figure(measure)) is not None]
        if not figures:
            return None
        if measure.how == "best":
            return min(figures) if lowest_wins else max(figures)
        return sum(figures) / (len(figures) if measure.how == "average" else 1)


def letter_for(side: Standing, result: Result) -> str:
    if side.winner:
        return WIN
    if not result.is_contest:
        return NO_CONTEST
    return DRAW if result.is_draw else LOSS


def seats(side: Standing, summary: Summary, roster: Roster) -> list[str | None]:
    """A side's players under today's names, with None for each guest."""
    return [
        None if name in summary.guests or roster.is_guest(name) else roster.known_as(name)
        for name in side.players
    ]


def showings_in(summaries: Iterable[Summary], scale: Scale = USUAL_SCALE) -> Iterator[Showing]:
    # Thousands of sessions end in only a few ways, so each way is worked out once.
    by_placing: dict[object, list[tuple[str, int | None]]] = {}
    for summary in summaries:
        result = summary.result
        placing = result.winnable, *map(_PLACING, result.standings)
        if placing not in by_placing:
            letters = [letter_for(side, result) for side in result.standings]
            earned = units_by_side(result, scale) if result.is_contest else ()
            by_placing[placing] = list(zip_longest(letters, earned))
        for side, (letter, units) in zip(result.standings, by_placing[placing], strict=True):
            yield Showing(summary, side, letter, units)


def careers(
    summaries: Iterable[Summary], roster: Roster, scale: Scale = USUAL_SCALE, best_nights: int = 0
) -> dict[str, Career]:
    """The careers of everyone but guests, by today's names, in sessions that all count."""
    by_player: dict[str, list[Showing]] = defaultdict(list)

    @cache
    def list_of(name: str) -> list[Showing]:
        return [] if roster.is_guest(name) else by_player[roster.known_as(name)]

    for showing in showings_in(summaries, scale):
        for name in showing.side.players:
            if name not in showing.session.guests:
                list_of(name).append(showing)
    return {player: Career(each, best_nights) for player, each in by_player.items()}
