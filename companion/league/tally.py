"""Adding sessions up, player by player."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from companion.core.game import Measure
from companion.core.roster import Roster
from companion.core.session import Summary
from companion.core.standings import Result, Standing
from companion.league.points import UNITS_PER_POINT, units_by_side

if TYPE_CHECKING:
    from companion.league.ratings import Ratings

WIN, DRAW, LOSS, NO_CONTEST = "W", "D", "L", "-"

_PLACING = attrgetter("place", "winner")


def letter_for(standing: Standing, result: Result) -> str:
    if standing.winner:
        return WIN
    if not result.is_contest:
        return NO_CONTEST
    return DRAW if result.is_draw else LOSS


def members(standing: Standing, summary: Summary, roster: Roster) -> list[str]:
    """The players of a side who have a leaderboard row, under today's names."""
    return [
        roster.known_as(name)
        for name in standing.players
        if name not in summary.guests and not roster.is_guest(name)
    ]


def figure_of(standing: Standing, measure: Measure) -> float | None:
    return standing.score if measure.figure == "score" else standing.figures.get(measure.figure)


class Earned(NamedTuple):
    """What one session did for one side."""

    letter: str
    units: int
    is_contest: bool


class Record(NamedTuple):
    letters: str = ""  # one for each session, oldest first
    units: int = 0
    contests: int = 0
    figures: tuple[float, ...] = ()

    @property
    def played(self) -> int:
        return len(self.letters)

    @property
    def wins(self) -> int:
        return self.letters.count(WIN)

    @property
    def points(self) -> float:
        return self.units / UNITS_PER_POINT

    @property
    def average(self) -> float:
        """Points for each session that gave any."""
        return self.units / (UNITS_PER_POINT * max(self.contests, 1))

    def measured(self, measure: Measure, lowest_wins: bool) -> float | None:
        if not self.figures:
            return None
        if measure.how == "best":
            return min(self.figures) if lowest_wins else max(self.figures)
        return sum(self.figures) / (len(self.figures) if measure.how == "average" else 1)


class Tally:
    def __init__(
        self,
        roster: Roster,
        by_place: tuple[str, ...] = (),
        measure: Measure | None = None,
        rated: bool = False,
    ) -> None:
        self.records: dict[str, Record] = {}
        self.ratings: Ratings | None = None
        self._roster, self._by_place, self._measure = roster, by_place, measure
        self._earned_by_placing: dict[object, list[Earned]] = {}
        if rated:
            from companion.league import ratings

            self.ratings = ratings.Ratings()

    def _earned(self, result: Result) -> list[Earned]:
        """By side. Thousands of sessions end in only a few ways, so each is worked out once."""
        placing = result.winnable, *map(_PLACING, result.standings)
        if (earned := self._earned_by_placing.get(placing)) is None:
            places = tuple(side.place for side in result.standings)
            units = (
                units_by_side(places, self._by_place) if result.is_contest else (0,) * len(places)
            )
            earned = self._earned_by_placing[placing] = [
                Earned(letter_for(side, result), side_units, result.is_contest)
                for side, side_units in zip(result.standings, units, strict=True)
            ]
        return earned

    def add(self, summaries: Sequence[Summary]) -> None:
        by_player: dict[str, list[Earned]] = defaultdict(list)

        @cache
        def list_of(name: str) -> list[Earned]:
            return [] if self._roster.is_guest(name) else by_player[self._roster.known_as(name)]

        for summary in summaries:
            result, guests = summary.result, summary.guests
            for side, earned in zip(result.standings, self._earned(result), strict=True):
                for name in side.players:
                    if name not in guests:
                        list_of(name).append(earned)
        figures = self._figures(summaries)
        for player, sessions in by_player.items():
            letters, units, contests = zip(*sessions, strict=True)
            before = self.records.get(player, Record())
            self.records[player] = Record(
                before.letters + "".join(letters),
                before.units + sum(units),
                before.contests + sum(contests),
                (*before.figures, *figures[player]),
            )
        self._rate(summaries)

    def _figures(self, summaries: Iterable[Summary]) -> dict[str, list[float]]:
        figures: dict[str, list[float]] = defaultdict(list)
        if self._measure is None:
            return figures
        for summary in summaries:
            for side in summary.result.standings:
                if (figure := figure_of(side, self._measure)) is not None:
                    for player in members(side, summary, self._roster):
                        figures[player].append(figure)
        return figures

    def _rate(self, summaries: Iterable[Summary]) -> None:
        if self.ratings is None:
            return
        for summary in (summary for summary in summaries if summary.result.is_contest):
            sides = summary.result.standings
            self.ratings.update(
                [self._seats(side, summary) for side in sides], [side.place for side in sides]
            )

    def _seats(self, standing: Standing, summary: Summary) -> list[str | None]:
        """A side's players, with None for each guest."""
        regulars = members(standing, summary, self._roster)
        return [*regulars, *[None] * (len(standing.players) - len(regulars))]
