"""The sessions of a book, and how to find one."""

import os
from contextlib import suppress
from pathlib import Path

from companion.book.documents import SESSION
from companion.book.local import LocalState
from companion.book.storage import (
    Damage,
    Unreadable,
    damaged,
    json_files,
    reporting_failure,
    write_document,
)
from companion.book.summaries import cached_summaries
from companion.core.phrases import listing, shortened
from companion.core.problems import Invalid
from companion.core.session import Session, Summary, is_id

LAST = "last"


class SessionStore:
    def __init__(self, book_folder: Path, local: LocalState, damage: Damage) -> None:
        self._folder = book_folder / SESSION.folder
        self._markers = book_folder / "live"
        self._local = local
        self._damage = damage

    def _path(self, session_id: str) -> Path:
        return self._folder / f"{session_id}.json"

    def ids(self, prefix: str = "") -> list[str]:
        return sorted(
            name.removesuffix(".json")
            for name in json_files(self._folder)
            if name.startswith(prefix)
        )

    def load(self, session_id: str) -> Session | None:
        session = SESSION.read(self._path(session_id))
        if session and session.id != session_id:
            raise damaged(self._path(session_id), f"it is a stray copy of session {session.id}")
        return session

    def load_if_whole(self, session_id: str) -> Session | None:
        try:
            return self.load(session_id)
        except Unreadable as failure:
            self._damage[str(self._path(session_id))] = failure.problems[0]
            return None

    def save(self, session: Session) -> Session:
        """A marker is made before its session is live and removed after, so none is ever missing."""
        session = session._replace(revision=session.revision + 1)
        if session.is_live:
            with reporting_failure("write to", self._markers):
                self._markers.mkdir(exist_ok=True)
                (self._markers / session.id).open("a").close()
        write_document(self._path(session.id), SESSION.table, SESSION.encode(session))
        if not session.is_live:
            with suppress(OSError):
                (self._markers / session.id).unlink()
        return session

    def summaries(self, *, with_bin: bool = False) -> list[Summary]:
        summaries = cached_summaries(self._folder, self._local, self.load_if_whole)
        return summaries if with_bin else [summary for summary in summaries if not summary.binned]

    def live(self) -> list[Session]:
        marked: list[str] = []
        with reporting_failure("read", self._markers), suppress(FileNotFoundError):
            marked = os.listdir(self._markers)  # noqa: PTH208
        sessions = [session for name in marked if (session := self.load_if_whole(name))]
        return sorted(
            (session for session in sessions if session.is_live), key=lambda each: each.began
        )

    def make_current(self, session_id: str) -> None:
        if self._local.read("current") != session_id:
            self._local.write("current", session_id)

    def current(self) -> Session | None:
        """The one last started or resumed on this machine, or else the only one that is live."""
        pointer = self._local.read("current")
        if is_id(pointer) and (session := self.load(pointer)):
            return session
        live = self.live()
        return live[0] if len(live) == 1 else None

    def current_if_live(self) -> Session | None:
        """A damaged one must not stop the next game."""
        pointer = self._local.read("current")
        if is_id(pointer) and self.load_if_whole(pointer) is None and self._path(pointer).exists():
            return None
        current = self.current()
        return current if current and current.is_live else None

    def note_import(self, session_id: str, when: str) -> None:
        """An imported session keeps its own time, so that two copies which import one file agree."""
        self._local.write("imported", f"{when} {session_id}")

    def last_imported(self) -> tuple[str, str]:
        when, _, session_id = self._local.read("imported").partition(" ")
        return when, session_id

    def find(self, text: str | None, *, in_bin: bool = False) -> Session:
        """By id, unique prefix or `last`; with no text, the current session."""
        if text is None:
            return self.current() or self._refuse_without_current()
        typed = text.strip().lower()
        if is_id(typed) and (session := self.load(typed)):
            return session
        matches = self._last(in_bin) if typed == LAST else self._starting_with(typed)
        if len(matches) > 1:
            message = f'"{text}" could be {shortened(listing(matches[:5], "or"), 80)}.'
            raise Invalid("session.ambiguous", message, fix="Type more of the id.")
        if matches and (session := self.load(matches[0])):
            return session
        raise Invalid(
            "session.unknown",
            f'There is no session "{shortened(text)}".',
            fix="List them with: companion history",
        )

    def _starting_with(self, prefix: str) -> list[str]:
        return [each for each in self.ids(prefix) if prefix and is_id(each)]

    def _last(self, in_bin: bool) -> list[str]:
        summaries = self.summaries(with_bin=True)
        entered = {summary.id: summary.began for summary in summaries if summary.binned == in_bin}
        when, imported = self.last_imported()
        if imported in entered:
            entered[imported] = max(when, entered[imported])
        return [max(entered, key=entered.__getitem__)] if entered else []

    def _refuse_without_current(self) -> Session:
        if live := self.live():
            choices = listing((f"{session.short_id} ({session.game})" for session in live), "or")
            raise Invalid(
                "session.which", f"{len(live)} sessions are live.", fix=f"Add --id with {choices}."
            )
        raise Invalid("session.none", "No session is live.", fix="Begin one with: companion play")
