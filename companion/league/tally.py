"""Adding sessions up, player by player."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from companion.core.game import Measure
from companion.core.roster import Roster
from companion.core.session import Summary
from companion.core.standings import Result, Standing
from companion.league.points import UNITS_PER_POINT, units_by_side

if TYPE_CHECKING:
    from companion.league.ratings import Ratings

WIN, DRAW, LOSS, NO_CONTEST = "W", "D", "L", "-"


def letter_for(standing: Standing, result: Result) -> str:
    if standing.winner:
        return WIN
    if not result.is_contest:
        return NO_CONTEST
    return DRAW if standing.place == 1 and result.is_draw else LOSS


def members(standing: Standing, summary: Summary, roster: Roster) -> list[str]:
    """The players of a side who have a leaderboard row, under today's names."""
    return [
        roster.known_as(name)
        for name in standing.players
        if name not in summary.guests and not roster.is_guest(name)
    ]


def figure_of(standing: Standing, measure: Measure) -> float | None:
    return standing.score if measure.figure == "score" else standing.figures.get(measure.figure)


@dataclass
class Record:
    letters: list[str] = field(default_factory=list)  # one for each session, oldest first
    figures: list[float] = field(default_factory=list)
    contests: int = 0
    units: int = 0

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
        self.records: dict[str, Record] = defaultdict(Record)
        self.ratings: Ratings | None = None
        self._roster, self._by_place, self._measure = roster, by_place, measure
        if rated:
            from companion.league import ratings

            self.ratings = ratings.Ratings()

    def add(self, summaries: Iterable[Summary]) -> None:
        for summary in summaries:
            result = summary.result
            places = tuple([standing.place for standing in result.standings])
            is_contest = result.is_contest
            units = units_by_side(places, self._by_place) if is_contest else (0,) * len(places)
            sides = [members(standing, summary, self._roster) for standing in result.standings]
            for standing, side, side_units in zip(result.standings, sides, units, strict=True):
                letter = letter_for(standing, result)
                figure = figure_of(standing, self._measure) if self._measure else None
                for player in side:
                    record = self.records[player]
                    record.letters.append(letter)
                    record.contests += is_contest
                    record.units += side_units
                    if figure is not None:
                        record.figures.append(figure)
            if self.ratings and is_contest:
                seats = [len(standing.players) for standing in result.standings]
                with_guests = [
                    [*side, *[None] * (size - len(side))]
                    for side, size in zip(sides, seats, strict=True)
                ]
                self.ratings.update(with_guests, places)
