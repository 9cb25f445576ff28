"""Sessions as sheets under today's names, and replacing a session with an edited one."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import count, zip_longest

from companion.book import Book
from companion.book.records.history import Edit, Record
from companion.book.records.roster import Roster
from companion.book.records.session import Session
from companion.core.problems import Invalid, Refusal
from companion.core.remedies import Message
from companion.scoring.requests import (
    Outcome,
    Overtaken,
    Request,
    changing,
    refuse_if_binned,
    refuse_if_overtaken,
    save,
    unchanged,
)
from companion.scoring.scorecard import Scorecard, open_card
from companion.scoring.sheets.draft import Draft
from companion.scoring.sheets.text import headers_of, read_sheets
from companion.scoring.sheets.vetting import check_draft


def under_todays_names(book: Book, session: Session, roster: Roster) -> Session:
    """For another book, which knows nothing of this one's renames, merges and guests."""
    standings = tuple(
        side._replace(players=tuple(map(roster.known_as, side.players)))
        for side in session.result.standings
    )
    guests = [
        name for name in session.result.players if name in session.guests or roster.is_guest(name)
    ]
    if standings != session.result.standings:
        session = session.with_texts(open_card(book, session, roster.known_as).entries)
    return session._replace(
        sides=tuple(tuple(map(roster.known_as, side)) for side in session.sides),
        guests=tuple(map(roster.known_as, guests)),
        result=session.result._replace(standings=standings),
    )


def _one_sheet(text: str, name: str, dates: str | None, session: Session) -> Draft:
    draft, *others = read_sheets(text, name, dates)
    if others:
        message = f"{name} holds {len(others) + 1} sessions."
        raise Invalid("edit.many", message, fix="Keep only the one being edited.")
    if draft.id not in (None, session.id):
        message = f"{name} is the sheet of session {draft.id}, not of {session.id}."
        raise Invalid(
            "edit.other-session", message, fix="Edit that session, or remove the id: line."
        )
    return draft


def _logged_since(request: Request, session: Session, draft: Draft) -> list[Record]:
    """The entries that the sheet's writer never saw. Any other change would be lost, so is refused."""
    unseen = session.changes_after(draft.revision)
    logged = {change.subject for change in unseen if change.kind == "log"}
    if any(change.subject not in logged for change in unseen):
        refusal = Overtaken(open_card(request.book, session), draft.revision)
        advice = "Edit it afresh. To overwrite those changes, remove the revision: line."
        raise Refusal(refusal.problems[0]._replace(fix=advice))
    return [record for record in session.standing if record.id in logged]


def _describes_the_old_game(draft: Draft, old: Session) -> bool:
    """Whether the game: line was changed, and the own: and file: lines were left as they were."""
    described = draft.definition
    if described is None or described.key == old.game:
        return False
    return described._replace(key=old.game) == old.definition


@changing
def edit(request: Request, old: Session, text: str, name: str, dates: str | None = None) -> Outcome:
    draft = _one_sheet(text, name, dates, old)
    refuse_if_binned(old)
    refuse_if_overtaken(request, old)
    for record in _logged_since(request, old, draft):
        draft.entries.append(record.text)
        draft.comments.append(record.comment)
    draft.date = draft.date or old.date
    if _describes_the_old_game(draft, old):
        draft.definition = None
        draft.rules = {} if draft.rules == old.rules else draft.rules
    vetted = check_draft(request.book, draft, request.book.roster(), force=request.force)
    if vetted.is_bad or vetted.card is None:
        raise Refusal(*vetted.problems)
    new = vetted.card.session._replace(
        began=draft.began or old.began, imported=old.imported, source=old.source
    )
    return replace(request, old, vetted.card._replace(session=new))._replace(
        problems=vetted.problems
    )


def replace(request: Request, old: Session, card: Scorecard) -> Outcome:
    """Saves another version of a session as one correction. The caller holds the lock."""
    records = tuple(_carried_over(old.records, card.session.standing, request.id))
    new = card.session._replace(
        id=old.id, revision=old.revision, records=records, changes=old.changes
    )
    edits = list(_differences(old, new))
    if not edits and (new.result, new.source) == (old.result, old.source):
        return unchanged(request, old, "Nothing changed.")
    lines = [
        f"{sign} {f'{edit.what} ' if edit.is_header else ''}{line}"
        for edit in map(Edit.in_brief, edits)
        for sign, line in (("-", edit.before), ("+", edit.after))
        if line
    ]
    messages = map(Message, ["Edited." if edits else "The result was worked out again.", *lines])
    return save(request, Outcome(card._replace(session=new), []), "edit", *messages, edits=edits)


def _carried_over(old: Sequence[Record], new: Sequence[Record], stem: str) -> Iterator[Record]:
    """The new entries, each under the id of the old one that it keeps or replaces."""
    standing = [record for record in old if record.stands]
    fresh_ids = (f"{stem}-{number}" for number in count(1))
    matcher = SequenceMatcher(None, [each.line for each in standing], [each.line for each in new])
    not_reached = iter(old)
    for _, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        for was, now in zip_longest(standing[old_from:old_to], new[new_from:new_to]):
            if was is None:
                yield now._replace(id=next(fresh_ids))
                continue
            # Those that were taken out earlier hold their places.
            yield from iter(not_reached.__next__, was)
            yield was._replace(stands=False) if now is None else now._replace(id=was.id)
    yield from not_reached


def _differences(old: Session, new: Session) -> Iterator[Edit]:
    before, after = headers_of(old), headers_of(new)
    for name in before | after:
        if before.get(name) != after.get(name):
            yield Edit(f"{name}:", before.get(name, ""), after.get(name, ""))
    lines = {record.id: record.line for record in old.records}
    for record in new.records:
        if lines.get(record.id, "") != record.line:
            yield Edit(record.id, lines.get(record.id, ""), record.line)
