"""Keeping a person forgotten when a score file that still names them is imported.

The book keeps no trace of the name. But where the file has one of their sessions, it has the name
in the seat that holds a stand-in here.
"""

from collections import defaultdict
from collections.abc import Iterable

from companion.book import Book
from companion.book.records.session import Session, Summary
from companion.copies.forgetting import STAND_IN
from companion.core.names import fold
from companion.exchange.matching import Incoming


class ForgottenNames:
    """The stand-in for each such name, from the sessions that it has been shown."""

    def __init__(self, book: Book) -> None:
        self._roster = book.roster()
        self._with_stand_ins: dict[str, list[Summary]] = defaultdict(list)  # by game
        for summary in book.sessions.summaries(with_bin=True):
            if any(name.startswith(STAND_IN) for name in summary.players):
                self._with_stand_ins[summary.game].append(summary)
        self.sure: dict[str, str] = {}  # from the very same session
        self._alike: dict[str, str] = {}  # from one with the same game, day and company

    @property
    def likely(self) -> dict[str, str]:
        """Those who may as well be newcomers, since the session is not the same as it was."""
        found = set(self.sure.values())
        return {name: each for name, each in self._alike.items() if each not in found}

    def look_at(self, file: Iterable[Incoming]) -> None:
        for incoming in file:
            new = incoming.session
            for stored in self._with_stand_ins[new.game]:
                if stored.id == new.id or stored.source == new.source:
                    self.sure |= self._seats(stored, new)
                elif stored.date == new.date or not incoming.is_dated:
                    self._alike |= self._seats(stored, new)

    def _seats(self, stored: Summary, new: Session) -> dict[str, str]:
        """Nothing, unless the two differ only in strangers who sit in the place of stand-ins."""
        known_as = self._roster.known_as
        differing = {
            there: here.partition(" (")[0]
            for here, there in zip(stored.players, new.result.players, strict=False)
            if fold(known_as(here)) != fold(known_as(there))
        }
        are_strangers = not any(map(self._roster.knows, differing))
        are_stand_ins = all(name.startswith(STAND_IN) for name in differing.values())
        return differing if are_strangers and are_stand_ins else {}
