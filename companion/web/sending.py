"""From a form that was sent to the scorekeeper's request, and from its refusal to a phone's words."""

from collections.abc import Iterable, Sequence
from math import isfinite
from typing import NamedTuple
from urllib.parse import urlencode

from flask import abort, request

from companion.book.records.session import id_for
from companion.core.problems import BookError, Problem, Refusal
from companion.core.remedies import Remedy
from companion.scoring.actions import GO_ON, way_past
from companion.scoring.requests import Doubt, Overtaken, Request
from companion.web.context import book, device, link
from companion.web.event_views import path_of

# These say how a request was sent, and not what it asks for.
_ENVELOPE = ("age", "seen", "sure", "follows")
_PAGES = {"history": "history/", "players": "players/", "games": "rules/", "play": "new/"}
_ACTIONS = {"abandon": "abandon", "restore": "redo", "revert": "revert"}

Fields = Sequence[tuple[str, str]]


class Button(NamedTuple):
    """A way out. It leads to a page, or makes another change, or sends the same form with more."""

    label: str
    page: str | None = None
    action: str | None = None
    name: str = "sure"
    value: str = "yes"


class Notice(NamedTuple):
    """A refusal that can be answered from any page, since it holds all that was sent."""

    problems: Sequence[Problem]
    is_question: bool
    buttons: list[Button]
    fields: Fields
    path: str  # to which they are sent again
    session_id: str | None


def scorekeeper_request(session_id: str | None = None) -> Request:
    form = request.form
    if not form.get("token"):
        abort(400, "This form is incomplete. Go back and load the page again.")
    # The script gives each change a token. Without it a page has one for all, so the fields count too.
    fields = sorted(item for item in form.items(multi=True) if item[0] not in _ENVELOPE)
    source = form["token"] if is_from_script() else repr((request.path.split("/")[3:], fields))
    age = form.get("age", 0.0, type=float)
    return Request(
        book(),
        session_id,
        id=id_for(source),
        device=device(),
        seen=form.get("seen", -1, type=int),
        age=age if isfinite(age) else 0,
        force="force" in form,
        on_doubt="go on" if "sure" in form else "ask",
    )


def is_from_script() -> bool:
    return "age" in request.form


def status_of(refusal: Refusal) -> int:
    if isinstance(refusal, BookError):
        return 503
    return 409 if isinstance(refusal, Doubt | Overtaken) else 422


def _button(remedy: Remedy, settings: Fields) -> Button | None:
    """None for what only a command line can do."""
    why, value = remedy.why, "".join(remedy.values[:1])
    match remedy.kind, remedy.name:
        case "field" | "rule", name:
            label = why if value in why.split() else f"{why}: {value}"
            return Button(label, name=f"set.{name}", value=value)
        case "name", typed:
            return Button(why, name=f"meant.{typed}", value=value)
        case "entry", entry:
            return Button(why, action="log", name="entry", value=entry)
        case "command", "seat":
            players = [("player", name) for name in remedy.values[1:]]
            return Button(why, page=f"seat/{value}?{urlencode([*players, *settings])}")
        case "command", "end" | "play" if value == "--id":
            return Button("Go to that game", page=f"table/{remedy.values[-1]}/")
        case "command", name if name.startswith("events ") and value:
            return Button(why, page=path_of(value))
        case "command", name if name in _ACTIONS:
            return Button(why, action=_ACTIONS[name])
        case "command", name if name in _PAGES:
            return Button(why, page=_PAGES[name])
    return None


def buttons_for(remedies: Iterable[Remedy], settings: Fields = ()) -> list[Button]:
    return list(dict.fromkeys(filter(None, (_button(remedy, settings) for remedy in remedies))))


def notice_of(refusal: Refusal, anyway: str, fields: Fields, path: str = "") -> Notice:
    """`anyway` is what the button that goes on past a doubt says."""
    kept = [(name, value) for name, value in fields if name not in (*_ENVELOPE, "token")]
    settings = [(name, value) for name, value in kept if name.startswith(("rule.", "friendly"))]
    buttons = buttons_for((way for each in refusal.problems for way in each.remedies), settings)
    if way := way_past(refusal):
        buttons.append(Button(anyway) if way is GO_ON else Button(way.label, name="force"))
    session_id = (request.view_args or {}).get("session_id")
    path = link(path) if path else request.path
    return Notice(refusal.problems, status_of(refusal) == 409, buttons, kept, path, session_id)
