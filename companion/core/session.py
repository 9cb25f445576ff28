"""A session: a header and a list of entries."""

import datetime
from collections.abc import Mapping
from typing import Literal, NamedTuple

from companion.core.game import Definition
from companion.core.standings import Result
from companion.core.table import Sides

Status = Literal["live", "finished", "abandoned"]

ID_LENGTH = 12
ID_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
SHOWN_ID_LENGTH = 6


class Session(NamedTuple):
    id: str
    game: str
    date: datetime.date
    began: str  # UTC, in ISO form; for order only
    sides: Sides
    rules: Mapping[str, str]
    entries: tuple[str, ...] = ()
    undone: tuple[str, ...] = ()  # the last is the next to redo
    status: Status = "live"
    result: Result = Result()
    revision: int = 0
    definition: Definition | None = None
    note: str = ""
    guests: tuple[str, ...] = ()
    friendly: bool = False
    binned: bool = False
    recorded: bool = False  # entered whole, so undo bins it
    imported: str | None = None  # the import that brought it

    @property
    def short_id(self) -> str:
        return self.id[:SHOWN_ID_LENGTH]

    @property
    def is_live(self) -> bool:
        return self.status == "live" and not self.binned


class Summary(NamedTuple):
    """As much of a session as lists and leaderboards need."""

    date: datetime.date
    began: str
    id: str
    game: str
    title: str | None  # of a group's own game
    status: Status
    friendly: bool
    binned: bool
    guests: tuple[str, ...]
    imported: str | None
    result: Result

    @property
    def players(self) -> list[str]:
        return self.result.players

    @property
    def counts(self) -> bool:
        """Whether it belongs in the standings."""
        return self.status == "finished" and not (self.binned or self.friendly)


def id_from(digest: bytes) -> str:
    return "".join(ID_ALPHABET[byte % len(ID_ALPHABET)] for byte in digest[:ID_LENGTH])


def time_stamp(moment: datetime.datetime) -> str:
    return moment.astimezone(datetime.UTC).isoformat(timespec="microseconds")


def is_id(text: str) -> bool:
    return len(text) == ID_LENGTH and text.isascii() and text.isalnum() and text == text.lower()
