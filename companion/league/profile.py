"""One player's record: by game, against each opponent, with each partner, and their streaks."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from companion.core.game import Game
from companion.core.names import fold
from companion.core.numbers import write_number
from companion.core.phrases import counted
from companion.core.roster import Roster
from companion.core.session import Summary
from companion.core.standings import Standing
from companion.league.tally import DRAW, NO_CONTEST, WIN, figure_of, letter_for, members


@dataclass
class GameRecord:
    game: str
    title: str
    played: int = 0
    wins: int = 0
    draws: int = 0
    best: float | None = None
    best_on: date | None = None
    unit: str = ""

    @property
    def best_in_words(self) -> str:
        return "" if self.best is None else f"{write_number(self.best)} {self.unit}"


@dataclass
class HeadToHead:
    opponent: str
    ahead: int = 0
    level: int = 0
    behind: int = 0


class Partnership(NamedTuple):
    partner: str
    played: int
    wins: int


class Profile(NamedTuple):
    player: str
    games: list[GameRecord]
    head_to_head: list[HeadToHead]
    best_partner: Partnership | None
    current_streak: int
    longest_streak: int

    @property
    def totals(self) -> dict[str, int]:
        return {
            name: sum(getattr(game, name) for game in self.games)
            for name in ("played", "wins", "draws")
        }

    @property
    def in_words(self) -> str:
        totals = self.totals
        return ", ".join(map(counted, totals.values(), ("session", "win", "draw")))

    @property
    def highlights(self) -> list[str]:
        lines = [f"Wins in a row: {self.current_streak} now, {self.longest_streak} at best."]
        if best := self.best_partner:
            lines.append(
                f"Best partner: {best.partner}, with {counted(best.wins, 'win')} in {best.played}."
            )
        return lines


def profile(
    player: str,
    summaries: Sequence[Summary],
    roster: Roster,
    game_of: Callable[[Summary], Game[Any]],
) -> Profile:
    games: dict[str, GameRecord] = {}
    rivals: dict[str, HeadToHead] = {}
    with_partner: dict[str, list[str]] = defaultdict(list)
    letters = []
    for summary in summaries:
        standings = summary.result.standings
        mine = next(
            (side for side in standings if player in map(roster.known_as, side.players)), None
        )
        if mine is None or not summary.counts:
            continue
        game, letter = game_of(summary), letter_for(mine, summary.result)
        _add_session(
            games.setdefault(game.key, GameRecord(game.key, game.title)), game, summary, mine
        )
        if letter == NO_CONTEST:
            continue
        letters.append(letter)
        for side in standings:
            for name in members(side, summary, roster):
                if side is not mine:
                    _add_meeting(rivals.setdefault(name, HeadToHead(name)), mine.place, side.place)
                elif name != player:
                    with_partner[name].append(letter)
    streaks = [len(list(run)) if letter == WIN else 0 for letter, run in groupby(letters)] or [0]
    return Profile(
        player,
        sorted(games.values(), key=lambda record: (-record.played, fold(record.title))),
        sorted(
            rivals.values(),
            key=lambda each: (-each.ahead - each.level - each.behind, fold(each.opponent)),
        ),
        _best_partner(with_partner),
        current_streak=streaks[-1],
        longest_streak=max(streaks),
    )


def _add_session(record: GameRecord, game: Game[Any], summary: Summary, mine: Standing) -> None:
    record.played += 1
    record.wins += mine.winner
    record.draws += letter_for(mine, summary.result) == DRAW
    if (
        not game.measure
        or summary.result.forced
        or (figure := figure_of(mine, game.measure)) is None
    ):
        return
    if record.best is None or (
        figure < record.best if summary.result.lowest_wins else figure > record.best
    ):
        record.best, record.best_on, record.unit = (
            figure,
            summary.date,
            game.measure.unit or game.unit,
        )


def _add_meeting(rivalry: HeadToHead, my_place: int, their_place: int) -> None:
    rivalry.ahead += my_place < their_place
    rivalry.level += my_place == their_place
    rivalry.behind += my_place > their_place


def _best_partner(with_partner: dict[str, list[str]]) -> Partnership | None:
    """By win rate, counting one more win and one more loss so that a single lucky game does not top it."""
    partnerships = [
        Partnership(name, len(each), each.count(WIN)) for name, each in sorted(with_partner.items())
    ]
    return max(
        partnerships,
        key=lambda each: ((each.wins + 1) / (each.played + 2), each.played),
        default=None,
    )
