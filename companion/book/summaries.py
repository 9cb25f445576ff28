"""The cache that lets lists and leaderboards skip opening every session."""

import marshal
import os
import sys
import zlib
from collections.abc import Callable, Iterable
from datetime import date
from operator import attrgetter
from typing import Any

from companion import __version__
from companion.book.local import LocalState
from companion.core.session import Session, Summary
from companion.core.standings import Result, Standing

# Marshal reads plain tuples three times as fast as JSON does, but only this Python's own.
_CACHE = f"summaries-{__version__}.{sys.implementation.cache_tag}"

Row = tuple[Any, ...]


def _as_row(session: Session) -> Row:
    """A summary's fields in their order, as plain tuples."""
    standings, *flags = session.result
    return (
        session.date.toordinal(),
        session.began,
        session.id,
        session.game,
        session.definition.title if session.definition else None,
        session.status,
        session.friendly,
        session.binned,
        session.guests,
        session.imported,
        (tuple(map(tuple, standings)), *flags),
    )


def _from_row(row: Row) -> Summary:
    """`tuple.__new__` skips the named tuples' own constructors, which would double the time."""
    standings = tuple([tuple.__new__(Standing, side) for side in row[-1][0]])
    result = tuple.__new__(Result, (standings, *row[-1][1:]))
    return tuple.__new__(Summary, (date.fromordinal(row[0]), *row[1:-1], result))


def _read_cache(local: LocalState) -> dict[str, tuple[Row, Row]]:
    content = local.read_bytes(_CACHE)
    checksum, rows = content[:4], content[4:]
    return marshal.loads(rows) if rows and checksum == _checksum(rows) else {}


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)


def cached_summaries(
    files: Iterable[os.DirEntry[str]], local: LocalState, load: Callable[[str], Session | None]
) -> list[Summary]:
    """Oldest first. A file is opened only if its size, time or inode has changed."""
    cached = _read_cache(local)
    current: dict[str, tuple[Row, Row]] = {}
    changed = False
    for file in files:
        try:
            status = file.stat()
            stamp: Row = status.st_size, status.st_mtime_ns, status.st_ino
        except OSError:
            stamp = ()  # loading it will say why
        known = cached.get(file.name)
        if known and stamp and known[0] == stamp:
            current[file.name] = known
        elif session := load(file.name.removesuffix(".json")):
            current[file.name] = stamp, _as_row(session)
            changed = True
    if changed or len(current) != len(cached):
        rows = marshal.dumps(current)
        local.write_bytes(_CACHE, _checksum(rows) + rows)
    return sorted(
        [_from_row(row) for _, row in current.values()], key=attrgetter("date", "began", "id")
    )
