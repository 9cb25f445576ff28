"""What a session remembers: its entries, each with an identity, and every change made to it."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from companion.core.phrases import shortened
from companion.core.stored import Stored

ChangeKind = Literal[
    "log", "undo", "redo", "fix", "remove", "edit", "revert", "note", "abandon", "delete", "restore"
]
CORRECTIONS = ("fix", "remove", "edit")


class Record(Stored, frozen=True):
    """An entry as it is kept. One that is taken out holds its place, so that it can be put back."""

    id: str
    text: str
    comment: str = ""
    stands: bool = True

    @property
    def line(self) -> str:
        """The entry as a line of a sheet, which is empty while it is taken out."""
        if not self.stands:
            return ""
        return f"{self.text}  # {self.comment}" if self.comment else self.text


class Edit(NamedTuple):
    """One line of a session's sheet, before and after. An empty line is one that is not there."""

    what: str  # an entry's id, or a header's name with its colon
    before: str
    after: str

    @property
    def is_header(self) -> bool:
        return self.what.endswith(":")

    def in_brief(self) -> "Edit":
        """As it is shown. One header holds the whole of a game's file."""
        if self.what != "file:":
            return self
        return Edit(self.what, shortened(self.before), shortened(self.after))


class Change(Stored, frozen=True):
    id: str  # of the request, so that one which arrives again is known
    kind: ChangeKind
    when: str  # UTC, in ISO form
    device: str
    subject: str = ""  # the id of the entry, or of the correction that a revert took back
    edits: tuple[Edit, ...] = ()


def numbered(texts: Iterable[str], comments: Sequence[str] = ()) -> tuple[Record, ...]:
    """Records for entries that arrive together. Their ids are their numbers, the same in every copy."""
    return tuple(
        Record(str(index + 1), text, comments[index] if index < len(comments) else "")
        for index, text in enumerate(texts)
    )


def revertible(changes: Sequence[Change], records: Iterable[Record]) -> list[Change]:
    """The corrections that still stand, oldest first, each with only the edits that do."""
    reverted = {change.subject for change in changes if change.kind == "revert"}
    standing = {record.id for record in records if record.stands}
    changed_since: set[str] = set()
    found = []
    for change in reversed(changes):
        if change.id in reverted or change.kind == "revert":
            continue
        edits = tuple(
            edit
            for edit in change.edits
            if edit.what not in changed_since
            and (edit.is_header or (edit.what in standing) == bool(edit.after))
        )
        changed_since.update(edit.what for edit in change.edits)
        if edits and change.kind in CORRECTIONS:
            found.append(change._replace(edits=edits))
    return found[::-1]
