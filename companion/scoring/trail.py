"""A session's corrections, and what has happened to it since somebody last looked."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from companion.book.records.history import CORRECTIONS, Change, Edit, revertible
from companion.book.records.session import Session
from companion.core.common_verbs import verbs_of
from companion.core.notation.entries import read_entry, words_of
from companion.core.problems import Refusal
from companion.core.replay import Replay
from companion.core.words import split_off_comment

_HEADINGS = {"fix": "Fixed", "remove": "Removed", "edit": "Edited", "revert": "Put back"}
_STEPS = {"log": "", "undo": "Taken back: ", "redo": "Put back: "}
_OTHER_CHANGES = {
    "undo": "The last change was taken back.",
    "abandon": "The session was abandoned.",
    "delete": "The session was moved to the bin.",
}
_MOST_TOLD = 3  # edits of one change


class Correction(NamedTuple):
    id: str
    kind: str
    when: str  # UTC, in ISO form
    edits: tuple[Edit, ...]
    can_revert: bool
    in_words: Callable[[Edit], str]

    @property
    def heading(self) -> str:
        """Such as `Fixed at 21:04 on 2026-03-14`, in this computer's time."""
        moment = datetime.fromisoformat(self.when).astimezone()
        return f"{_HEADINGS[self.kind]} at {moment:%H:%M on %Y-%m-%d}"

    @property
    def lines(self) -> list[str]:
        return list(map(self.in_words, self.edits))

    def as_json(self) -> dict[str, Any]:
        lines = [{"before": edit.before, "after": edit.after} for edit in self.edits]
        return {"kind": self.kind, "when": self.when, "lines": lines, "stands": self.can_revert}


def _line_in_words(session: Session, played: Replay, entry_id: str, line: str) -> str:
    """What a line would say in that entry's place. One that no longer makes sense there is quoted."""
    earlier = session.entries_before(entry_id)
    at = played.steps[earlier].before if earlier < len(played.steps) else played.position
    text, comment = split_off_comment(line)
    try:
        entry = read_entry(at, words_of(text)[0], verbs_of(at.game))
        told = entry.verb.tell(at, entry)
    except Refusal:
        told = f'"{text}".'
    return f"{told} ({comment})" if comment else told


def edit_in_words(session: Session, played: Replay, edit: Edit) -> str:
    if edit.is_header:
        name, before, after = edit.in_brief()
        return f"{name.capitalize()} {after or 'none'}, in place of {before or 'none'}."
    before, after = (
        line and _line_in_words(session, played, edit.what, line)
        for line in (edit.before, edit.after)
    )
    if before and after:
        return f"Now: {after} Before: {before}"
    return f"Taken out: {before}" if before else f"Put in: {after}"


def corrections_of(session: Session, played: Replay) -> list[Correction]:
    standing = {change.id for change in revertible(session.changes, session.records)}
    in_words = partial(edit_in_words, session, played)
    return [
        Correction(each.id, each.kind, each.when, each.edits, each.id in standing, in_words)
        for each in session.changes
        if each.kind in (*CORRECTIONS, "revert")
    ]


def change_in_words(session: Session, played: Replay, change: Change) -> str:
    if change.edits:
        return " ".join(edit_in_words(session, played, edit) for edit in change.edits[:_MOST_TOLD])
    record = next((record for record in session.records if record.id == change.subject), None)
    if record and change.kind in _STEPS:
        return _STEPS[change.kind] + _line_in_words(session, played, record.id, record.text)
    return _OTHER_CHANGES.get(change.kind, "The session was changed.")
