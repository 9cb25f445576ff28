"""The cache that lets lists and leaderboards skip opening every session."""

import json
import os
from collections.abc import Callable, Iterable
from datetime import date
from typing import Any

from companion import __version__
from companion.book.local import LocalState
from companion.core.session import Session, Summary
from companion.core.standings import Result, Standing

_CACHE = f"summaries-{__version__}.json"

Stamped = tuple[list[int], Summary]


def summarise(session: Session) -> Summary:
    title = session.definition.title if session.definition else None
    return Summary(
        session.date,
        session.began,
        session.id,
        session.game,
        title,
        session.status,
        session.friendly,
        session.binned,
        session.guests,
        session.imported,
        session.result,
    )


def _from_row(row: list[Any]) -> Summary:
    (
        day,
        began,
        session_id,
        game,
        title,
        status,
        friendly,
        binned,
        guests,
        imported,
        (sides, *flags),
    ) = row
    result = Result(tuple([Standing(tuple(side[0]), *side[1:]) for side in sides]), *flags)
    return Summary(
        date.fromisoformat(day),
        began,
        session_id,
        game,
        title,
        status,
        friendly,
        binned,
        tuple(guests),
        imported,
        result,
    )


def _read_cache(local: LocalState) -> dict[str, Stamped]:
    try:
        rows = json.loads(local.read(_CACHE))
        return {name: (stamp, _from_row(row)) for name, (stamp, row) in rows.items()}
    except (ValueError, TypeError, LookupError, AttributeError):
        return {}


def cached_summaries(
    files: Iterable[os.DirEntry[str]], local: LocalState, load: Callable[[str], Session | None]
) -> list[Summary]:
    """Oldest first. A file is opened only if its size, time or inode has changed."""
    cached = _read_cache(local)
    current: dict[str, Stamped] = {}
    changed = False
    for file in files:
        try:
            status = file.stat()
            stamp = [status.st_size, status.st_mtime_ns, status.st_ino]
        except OSError:
            stamp = []  # loading it will say why
        known = cached.get(file.name)
        if known and stamp and known[0] == stamp:
            current[file.name] = known
        elif session := load(file.name.removesuffix(".json")):
            current[file.name] = stamp, summarise(session)
            changed = True
    if changed or len(current) != len(cached):
        local.write(_CACHE, json.dumps(current, default=str, separators=(",", ":")))
    return sorted(summary for _, summary in current.values())
