"""Keeping score: logging, undoing, and putting a session away."""

from collections.abc import Iterable

from companion.book.records.history import Change, Edit, Record, revertible
from companion.book.records.namesakes import refuse_if_seated_twice
from companion.book.records.session import Session
from companion.core.notation.entries import Typed
from companion.core.phrases import then
from companion.core.problems import Invalid, Refusal
from companion.core.remedies import Message, run_command
from companion.scoring import doubts
from companion.scoring.comments import clean_note, split_comment
from companion.scoring.corrections import take_out, with_standing
from companion.scoring.event_tables import refuse_if_left, seat_of
from companion.scoring.requests import (
    Outcome,
    Request,
    changing,
    checked,
    opened,
    refuse_if_binned,
    refuse_if_overtaken,
    save,
    unchanged,
)
from companion.scoring.scorecard import Scorecard, open_card

_PART = "."  # between a request's id and the number of each further entry that it logged


def _latest(card: Scorecard, count: int = 1) -> str:
    steps = card.replay.steps
    told = " ".join(f"{'! ' if step.forced else ''}{step.told}" for step in steps[-count:])
    return f"#{len(steps) - count + 1} {told}"


def _logged_with(entry_id: str, ids: Iterable[str]) -> list[str]:
    """Those of the entries that were saved in one go with this one, itself included."""
    return [each for each in ids if each.partition(_PART)[0] == entry_id.partition(_PART)[0]]


def last_saved(session: Session) -> list[str]:
    """The ids of the last entry, and of any that were saved with it."""
    ids = [record.id for record in session.standing]
    return _logged_with(ids[-1], ids) if ids else []


def _refuse_if_put_away(request: Request, session: Session) -> None:
    if session.status == "abandoned":
        refuse_if_left(seat_of(request.book, session.id))
    refuse_if_binned(session)
    if session.status == "abandoned":
        message = f"Session {session.short_id} was abandoned."
        raise Invalid("session.abandoned", message, remedies=[run_command("Reopen it", "undo")])


def _as_it_is(request: Request, session: Session) -> Outcome:
    """For a change that leaves the entries, and the stored result, alone."""
    return Outcome(open_card(request.book, session), [])


@changing
def log(request: Request, session: Session, line: Typed, *more: Typed) -> Outcome:
    """Saves every line or none. Lines that are logged together are undone together."""
    _refuse_if_put_away(request, session)
    ids = [request.id, *(f"{request.id}{_PART}{part + 2}" for part in range(len(more)))]
    typed, added = {}, []
    for entry_id, each in zip(ids, (line, *more), strict=True):
        typed[entry_id], comment = split_comment(each, session)
        added.append(Record(entry_id, "", comment))
    repeats = doubts.about_a_repeat(request, session, typed[request.id])
    longer = session._replace(records=(*session.records, *added), undone=(), recorded=False)
    try:
        outcome = checked(request, longer, trusted=len(session.entries), typed=typed)
    except Refusal as refusal:
        # That somebody else has logged it may be the very reason.
        causes = [each._replace(level="warning", fix="") for each in repeats]
        refusal.problems = (*causes, *refusal.problems)
        raise
    steps = outcome.card.replay.steps[-len(ids) :]
    warnings = request.weigh(
        [
            *doubts.about_another_copy(request.book, session),
            *repeats,
            *doubts.about_the_game_before(request, session, typed[request.id], outcome.card),
            *(doubt for step in steps for doubt in step.entry.verb.doubts(step.before, step.entry)),
            *doubts.about_an_empty_end(outcome.card),
            *doubts.about_a_total_not_made(outcome.card),
            *doubts.about_totals_too_soon(outcome.card),
            *doubts.about_a_latecomer(request, session, outcome.card.session),
        ]
    )
    outcome = outcome._replace(problems=[*outcome.problems, *warnings])
    return save(
        request, outcome, "log", Message(_latest(outcome.card, len(ids))), subject=request.id
    )


def correction_to_undo(session: Session, device: str) -> Change | None:
    """What Undo means to somebody who has just corrected an entry, unless more has happened since."""
    latest = [change.id for change in session.changes[-1:] if change.device == device]
    standing = revertible(session.changes, session.records)
    return next((change for change in standing if change.id in latest), None)


@changing
def undo(request: Request, session: Session, entry_id: str | None = None) -> Outcome:
    """`entry_id` is the entry that was last on the sender's screen."""
    refuse_if_binned(session)
    count, standing = len(session.entries), [record.id for record in session.standing]
    if entry_id is None:
        refuse_if_overtaken(request, session)
    meant = entry_id or session.last_entry_id
    going = _logged_with(meant, standing) if meant else []
    if entry_id and not going:
        return unchanged(request, session, "That entry is already gone.")
    if going and going[-1] != standing[-1]:
        return take_out(request, session, going)
    if session.status == "abandoned":
        reopened = checked(request, session._replace(status="live"), trusted=count)
        return save(request, reopened, "undo", Message("The game is open again."))
    if not count:
        drop = run_command("To drop the session", "abandon")
        raise Invalid("undo.nothing", "There is no entry to take back.", remedies=[drop])
    if session.recorded and session.status == "finished":
        binned = _as_it_is(request, session._replace(binned=True))
        return save(
            request, binned, "delete", Message("Took back the whole session. It is in the bin.")
        )
    warnings = request.weigh(
        [
            *doubts.about_a_second_undo(request, session),
            *doubts.about_anothers_fix(request, session),
        ]
    )
    shown = open_card(request.book, session).told(*going)
    shorter = with_standing(session, going, False)._replace(undone=(*session.undone, *going))
    outcome = checked(request, shorter, trusted=count)
    message = Message(f"Took back: {shown}")
    return save(request, outcome._replace(problems=warnings), "undo", message, subject=going[0])


@changing
def redo(request: Request, session: Session, entry_id: str | None = None) -> Outcome:
    """`entry_id` is the entry that the sender expects to come back."""
    if session.binned:
        return _restore(request, session)
    if entry_id is None:
        refuse_if_overtaken(request, session)
    _refuse_if_put_away(request, session)
    if entry_id and session.number_of(entry_id):
        return unchanged(request, session, "That entry is already back.")
    if not session.undone or entry_id not in (None, session.undone[-1]):
        raise Invalid(
            "redo.nothing",
            "There is nothing to redo.",
            fix="Redo puts back an entry that undo took, until another is logged. A correction has to be made again.",
        )
    coming = _logged_with(session.undone[-1], session.undone)
    longer = with_standing(session, coming, True)._replace(undone=session.undone[: -len(coming)])
    outcome = checked(request, longer, trusted=longer.entries_before(coming[0]))
    message = Message(f"Put back: {outcome.card.told(*coming)}")
    return save(request, outcome, "redo", message, subject=coming[0])


@changing
def abandon(request: Request, session: Session) -> Outcome:
    _refuse_if_put_away(request, session)
    request.weigh(doubts.about_what_was_missed(request, session))
    abandoned = session._replace(status="abandoned", undone=())
    return save(request, checked(request, abandoned, trusted=len(session.entries)), "abandon")


@changing
def note(request: Request, session: Session, text: str) -> Outcome:
    """Adds to the session's note."""
    refuse_if_binned(session)
    if not clean_note(text):
        raise Invalid("note.empty", "The note is empty.", fix="Say what to remember.")
    noted = session._replace(note=clean_note(then(session.note, text)))
    edit = Edit("note:", session.note, noted.note)
    return save(request, _as_it_is(request, noted), "note", Message("Noted."), edits=[edit])


@changing
def delete(request: Request, session: Session) -> Outcome:
    refuse_if_binned(session)
    back = run_command("Bring it back", "restore", session.short_id)
    binned = _as_it_is(request, session._replace(binned=True))
    return save(request, binned, "delete", Message("Deleted.", [back]))


def _restore(request: Request, session: Session) -> Outcome:
    refuse_if_seated_twice(session, request.book.roster())
    restored = _as_it_is(request, session._replace(binned=False))
    return save(request, restored, "restore", Message("Brought back from the bin."))


def restore(request: Request) -> Outcome:
    with opened(request, in_bin=True) as session:
        if not session.binned:
            raise Invalid(
                "restore.not-binned",
                f"Session {session.short_id} is not in the bin.",
                remedies=[run_command("See what is", "history", "--bin")],
            )
        return _restore(request, session)
