"""Sessions as sheets under today's names, and replacing a session with an edited one."""

import difflib

from companion.book import Book
from companion.core.problems import Invalid, Refusal
from companion.core.roster import Roster
from companion.core.session import Session
from companion.exchange.sheets import read_sheets, write_sheet
from companion.scorekeeper.audit import check_draft
from companion.scorekeeper.changes import Target
from companion.scorekeeper.scorecard import Outcome, open_card
from companion.scorekeeper.starting import enrol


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
        session = session._replace(entries=tuple(open_card(book, session, roster.known_as).entries))
    return session._replace(
        sides=tuple(tuple(map(roster.known_as, side)) for side in session.sides),
        guests=tuple(map(roster.known_as, guests)),
        result=session.result._replace(standings=standings),
    )


def edit(
    target: Target, text: str, name: str, *, dates: str | None = None, force: bool = False
) -> Outcome:
    drafts = read_sheets(text, name, dates)
    if len(drafts) > 1:
        raise Invalid(
            "edit.many",
            f"{name} holds {len(drafts)} sessions.",
            fix="Keep only the one being edited.",
        )
    [draft], book = drafts, target.book
    with target.opened() as old:
        if draft.id not in (None, old.id):
            message = f"{name} is the sheet of session {draft.id}, not of {old.id}."
            raise Invalid(
                "edit.other-session", message, fix="Edit that session, or remove the id: line."
            )
        draft.date = draft.date or old.date
        roster = book.roster()
        vetted = check_draft(book, draft, roster, force=force)
        if vetted.is_bad or vetted.card is None:
            raise Refusal(*vetted.problems)
        session = vetted.card.session._replace(
            id=old.id, began=draft.began or old.began, revision=old.revision, imported=old.imported
        )
        told = _changed_lines(old, session)
        if not told and session.result == old.result:
            return Outcome(vetted.card._replace(session=old), ["Nothing changed."])
        headline = "Edited." if told else "The result was worked out again."
        told = [headline, *told, *enrol(book, session, roster)]
        return Outcome(
            vetted.card._replace(session=book.sessions.save(session)), told, vetted.problems
        )


def _changed_lines(old: Session, new: Session) -> list[str]:
    before, after = (write_sheet(session).splitlines() for session in (old, new))
    changes = list(difflib.unified_diff(before, after, n=0, lineterm=""))[2:]
    return [f"{line[0]} {line[1:]}" for line in changes if line[0] in "+-" and line[1:]]
