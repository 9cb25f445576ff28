"""The records that a night broke."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any, Literal, NamedTuple

from companion.book.records.roster import Roster
from companion.book.records.session import Summary
from companion.core.game import Game
from companion.core.names import fold
from companion.league.awards.judging import GameOf
from companion.league.standings.careers import ENOUGH, Career, careers


class Broken(NamedTuple):
    kind: Literal["game", "personal", "streak"]
    players: list[str]
    figure: float
    previous: float
    game: Game[Any] | None = None  # a streak runs through every game

    def as_json(self) -> dict[str, Any]:
        title, unit = (self.game.title, self.game.measured_unit) if self.game else ("", "")
        return self._asdict() | {"game": title, "unit": unit}


class _Mark(NamedTuple):
    """One player's figure in one session."""

    player: str
    figure: float
    session: Summary


def records_broken(
    summaries: Sequence[Summary], night: date, roster: Roster, game_of: GameOf
) -> list[Broken]:
    """The records that a night beat, not those that it equalled. `summaries` are oldest first."""
    counted = [summary for summary in summaries if summary.counts and summary.date <= night]
    latest = {summary.game: summary for summary in counted if summary.date == night}
    broken = [
        record
        for key, last in latest.items()
        for record in _in_game(
            careers((each for each in counted if each.game == key), roster), last, game_of(last)
        )
    ]
    if sum(summary.date < night for summary in counted) >= ENOUGH:
        broken += _streak(careers(counted, roster), night)
    return sorted(broken, key=lambda record: record.kind == "personal")


def _in_game(players: Mapping[str, Career], latest: Summary, game: Game[Any]) -> Iterator[Broken]:
    if (measure := game.measure) is None:
        return
    best_of = min if latest.result.lowest_wins else max
    marks = [
        _Mark(player, figure, each.session)
        for player, career in players.items()
        for each in career.showings
        if each.can_set_records and (figure := each.figure(measure)) is not None
    ]

    def broken(kind: Literal["game", "personal"], among: Sequence[_Mark]) -> Broken | None:
        earlier = [mark for mark in among if mark.session.date < latest.date]
        if len({mark.session.id for mark in earlier}) < ENOUGH:
            return None
        new, old = (best_of(mark.figure for mark in each) for each in (among, earlier))
        names = sorted({mark.player for mark in among if mark.figure == new}, key=fold)
        return None if new == old else Broken(kind, names, new, old, game)

    others = set(players)
    if record := broken("game", marks):
        others -= set(record.players)
        yield record
    alike: dict[tuple[float, float], Broken] = {}  # team-mates often break theirs together
    for player in sorted(others, key=fold):
        if record := broken("personal", [mark for mark in marks if mark.player == player]):
            key = record.figure, record.previous
            alike.setdefault(key, record._replace(players=[])).players.append(player)
    yield from alike.values()


def _streak(players: Mapping[str, Career], night: date) -> Iterator[Broken]:
    longest = {player: max(career.streaks) for player, career in players.items()}
    new = max(longest.values(), default=0)
    old = max((max(career.before(night).streaks) for career in players.values()), default=0)
    if new >= ENOUGH and new > old:
        yield Broken(
            "streak", sorted((each for each in longest if longest[each] == new), key=fold), new, old
        )
