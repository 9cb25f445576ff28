"""Changing a session that is in the book."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from companion.book import Book
from companion.core.notation import Typed
from companion.core.phrases import counted
from companion.core.problems import Invalid
from companion.core.session import Session
from companion.scorekeeper.scorecard import (
    Outcome,
    Scorecard,
    names_for,
    open_card,
    replay_session,
    with_replay,
)
from companion.scorekeeper.starting import enrol


class Overtaken(Invalid):
    """Somebody else changed the session after the caller last saw it."""

    def __init__(self, session: Session) -> None:
        message = f"Session {session.short_id} has just been changed elsewhere."
        super().__init__(
            "session.overtaken", message, fix="Look at it as it is now, then try again."
        )


class Target:
    """Which session to change, and optionally the revision that the caller last saw."""

    def __init__(self, book: Book, session_id: str | None = None, seen: int | None = None) -> None:
        self.book, self.session_id, self.seen = book, session_id, seen

    @contextmanager
    def opened(self, *, in_bin: bool = False, or_binned: bool = False) -> Iterator[Session]:
        # Looking first means that a refusal never creates a book.
        found = self.book.sessions.find(self.session_id, in_bin=in_bin)
        with self.book.locked():
            session = self.book.sessions.find(found.id)
            if self.seen not in (None, session.revision):
                raise Overtaken(session)
            if session.binned and not (in_bin or or_binned):
                raise Invalid(
                    "session.binned",
                    f"Session {session.short_id} is in the bin.",
                    fix=f"Bring it back with: companion restore {session.short_id}",
                )
            yield session


def save_entries(
    book: Book, session: Session, entries: Sequence[Typed], *, trusted: int, force: bool = False
) -> Outcome:
    """Checks the entries after the first `trusted`, and saves them all or nothing."""
    played = replay_session(
        session, entries, names_for(book, session), trusted=trusted, force=force
    ).accepted()
    changed = with_replay(session, played)
    has_joiners = len(changed.result.standings) > len(session.result.standings)
    told = enrol(book, changed, book.roster()) if has_joiners else []
    problems = [problem for problem in played.problems if (problem.entry or 0) > trusted]
    return Outcome(Scorecard(book.sessions.save(changed), played), told, problems)


def _telling(outcome: Outcome, tell: Callable[[Scorecard], str]) -> Outcome:
    return outcome._replace(told=[tell(outcome.card), *outcome.told])


def _latest(card: Scorecard) -> str:
    step = card.replay.steps[-1]
    return f"#{len(card.session.entries)} {'! ' * step.forced}{step.told}"


def _refuse_if_abandoned(session: Session) -> None:
    if session.status == "abandoned":
        message = f"Session {session.short_id} was abandoned."
        raise Invalid("session.abandoned", message, fix="Use undo to reopen it, or start another.")


def _saved(book: Book, session: Session, told: str) -> Outcome:
    card = open_card(book, session)
    return Outcome(card._replace(session=book.sessions.save(session)), [told])


def _restored(book: Book, session: Session) -> Outcome:
    enrol(
        book, session, book.roster()
    )  # taking an import back also takes its players off the roster
    return _saved(book, session._replace(binned=False), "Brought back from the bin.")


def log(target: Target, entry: Typed, *, force: bool = False) -> Outcome:
    with target.opened() as session:
        _refuse_if_abandoned(session)
        entries = [*session.entries, entry]
        outcome = save_entries(
            target.book,
            session._replace(undone=(), recorded=False),
            entries,
            trusted=len(session.entries),
            force=force,
        )
    return _telling(outcome, _latest)


def undo(target: Target) -> Outcome:
    book = target.book
    with target.opened() as session:
        entries = session.entries
        if session.status == "abandoned":
            reopened = save_entries(
                book, session._replace(status="live"), entries, trusted=len(entries)
            )
            return _telling(reopened, lambda card: "Took back abandon.")
        if not entries:
            raise Invalid(
                "undo.nothing",
                "There is no entry to take back.",
                fix="To drop the session: abandon",
            )
        if session.recorded and session.status == "finished":
            return _saved(
                book,
                session._replace(binned=True),
                "Took back the whole session. It is in the bin.",
            )
        last = open_card(book, session).entries[-1]
        session = session._replace(undone=(*session.undone, entries[-1]))
        outcome = save_entries(book, session, entries[:-1], trusted=len(entries))
    return _telling(outcome, lambda card: f"Took back #{len(entries)}: {last}")


def redo(target: Target) -> Outcome:
    with target.opened(or_binned=True) as session:
        if session.binned:
            return _restored(target.book, session)
        _refuse_if_abandoned(session)
        if not session.undone:
            raise Invalid(
                "redo.nothing", "There is nothing to redo.", fix="Redo puts back what undo took."
            )
        entries = [*session.entries, session.undone[-1]]
        session = session._replace(undone=session.undone[:-1])
        outcome = save_entries(target.book, session, entries, trusted=len(entries) - 1)
    return _telling(outcome, lambda card: f"Put back {_latest(card)}")


def read_fix(number: str, words: Sequence[str]) -> tuple[int | None, Sequence[str] | None]:
    """The arguments of `fix`, from words such as `3 Bob 9` or `last remove`."""
    if not (words and (number.lower() == "last" or (number.isdecimal() and len(number) < 10))):
        message = "fix takes an entry's number, then what it should be."
        raise Invalid(
            "fix.form",
            message,
            fix="Such as: fix 3 Bob 9, or fix 3 remove. To see the numbers, use show.",
        )
    is_removal = [word.lower().lstrip("-") for word in words] == ["remove"]
    return int(number) if number.isdecimal() else None, None if is_removal else words


def fix(target: Target, number: int | None, entry: Typed | None, *, force: bool = False) -> Outcome:
    """Replaces an entry, or with None removes it, and checks the rest again. No number means the last."""
    with target.opened() as session:
        number = len(session.entries) if number is None else number
        if not 1 <= number <= len(session.entries):
            raise Invalid(
                "fix.number",
                f"There is no entry {number}; the session has {counted(len(session.entries), 'entry', 'entries')}.",
                fix=f"See their numbers with: companion show {session.short_id}",
            )
        before = open_card(target.book, session)
        entries: list[Typed] = list(session.entries)
        entries[number - 1 : number] = [] if entry is None else [entry]
        outcome = save_entries(target.book, session, entries, trusted=number - 1, force=force)
    old = before.entries[number - 1]
    if entry is None:
        return _telling(
            outcome, lambda card: f"Removed #{number} ({old}). To put it back, use edit."
        )
    return _telling(
        outcome, lambda card: f"#{number} was {old}, and is now {card.entries[number - 1]}"
    )


def abandon(target: Target) -> Outcome:
    with target.opened() as session:
        _refuse_if_abandoned(session)
        entries = session.entries
        return save_entries(
            target.book,
            session._replace(status="abandoned", undone=()),
            entries,
            trusted=len(entries),
        )


def delete(target: Target) -> Outcome:
    with target.opened() as session:
        told = f"Moved to the bin. Bring it back with: companion restore {session.short_id}"
        return _saved(target.book, session._replace(binned=True), told)


def restore(target: Target) -> Outcome:
    with target.opened(in_bin=True) as session:
        if not session.binned:
            message = f"Session {session.short_id} is not in the bin."
            raise Invalid(
                "restore.not-binned", message, fix="See what is with: companion history --bin"
            )
        return _restored(target.book, session)
