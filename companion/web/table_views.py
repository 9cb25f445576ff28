"""The live scoreboard."""

import secrets
from collections.abc import Callable
from typing import Any

from flask import Blueprint, abort, current_app, redirect, request
from flask.typing import ResponseReturnValue

from companion.core.problems import Invalid
from companion.core.session import Session
from companion.scorekeeper import clock
from companion.scorekeeper.scorecard import Outcome, open_card
from companion.web.context import book, link, page
from companion.web.forms import forms_for

routes = Blueprint("table", __name__)


def _followed(session_id: str | None, live: list[Session]) -> Session | None:
    """Without an id, whatever is being played: a television is never touched."""
    sessions = book().sessions
    if session_id:
        return sessions.find(session_id)
    current = sessions.current()
    if current and not current.binned:
        # Its result stays up until a later game begins.
        return (
            current if current.is_live else max([current, *live], key=lambda session: session.began)
        )
    try:
        return live[-1] if live else sessions.find("last")
    except Invalid:
        return None


def _version(session: Session | None, live: list[Session]) -> str:
    followed = f"{session.id}.{session.revision}" if session else ""
    return f"{followed}-{len(live)}"


def table_values(session_id: str | None, **overrides: Any) -> dict[str, Any]:
    live = book().sessions.live()
    session = _followed(session_id, live)
    card = session and open_card(book(), session)
    return {
        "card": card,
        "today": clock.today(),
        "path": f"s/{session.id}/" if session_id and session else "",
        "version": _version(session, live),
        "others": [open_card(book(), each) for each in live if session and each.id != session.id],
        "forms": forms_for(card.at, request.form.get("verb")) if card else [],
        "token": secrets.token_hex(8),
        "receipt": current_app.config["RECEIPTS"].find(request.args.get("said", "")),
        "filled": request.form,
        "problems": (),
        "question": None,
        "action": "log",
    } | overrides


def record_once(change: Callable[[], Outcome]) -> ResponseReturnValue:
    """Makes a change unless this very request already has, then shows its session."""
    if not request.form.get("token"):
        abort(400, "This form is incomplete. Go back and load the page again.")
    fields = sorted(item for item in request.form.items(multi=True) if item[0] != "fresh")
    receipt = current_app.config["RECEIPTS"].once((request.path, tuple(fields)), change)
    followed = _followed(None, book().sessions.live())
    path = "" if followed and followed.id == receipt.session_id else f"s/{receipt.session_id}/"
    return redirect(link(f"{path}?said={receipt.id}"), 303)


@routes.get("/")
@routes.get("/s/<session_id>/")
def scoreboard(session_id: str | None = None) -> str:
    return page("table", **table_values(session_id))


@routes.get("/live")
@routes.get("/s/<session_id>/live")
def live(session_id: str | None = None) -> ResponseReturnValue:
    in_play = book().sessions.live()
    if _version(_followed(session_id, in_play), in_play) == request.args.get("version"):
        return "", 204
    return page("live", **table_values(session_id))
