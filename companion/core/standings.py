"""From a position to places and winners."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.core.game import Position
from companion.core.numbers import for_json
from companion.core.stored import Stored


class Standing(Stored, frozen=True):
    players: tuple[str, ...]
    score: int | float | None
    place: int
    winner: bool
    figures: Mapping[str, int]

    def as_json(self) -> dict[str, Any]:
        """Without its figures."""
        return {name: value for name, value in self._asdict().items() if name != "figures"}


class Result(Stored, frozen=True):
    """What leaderboards read, so that they never replay a session."""

    standings: tuple[Standing, ...] = ()  # in seat order
    winnable: bool = True
    lowest_wins: bool = False
    forced: bool = False
    unchecked: bool = False

    @property
    def players(self) -> list[str]:
        return [name for standing in self.standings for name in standing.players]

    @property
    def is_contest(self) -> bool:
        """Whether sides played against each other, and did not all win or all lose."""
        all_won = all(side.winner for side in self.standings)
        all_lost = all(side.place > 1 for side in self.standings)
        return self.winnable and len(self.standings) > 1 and not (all_won or all_lost)

    @property
    def is_draw(self) -> bool:
        return self.is_contest and all(
            side.place == 1 and not side.winner for side in self.standings
        )

    @property
    def by_place(self) -> list[Standing]:
        return sorted(self.standings, key=lambda standing: standing.place)


def places_from(keys: Sequence[Any]) -> list[int]:
    """Places for sort keys, lowest first. Level keys share a place and the next is skipped."""
    first_at: dict[Any, int] = {}
    for place, key in enumerate(sorted(keys), start=1):
        first_at.setdefault(key, place)
    return [first_at[key] for key in keys]


def merit(at: Position[Any], side: int) -> tuple[bool, Any]:
    """A side's score as a sort key, best first."""
    score = at.scores[side]
    return score is None, (score or 0) * (1 if at.game.lowest_wins_at(at.table) else -1)


def places_at(at: Position[Any]) -> list[int]:
    def key(side: int) -> tuple[Any, ...]:
        play_off = at.tiebreaks.index(side) if side in at.tiebreaks else len(at.tiebreaks)
        return side in at.gone, at.places[side] if at.places else merit(at, side), play_off

    if not at.game.winnable:
        return [1] * len(at.sides)
    if at.winners == frozenset() and set(at.places or ()) == {2}:
        return [2] * len(at.sides)  # the game itself came first
    return places_from([key(side) for side in at.sides])


def _winners(at: Position[Any], places: list[int]) -> frozenset[int]:
    if not (at.over and at.game.winnable):
        return frozenset()
    if at.winners is not None and not any(places[side] == 1 for side in at.tiebreaks):
        return at.winners
    first = frozenset(side for side in at.sides if places[side] == 1)
    return first if len(first) < len(places) else frozenset()


def result_at(at: Position[Any], *, forced: bool = False) -> Result:
    places = places_at(at)
    winners = _winners(at, places)
    figures = at.game.figures(at, places)
    standings = tuple(
        Standing(
            players=tuple(player.written for player in at.table.sides[side]),
            score=for_json(at.scores[side]),
            place=places[side],
            winner=side in winners,
            figures={
                name: value
                for name, values in figures.items()
                if (value := values[side]) is not None
            },
        )
        for side in at.sides
    )
    lowest_wins = at.game.lowest_wins_at(at.table)
    return Result(standings, at.game.winnable, lowest_wins, forced, at.unchecked)
