"""Correcting an earlier entry, and taking a correction back."""

from collections.abc import Mapping, Sequence

from companion.book.records.history import Change, Edit, revertible
from companion.book.records.session import Session
from companion.core.common_verbs import verbs_of
from companion.core.notation.entries import FORCE_MARK, Typed, verbs_meant, words_of
from companion.core.phrases import counted
from companion.core.problems import Invalid, Refusal, warning
from companion.core.remedies import Message, Remedy, follow_form, run_command
from companion.core.words import split_off_comment
from companion.scoring import doubts
from companion.scoring.comments import split_comment
from companion.scoring.requests import (
    Outcome,
    Request,
    changing,
    checked,
    refuse_if_binned,
    refuse_if_overtaken,
    save,
    unchanged,
)
from companion.scoring.scorecard import Scorecard, open_card
from companion.scoring.trail import edit_in_words

# An entry by its id, by its number, or the last.
Which = str | int | None

_WHY_LEFT_OVER = {
    "entry.finished": "the game was over sooner",
    "tiebreak.not-level": "there is no tie to play off",
}
_TAKE_IT_BACK = run_command("To take this back", "revert")


def read_fix(number: str, words: Sequence[str]) -> tuple[int | None, bool]:
    """The entry's number in words such as `3 Bob 9` or `last remove`, and whether it is to go."""
    if not (words and (number.lower() == "last" or (number.isdecimal() and len(number) < 10))):
        raise Invalid(
            "fix.form",
            "A fix takes an entry's number, then what it should be.",
            remedies=[
                follow_form("fix 3 Bob 9, or fix 3 remove", "Type"),
                run_command("See the numbers", "show"),
            ],
        )
    is_removal = [word.lower().lstrip("-") for word in words] == ["remove"]
    return int(number) if number.isdecimal() else None, is_removal


def _number(request: Request, session: Session, which: Which) -> int | None:
    """None for an entry that is no longer there."""
    refuse_if_binned(session)
    if isinstance(which, str):
        return session.number_of(which)
    refuse_if_overtaken(request, session)
    count = len(session.entries)
    number = count if which is None else which
    if not 1 <= number <= count:
        raise Invalid(
            "fix.number",
            f"There is no entry {number}; the session has {counted(count, 'entry', 'entries')}.",
            remedies=[run_command("See their numbers", "show", session.short_id)],
        )
    return number


def with_standing(session: Session, ids: Sequence[str], stands: bool) -> Session:
    """The session with these entries taken out, or put back."""
    for entry_id in ids:
        session = session.with_record(session.record(entry_id)._replace(stands=stands))
    return session


def _checked_to_its_finish(
    request: Request, session: Session, trusted: int, typed: Mapping[str, Typed], first: Remedy
) -> tuple[Outcome, list[str]]:
    """Also the ids of any entries that the correction leaves after the finish, which have to go.

    Where nobody can be asked, it says what to do with them `first`.
    """
    try:
        return checked(request, session, trusted=trusted, typed=typed), []
    except Refusal as refusal:
        problem = refusal.problems[-1]
        if problem.entry is None:
            raise
        late = [record.id for record in session.standing[problem.entry - 1 :]]
        if typed.keys() & late:
            raise
        if problem.code not in _WHY_LEFT_OVER:
            edit = run_command("To change that entry at the same time", "edit", session.short_id)
            raise refusal.adding(edit) from None
        outcome = checked(
            request, with_standing(session, late, False), trusted=trusted, typed=typed
        )
        if not outcome.card.at.over:  # a play-off in the middle of a game
            raise
    message = (
        f"With that, {_WHY_LEFT_OVER[problem.code]}: {outcome.card.verdict} "
        f"The {counted(len(late), 'entry', 'entries')} after that would be taken out."
    )
    if request.on_doubt == "warn":
        raise Refusal(problem._replace(message=message, fix="", remedies=[first]))
    request.weigh([warning(problem.code, message)])
    return outcome, late


def _in_the_same_box(card: Scorecard, entry_id: str, entry: Typed) -> Typed:
    """A fix that names no box is for the one that the entry filled, and not the one that was due."""
    index, steps = card.session.entries_before(entry_id), card.replay.steps
    if index >= len(steps) or (box := steps[index].entry.verb) not in card.game.boxes:
        return entry
    words, is_forced = words_of(entry)
    _, after_its_verb = verbs_meant(steps[index].before, words, verbs_of(card.game))[0]
    if not words or after_its_verb != words:
        return entry
    return [FORCE_MARK * is_forced + box.name, *words]


def _fix(request: Request, session: Session, lines: Mapping[str, Typed]) -> Outcome:
    was, fixed, typed = open_card(request.book, session), session, {}
    for entry_id, line in lines.items():
        old, (entry, comment) = session.record(entry_id), split_comment(line, session)
        typed[entry_id] = _in_the_same_box(was, entry_id, entry)
        fixed = fixed.with_record(old._replace(comment=comment or old.comment))
    before = min(map(session.entries_before, lines))
    remove = run_command("If that is right, first remove from the last", "fix", "last", "--remove")
    outcome, late = _checked_to_its_finish(request, fixed, before, typed, remove)
    now = outcome.card
    edits = [
        Edit(each, session.record(each).line, now.session.record(each).line)
        for each in (*lines, *late)
    ]
    edits = [edit for edit in edits if edit.before != edit.after]
    if not edits and now.session.result == session.result:
        return unchanged(request, session, f"It already says that: {was.told(*lines)}")
    request.weigh(doubts.about_a_second_fix(request, session, lines.keys()))
    ties = request.weigh(doubts.about_another_tie(was, now))
    outcome = outcome._replace(problems=[*outcome.problems, *ties])
    message = Message(f"Now: {now.told(*lines)} Before: {was.told(*lines)}")
    return save(request, outcome, "fix", message, subject=next(iter(lines)), edits=edits)


def _gone() -> Invalid:
    return Invalid(
        "fix.gone", "That entry is already gone.", fix="Put it back first, or log it afresh."
    )


@changing
def fix(request: Request, session: Session, which: Which, line: Typed) -> Outcome:
    """Replaces an entry, and checks the later ones again. It keeps its comment unless given one."""
    if (number := _number(request, session, which)) is None:
        raise _gone()
    return _fix(request, session, {session.standing[number - 1].id: line})


@changing
def fix_together(request: Request, session: Session, lines: Mapping[str, Typed]) -> Outcome:
    """Replaces several entries, given by their ids, as one correction."""
    refuse_if_binned(session)
    if not all(map(session.number_of, lines)):
        raise _gone()
    return (
        _fix(request, session, lines) if lines else unchanged(request, session, "Nothing changed.")
    )


@changing
def remove(request: Request, session: Session, *which: Which) -> Outcome:
    numbers = filter(None, (_number(request, session, each) for each in which))
    if ids := [session.standing[number - 1].id for number in numbers]:
        return take_out(request, session, ids)
    return unchanged(request, session, "That entry is already gone.")


def take_out(request: Request, session: Session, ids: Sequence[str]) -> Outcome:
    card, indexes = open_card(request.book, session), list(map(session.entries_before, ids))
    outcome = checked(request, with_standing(session, ids, False), trusted=indexes[0])
    warnings = request.weigh(doubts.about_shifted_rounds(card, outcome.card))
    outcome = outcome._replace(problems=[*outcome.problems, *warnings])
    message = Message(f"Taken out: {card.told(*ids)}", [_TAKE_IT_BACK])
    edits = [Edit(each, session.record(each).line, "") for each in ids]
    return save(request, outcome, "remove", message, subject=ids[0], edits=edits)


def _before(session: Session, correction: Change) -> Session:
    """The session with one correction taken back, and everything else as it is now."""
    if headers := [edit for edit in correction.edits if edit.is_header]:
        from companion.scoring.sheets.text import with_headers

        session = with_headers(session, {edit.what.rstrip(":"): edit.before for edit in headers})
    for edit in correction.edits:
        if not edit.is_header:
            record = session.record(edit.what)._replace(stands=bool(edit.before))
            text, comment = split_off_comment(edit.before)
            session = session.with_record(
                record._replace(text=text, comment=comment) if text else record
            )
    return session


@changing
def revert(request: Request, session: Session, correction_id: str | None = None) -> Outcome:
    """Takes back one correction, by default the latest that still stands."""
    refuse_if_binned(session)
    standing = [
        change
        for change in revertible(session.changes, session.records)
        if correction_id in (None, change.id)
    ]
    if not standing and correction_id:
        return unchanged(request, session, "That correction no longer stands.")
    if not standing:
        undo = run_command("To take back the last entry", "undo")
        raise Invalid("revert.nothing", "There is no correction to take back.", remedies=[undo])
    correction = standing[-1]
    before = _before(session, correction)
    first = min(
        0 if each.is_header else before.entries_before(each.what) for each in correction.edits
    )
    edits = [Edit(edit.what, edit.after, edit.before) for edit in correction.edits]
    # Not a removal, which would itself be the next correction to take back.
    undo = run_command("If that is right, first take back from the last", "undo")
    outcome, late = _checked_to_its_finish(request, before, first, {}, undo)
    edits += [Edit(each, session.record(each).line, "") for each in late]
    told = [edit_in_words(outcome.card.session, outcome.card.replay, edit) for edit in edits]
    messages = map(Message, ["Took back the correction.", *told])
    return save(request, outcome, "revert", *messages, subject=correction.id, edits=edits)
