"""The form that corrects an entry, together with the other boxes of its round."""

from typing import NamedTuple

from companion.core.phrases import listing
from companion.core.replay import Step
from companion.scoring.forms.boxes import box_row, is_filled_singly
from companion.scoring.forms.filling import completed, entry_from, filled_from, rest_of
from companion.scoring.forms.model import Filled, Form, FormRow, cell_name
from companion.scoring.forms.verbs import verb_form
from companion.scoring.pad import rows_of
from companion.scoring.scorecard import Scorecard


class _Source(NamedTuple):
    """An entry, and the slots that stand for it."""

    id: str
    step: Step
    slots: frozenset[str]


class Fixing(NamedTuple):
    form: Form
    filled: Filled  # as the entries are now
    sources: tuple[_Source, ...]

    def entries_from(self, filled: Filled) -> dict[str, str]:
        """What each entry that was changed is to say, by its id."""
        whole, changed = completed(self.form, filled), {}
        before = {**self.filled}
        for row in self.form.rows:
            before |= rest_of(row, before)
        for source in self.sources:
            own = {name: text for name, text in whole.items() if name in source.slots}
            if any(whole.get(name) != before.get(name) for name in source.slots):
                changed[source.id] = entry_from(source.step.before, source.step.entry.verb, own)
        return changed


def _box_written(step: Step) -> tuple[FormRow, bool] | None:
    """The row of the cells that an entry wrote, and whether it stands apart from any round."""
    grid, verb = step.before.game.grid(step.before), step.entry.verb
    for box in grid.boxes if grid else ():
        if grid and box.name == verb.name:
            singly = is_filled_singly(grid, box)
            named = [player.side for player, _ in step.entry[verb.values[0].name]]
            has_defaults = verb.values[0].optional and not (singly and named)
            sides = [*named, *(box.open_sides if has_defaults else ())]
            return box_row(step.before, box, sides, singly=singly), singly
    return None


def _joined(earlier: FormRow, later: FormRow) -> FormRow:
    """One row for a box that two entries filled between them."""
    asked = {slot.side: slot for slot in earlier.open_slots}
    return earlier._replace(slots=tuple(asked.get(slot.side, slot) for slot in later.slots))


def fixing(card: Scorecard, number: int, side: int | None = None) -> Fixing:
    """For the entry with this number. It begins at the cell of `side`, if one was picked."""
    steps, records = card.replay.steps, card.session.standing
    step = steps[number - 1]
    first = "" if side is None else cell_name(step.entry.verb.name, side)
    if (written := _box_written(step)) is None:
        form = verb_form(step.before._replace(over=False), step.entry.verb)
        source = _Source(records[number - 1].id, step, frozenset(s.name for s in form.open_slots))
        return Fixing(form._replace(first=first), filled_from(step.before, step.entry), (source,))

    row, is_apart = written
    in_round = next(each.entries for each in rows_of(card.replay) if number in each.entries)
    rows: dict[str, FormRow] = {}
    filled: dict[str, str] = {}
    sources = []
    for each in [number] if is_apart else in_round:
        step = steps[each - 1]
        if (written := _box_written(step)) and written[1] == is_apart:
            row, name = written[0], step.entry.verb.name
            rows[name] = _joined(rows[name], row) if name in rows else row
            filled |= filled_from(step.before, step.entry)
            names = frozenset(slot.name for slot in row.open_slots)
            sources.append(_Source(records[each - 1].id, step, names))
    # A tick, or a box that is usually blank, is unlikely to be what was meant by the round's score.
    slots = [slot for each in rows.values() for slot in each.open_slots if slot.side == side]
    numbers = [slot.name for slot in slots if slot.takes == "number" and slot.required]
    first = numbers[0] if numbers and first not in numbers else first
    one_cell = is_apart and len(row.open_slots) == 1
    label = listing(each.label for each in rows.values())
    form = Form("+".join(rows), label, row.ask, tuple(rows.values()), one_cell, first=first)
    return Fixing(form, filled, tuple(sources))
