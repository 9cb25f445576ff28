"""The boxes of a score pad by its sides, as plain data for a form to draw."""

from typing import Literal, NamedTuple

from companion.core.numbers import Number


class GridCell(NamedTuple):
    """One side's place in a box. A limit is None where there is none, or it is not known yet."""

    value: Number | None
    is_open: bool  # whether it can be written in now
    least: Number | None
    most: Number | None
    default: Number | None
    options: tuple[Number, ...]  # every possible value, where they are few


class GridBox(NamedTuple):
    name: str  # also the verb of its entry
    label: str
    question: str
    cells: tuple[GridCell, ...]  # by side
    step: int  # boxes with the same step are known together at the table
    tick: Literal["", "any", "one", "at most one"]  # how many sides have it, if it is a tick
    total: Number | None  # what its cells make together
    has_decimals: bool
    is_added_to: bool  # each entry adds to the cell, and nothing waits for it
    is_turn: bool  # each entry scores at once

    @property
    def open_sides(self) -> list[int]:
        return [side for side, cell in enumerate(self.cells) if cell.is_open]


class GridLine(NamedTuple):
    """A subtotal or a bonus on a single pad."""

    label: str
    after: str  # the box that it stands under
    values: tuple[Number | None, ...]  # by side


class Grid(NamedTuple):
    """The round in hand, or the whole card of a game that has a single pad."""

    boxes: tuple[GridBox, ...]
    round: int | None  # None for a single pad
    due: str  # the box that comes next
    turn: int | None  # the side whose go it is, where sides fill their cells one at a time
    lines: tuple[GridLine, ...] = ()
