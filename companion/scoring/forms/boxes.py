"""The forms of a game with boxes, in which the score pad itself is filled in."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from companion.core.common_verbs import verbs_of
from companion.core.game import Position
from companion.core.grid import Grid, GridBox, GridLine
from companion.core.numbers import Number, write_number
from companion.scoring.forms.model import Form, FormOption, FormRow, Slot, cell_name


def _text(number: Number | None) -> str:
    return "" if number is None else write_number(number)


def _shown(at: Position[Any], number: Number | None) -> str:
    return "" if number is None else at.game.written(number)


def is_filled_singly(grid: Grid, box: GridBox) -> bool:
    """Whether one cell is a whole entry. Not where that would give the others a default unseen."""
    has_default = any(cell.default is not None for cell in box.cells)
    return (grid.round is None and not has_default) or box.is_turn or box.is_added_to


def box_row(at: Position[Any], box: GridBox, sides: Sequence[int], *, singly: bool) -> FormRow:
    """A box, of which these sides' cells are asked for and the others only shown."""
    has_default = verbs_of(at.game)[box.name].values[0].optional
    slots = tuple(
        Slot(
            cell_name(box.name, side),
            at.name(side),
            "tick" if box.tick and not singly else "number",
            tuple(FormOption(_text(value), _text(value)) for value in cell.options),
            required=not (has_default or singly),
            default="" if singly else _text(cell.default),
            least=cell.least,
            most=cell.most,
            decimal=box.has_decimals,
            side=side,
            is_open=side in sides,
            written=_shown(at, cell.value) if side not in sides or box.is_added_to else "",
        )
        for side, cell in enumerate(box.cells)
    )
    given = sum(cell.value or 0 for side, cell in enumerate(box.cells) if side not in sides)
    total = None if box.total is None or singly else box.total - given
    only_one = box.tick in ("one", "at most one")
    return FormRow(box.label, box.question, slots, total, ticks_one=only_one)


def _subtotal_row(at: Position[Any], line: GridLine) -> FormRow:
    slots = tuple(
        Slot("", at.name(side), "number", side=side, is_open=False, written=_shown(at, value))
        for side, value in enumerate(line.values)
    )
    return FormRow(line.label, "", slots, is_subtotal=True)


def _card_rows(at: Position[Any], grid: Grid, boxes: Sequence[GridBox]) -> Iterator[FormRow]:
    for box in boxes:
        yield box_row(at, box, box.open_sides, singly=True)
        yield from (_subtotal_row(at, line) for line in grid.lines if line.after == box.name)


def _round_rows(at: Position[Any], grid: Grid, boxes: Sequence[GridBox]) -> Iterator[FormRow]:
    """Above the boxes stand those of this round that are full, such as the bids.

    A box that is asked for though it is full is taken to be the next round's.
    """
    for box in grid.boxes[: grid.boxes.index(boxes[0])]:
        if not box.open_sides and not is_filled_singly(grid, box):
            yield box_row(at, box, (), singly=False)
    for box in boxes:
        yield box_row(at, box, box.open_sides or at.staying, singly=False)


def box_form(at: Position[Any], grid: Grid, boxes: Sequence[GridBox]) -> Form:
    """For boxes that are filled in together, or from among which one cell is chosen."""
    key, label, ask = "+".join(box.name for box in boxes), boxes[0].label, boxes[0].question
    if not is_filled_singly(grid, boxes[0]):
        return Form(key, label, ask, tuple(_round_rows(at, grid, boxes)))
    rows = tuple(_card_rows(at, grid, boxes))
    if len(boxes) > 1:
        whose = "Which box?" if grid.turn is None else f"Which box for {at.name(grid.turn)}?"
        return Form(key, "The score pad", whose, rows, one_cell=True, turn=grid.turn)
    return Form(key, label, ask, rows, one_cell=True, turn=grid.turn)


def steps_of(grid: Grid) -> list[list[GridBox]]:
    """The boxes that share a form, from those that are due round to those before them."""
    singly = [box for box in grid.boxes if is_filled_singly(grid, box)]
    turns = [box for box in singly if box.is_turn or grid.round is None]
    extras = [[box] for box in singly if box not in turns]
    waited_for = [box for box in grid.boxes if not is_filled_singly(grid, box)]
    steps = [list(boxes) for _, boxes in groupby(waited_for, lambda box: box.step)]
    steps = [*steps, *filter(None, [turns]), *extras]
    due = next(at for at, boxes in enumerate(steps) if grid.due in (box.name for box in boxes))
    still_open = [box for box in steps[due] if box.open_sides or box in singly]
    others = [*steps[due + 1 :], *steps[:due]]
    if grid.round is None:  # nothing comes round again
        others = [boxes for boxes in others if any(box.open_sides for box in boxes)]
    return [still_open or steps[due], *others]
