"""Keeping a person forgotten when a zip that still names them is joined to the book.

A book keeps no trace of the name. But where both copies have one session, the seat that holds a
stand-in in one holds the name in the other.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.book import Book
from companion.book.documents import ALIAS, SESSION
from companion.book.records.roster import Roster
from companion.book.records.session import Session
from companion.book.storage import Unreadable, document_as_bytes
from companion.copies import versions
from companion.copies.forgetting import STAND_IN, is_named_after, without_mentions, without_person
from companion.copies.mentions import Person
from companion.copies.zips import ZippedFile
from companion.core.problems import Invalid
from companion.core.remedies import run_command


def _same_seats(ours: Session, theirs: Session) -> Iterator[tuple[str, str]]:
    """The two names at each seat, unless an edit may have put somebody else there."""
    one, other = (
        [each.id for each in version.changes if each.kind in ("edit", "revert")]
        for version in (ours, theirs)
    )
    if one != other:
        return
    if [record.id for record in ours.standing] == [record.id for record in theirs.standing]:
        yield from zip(ours.result.players, theirs.result.players, strict=False)  # latecomers too
    for our_side, their_side in zip(ours.sides, theirs.sides, strict=False):
        yield from zip(our_side, their_side, strict=False)


def forgotten_here(book: Book, files: Sequence[ZippedFile]) -> list[Person]:
    """Those whom the zip names and this book has forgotten.

    The other way round it refuses, since forgetting somebody here needs a yes of its own.
    """
    roster = Roster(aliases=[file.item for file in files if file.item and file.layout is ALIAS])
    sessions = (file.item for file in files if file.item and file.layout is SESSION)
    summaries = {each.id: each for each in book.sessions.summaries(with_bin=True)}
    stand_ins: dict[str, str] = {}
    for theirs in sessions:
        if theirs.id not in summaries or summaries[theirs.id].players == theirs.result.players:
            continue
        for here, there in _same_seats(book.sessions.find(theirs.id), theirs):
            if here != there and here.startswith(STAND_IN):
                stand_ins.setdefault(roster.known_as(there), here.partition(" (")[0])
            elif here != there and there.startswith(STAND_IN):
                raise Invalid(
                    "zip.forgotten",
                    f"The other book has forgotten {here}, who is still in this one. Nothing was imported.",
                    remedies=[
                        run_command(
                            "Do the same here, and import it again",
                            "players forget",
                            here,
                            "--notes",
                        )
                    ],
                )
    return [Person([name, *roster.former_names(name)], each) for name, each in stand_ins.items()]


def _without(book: Book, file: ZippedFile, person: Person) -> ZippedFile | None:
    layout = file.layout
    if file.item is None:
        return (
            None if person.is_in(f"{file.name} {file.content.decode(errors='replace')}") else file
        )
    item: Any = without_person(layout, file.item, person)
    if item is None:
        return None
    # Notes are cleaned unless this book's own version of them was not.
    ours = None
    with suppress(Unreadable):
        ours = layout.read(book.folder / layout.folder / file.name)
    if not ours or without_mentions(ours, person) == ours:
        item = without_mentions(item, person)
    is_retitled = layout.key(item) != layout.key(file.item) or is_named_after(
        person, Path(file.name), item
    )
    if item == file.item and not is_retitled:
        return file
    name = versions.place_for(book, layout, item).name if is_retitled else file.name
    return file._replace(
        name=name, item=item, content=document_as_bytes(layout.table, layout.encode(item))
    )


def without_people(
    book: Book, files: Sequence[ZippedFile], people: Sequence[Person]
) -> Sequence[ZippedFile]:
    """The zip's files as they would be if these people had been forgotten there too."""
    for person in people:
        files = [kept for file in files if (kept := _without(book, file, person))]
    return files
