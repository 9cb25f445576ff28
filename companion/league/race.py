"""A season's points race, as characters or as SVG."""

from datetime import date
from html import escape
from itertools import groupby
from math import ceil, floor, log10
from typing import NamedTuple

from companion.core.phrases import shortened
from companion.core.roster import Roster
from companion.league.leaderboard import Board
from companion.league.tally import Record, Tally

MOST_RUNNERS = 8
_COLOURS = ("#d6006f", "#6a5fd0", "#0089bd", "#00873a", "#b36b00", "#8c7b75", "#b04ac0", "#56808f")
_DASHES = ("", "9 4", "2 4", "12 4 2 4")


class Race(NamedTuple):
    nights: list[date]
    runners: dict[str, list[float]]  # points at the start and after each night; best first

    @property
    def scale(self) -> list[float]:
        """Round numbers that span every line."""
        values = [value for points in self.runners.values() for value in points]
        low, high = min(values), max(*values, 1)
        size = 10 ** floor(log10((high - low) / 4))
        step = next(size * times for times in (1, 2, 5, 10) if (high - low) / (size * times) <= 5)
        return [tick * step for tick in range(floor(low / step), ceil(high / step) + 1)]

    def height(self, points: float, scale: list[float]) -> float:
        """From 0 at the bottom of the scale to 1 at the top."""
        return (points - scale[0]) / (scale[-1] - scale[0])


def points_race(board: Board, roster: Roster) -> Race:
    leaders = sorted(board.rows, key=lambda row: -row.points)[:MOST_RUNNERS]
    race = Race([], {row.player: [0.0] for row in leaders})
    tally = Tally(roster, board.season.points)
    for night, sessions in groupby(board.sessions, key=lambda summary: summary.date):
        tally.add(list(sessions))
        race.nights.append(night)
        for player, points in race.runners.items():
            points.append(tally.records.get(player, Record()).points)
    return race


def as_characters(race: Race, width: int) -> list[str]:
    """Each line is drawn in its own digit, so that it needs no colour."""
    scale = race.scale
    rows_per_tick = 3
    rows, margin = rows_per_tick * (len(scale) - 1) + 1, max(len(f"{tick:g}") for tick in scale)
    columns = max(width - margin - 3, 22)
    grid = [[" "] * columns for _ in range(rows)]
    for number, points in reversed(list(enumerate(race.runners.values(), start=1))):
        for column in range(columns):
            night, part = divmod(column * len(race.nights) / (columns - 1), 1)
            before, after = points[int(night)], points[min(int(night) + 1, len(race.nights))]
            grid[round(race.height(before + (after - before) * part, scale) * (rows - 1))][
                column
            ] = str(number)
    lines = []
    for row in reversed(range(rows)):
        label = "" if row % rows_per_tick else f"{scale[row // rows_per_tick]:g}"
        lines.append(f"{label:>{margin}} |{''.join(grid[row])}".rstrip())
    indent = " " * (margin + 1)
    lines.append(f"{indent}+{'-' * columns}")
    lines.append(f"{indent} {race.nights[0]}{race.nights[-1].isoformat():>{columns - 10}}")
    return lines


def as_svg(
    race: Race, title: str, *, width: int = 720, background: str = "#fff", ink: str = "#222"
) -> str:
    """Each line has its own dashes and is named at its end, so that it needs no colour either."""
    left, right, top, bottom, line_height = 44, width - 120, 16, 266, 17
    scale = race.scale

    def y(points: float) -> float:
        return bottom - race.height(points, scale) * (bottom - top)

    parts = [
        f'<path d="M{left} {y(tick):.1f}H{right}" stroke="{ink}" opacity=".18"/>'
        f'<text x="{left - 6}" y="{y(tick) + 4:.1f}" text-anchor="end">{tick:g}</text>'
        for tick in scale
    ]
    parts.append(f'<text x="{left}" y="{bottom + 20}">{race.nights[0]}</text>')
    parts.append(f'<text x="{right}" y="{bottom + 20}" text-anchor="end">{race.nights[-1]}</text>')
    label_y = top - line_height + 0.0
    for number, (player, points) in enumerate(race.runners.items()):
        step = (right - left) / len(race.nights)
        path = " ".join(
            f"{left + night * step:.1f},{y(value):.1f}" for night, value in enumerate(points)
        )
        room_below = (len(race.runners) - 1 - number) * line_height
        label_y = min(max(y(points[-1]), label_y + line_height), bottom - room_below)
        parts.append(
            f'<polyline points="{path}" fill="none" stroke="{_COLOURS[number]}" '
            f'stroke-width="2.5" stroke-linejoin="round" stroke-dasharray="{_DASHES[number % 4] or "none"}"/>'
            f'<path d="M{right + 3} {y(points[-1]):.1f}L{right + 12} {label_y:.1f}" stroke="{ink}" opacity=".4"/>'
            f'<text x="{right + 14}" y="{label_y + 4:.1f}">{escape(shortened(player, 10))} '
            f"{round(points[-1], 1):g}</text>"
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {bottom + 30}" role="img" '
        f'font-family="sans-serif" font-size="13" fill="{ink}"><title>{escape(title)}</title>'
        f'<rect width="100%" height="100%" fill="{background}"/>{"".join(parts)}</svg>\n'
    )
