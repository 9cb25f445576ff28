"""Format 1: how each thing is laid out in its file."""

from collections.abc import Callable
from datetime import date
from math import isfinite
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar, get_args

from companion.book.storage import Document, damaged, read_document
from companion.core.game import Definition
from companion.core.group import SORT_KEYS, House, OwnGameRecord, Season
from companion.core.numbers import read_number
from companion.core.problems import Invalid
from companion.core.roster import Alias
from companion.core.session import Session, Status
from companion.core.standings import Result, Standing

T = TypeVar("T")


class Layout(NamedTuple, Generic[T]):
    folder: str
    table: str
    shape: dict[str, Any]
    key: Callable[[T], str]
    encode: Callable[[T], Document]
    decode: Callable[[Document], T]

    def read(self, path: Path) -> T | None:
        document = read_document(path, self.table)
        if document is None:
            return None
        for name, shape in self.shape.items():
            if name not in document or not _conforms(document[name], shape):
                raise damaged(path, f'its "{name}" is missing or wrong')
        try:
            return self.decode({name: document[name] for name in self.shape})
        except (ValueError, OverflowError, Invalid) as wrong:
            raise damaged(path, str(wrong).rstrip(".")) from None


def _conforms(value: Any, shape: Any) -> bool:
    """A shape is a type, a value, a tuple of alternatives, [item], {str: item} or {name: shape}."""
    if isinstance(shape, type):
        return type(value) is shape
    if isinstance(shape, tuple):
        return any(_conforms(value, option) for option in shape)
    if isinstance(shape, list):
        return type(value) is list and all(_conforms(item, shape[0]) for item in value)
    if not isinstance(shape, dict):
        return bool(value == shape)
    if type(value) is not dict:
        return False
    if str in shape:
        return all(_conforms(item, shape[str]) for item in value.values())
    return all(name in value and _conforms(value[name], part) for name, part in shape.items())


_DEFINITION = {
    "key": str,
    "title": str,
    "lowest_wins": bool,
    "round_total": (str, None),
    "target": (str, None),
}
_STANDING = {
    "players": [str],
    "score": (int, float, None),
    "place": int,
    "winner": bool,
    "figures": {str: int},
}
_RESULT = {
    "standings": [_STANDING],
    "winnable": bool,
    "lowest_wins": bool,
    "forced": bool,
    "unchecked": bool,
}


def _definition(document: Document) -> Definition:
    definition = Definition(*(document[name] for name in _DEFINITION))
    for number in filter(None, (definition.round_total, definition.target)):
        read_number(number)
    return definition


def _encode_session(session: Session) -> Document:
    standings = [standing._asdict() for standing in session.result.standings]
    return session._asdict() | {
        "date": session.date.isoformat(),
        "definition": session.definition._asdict() if session.definition else None,
        "result": session.result._asdict() | {"standings": standings},
    }


def _decode_session(document: Document) -> Session:
    standings = tuple(
        Standing(
            tuple(side["players"]), side["score"], side["place"], side["winner"], side["figures"]
        )
        for side in document["result"]["standings"]
    )
    if not standings or not all(
        side.players and 1 <= side.place <= len(standings) for side in standings
    ):
        raise ValueError("its standings are wrong")
    if not all(isfinite(side.score or 0) for side in standings):
        raise ValueError("a score is not a number")
    if not all(document["sides"]):
        raise ValueError("one of its sides is empty")
    return Session(**document)._replace(
        date=date.fromisoformat(document["date"]),
        sides=tuple(map(tuple, document["sides"])),
        entries=tuple(document["entries"]),
        undone=tuple(document["undone"]),
        guests=tuple(document["guests"]),
        definition=document["definition"] and _definition(document["definition"]),
        result=Result(*(document["result"][name] for name in _RESULT))._replace(
            standings=standings
        ),
    )


SESSION = Layout[Session](
    "played",
    "session",
    {
        "id": str,
        "game": str,
        "date": str,
        "began": str,
        "sides": [[str]],
        "rules": {str: str},
        "entries": [str],
        "undone": [str],
        "status": get_args(Status),
        "result": _RESULT,
        "revision": int,
        "definition": (_DEFINITION, None),
        "note": str,
        "guests": [str],
        "friendly": bool,
        "binned": bool,
        "recorded": bool,
        "imported": (str, None),
    },
    key=lambda session: session.id,
    encode=_encode_session,
    decode=_decode_session,
)

PLAYER = Layout[str](
    "players",
    "player",
    {"name": str},
    key=str,
    encode=lambda name: {"name": name},
    decode=lambda document: document["name"],
)

GUEST = PLAYER._replace(folder="guests", table="guest")

ALIAS = Layout[Alias](
    "aliases",
    "alias",
    {"old": str, "new": str, "merge": bool},
    key=lambda alias: alias.old,
    encode=Alias._asdict,
    decode=lambda document: Alias(**document),
)


def _decode_season(document: Document) -> Season:
    for number in document["points"]:
        read_number(number)
    return Season(**document)._replace(
        first_day=date.fromisoformat(document["first_day"]),
        last_day=date.fromisoformat(document["last_day"]),
        points=tuple(document["points"]),
    )


SEASON = Layout[Season](
    "seasons",
    "season",
    {
        "name": str,
        "first_day": str,
        "last_day": str,
        "points": [str],
        "by": SORT_KEYS,
        "min_played": int,
    },
    key=lambda season: season.name,
    encode=lambda season: (
        season._asdict()
        | {"first_day": season.first_day.isoformat(), "last_day": season.last_day.isoformat()}
    ),
    decode=_decode_season,
)

OWN_GAME = Layout[OwnGameRecord](
    "games",
    "game",
    {"definition": _DEFINITION, "page": str, "url": str, "imported": (str, None)},
    key=lambda record: record.definition.key,
    encode=lambda record: record._asdict() | {"definition": record.definition._asdict()},
    decode=lambda document: OwnGameRecord(**document)._replace(
        definition=_definition(document["definition"])
    ),
)

HOUSE = Layout[House](
    "house",
    "house",
    {"game": str, "rules": {str: str}, "notes": [str]},
    key=lambda house: house.game,
    encode=House._asdict,
    decode=lambda document: House(document["game"], document["rules"], tuple(document["notes"])),
)

SETTING = Layout[tuple[str, str]](
    "settings",
    "setting",
    {"name": str, "value": str},
    key=lambda setting: setting[0],
    encode=lambda setting: {"name": setting[0], "value": setting[1]},
    decode=lambda document: (document["name"], document["value"]),
)
