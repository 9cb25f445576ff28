"""Changes made from a phone. Each goes through the scorekeeper, as the command line's do."""

from collections.abc import Callable
from typing import Any, NamedTuple

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue

from companion.core.common_verbs import verbs_of
from companion.core.game import Position
from companion.core.names import fold
from companion.core.problems import BookError, Refusal
from companion.core.replay import Step
from companion.scorekeeper import changes, starting
from companion.scorekeeper.changes import Overtaken, Target
from companion.scorekeeper.scorecard import Outcome, Scorecard, open_card
from companion.web.context import book, link, page, scorers_only
from companion.web.forms import entry_from, filled_from, forms_for
from companion.web.table_views import record_once, table_values

routes = Blueprint("scoring", __name__)
routes.before_request(scorers_only)


class Question(NamedTuple):
    """Something to confirm, and the request that confirming sends."""

    heading: str
    lines: list[str]
    button: str
    action: str
    fields: dict[str, str]


def _typed_entry(at: Position[Any]) -> str:
    verb = verbs_of(at.game).get(request.form.get("verb", ""))
    return entry_from(at, verb, request.form) if verb else request.form.get("entry", "")


def _step(card: Scorecard, number: int) -> Step:
    if not 1 <= number <= len(card.replay.steps):
        abort(404, f"There is no entry {number} any more.")
    return card.replay.steps[number - 1]


def _what_just_happened(card: Scorecard) -> list[str]:
    """The entries that the phone had not seen, or else the latest."""
    steps = list(enumerate(card.replay.steps, start=1))
    unseen = steps[request.form.get("entries", 0, type=int) :]
    is_corrected = not unseen and request.form.get("seen") != str(card.session.revision)
    lines = ["An entry was taken back or corrected."] * is_corrected
    return lines + [f"#{number} {step.told}" for number, step in unseen or steps[-1:]]


def _change(
    session_id: str,
    action: str,
    what: str,
    change: Callable[[Target, bool], Outcome],
    entry: str = "",
) -> ResponseReturnValue:
    seen = request.form.get("seen", -1, type=int)
    try:
        return record_once(
            lambda: change(Target(book(), session_id, seen), "force" in request.form)
        )
    except Refusal as refusal:
        values = table_values(session_id, problems=refusal.problems)
        again = {"entry": entry} | {
            name: "yes" for name in ("remove", "force") if name in request.form
        }
        if isinstance(refusal, Overtaken):
            lines = _what_just_happened(values["card"])
            question = Question(
                "Someone else got there first", lines, f"{what} anyway", action, again
            )
            return page(
                "table", **values | {"question": question, "problems": (), "filled": {}}
            ), 409
        if refusal.can_be_forced:
            values["question"] = Question(
                "", [], "Keep it anyway, marked", action, again | {"force": "yes"}
            )
        if action.startswith("fix/"):
            return page(
                "fix", **values | _fix_values(values["card"], int(action.removeprefix("fix/")))
            ), 422
        return page("table", **values), 503 if isinstance(refusal, BookError) else 422


def _card(session_id: str) -> Scorecard:
    return open_card(book(), book().sessions.find(session_id))


@routes.post("/s/<session_id>/log")
def log(session_id: str) -> ResponseReturnValue:
    card = _card(session_id)
    entry = _typed_entry(card.at)

    def change(target: Target, force: bool) -> Outcome:
        # The page had only just caught up with this very entry: two phones have logged one round.
        if request.form.get("fresh") and [fold(entry)] == list(
            map(fold, card.session.entries[-1:])
        ):
            raise Overtaken(card.session)
        return changes.log(target, entry, force=force)

    return _change(session_id, "log", f"Log “{entry}”", change, entry)


@routes.post("/s/<session_id>/<any(undo, redo, abandon):action>")
def step_back(session_id: str, action: str) -> ResponseReturnValue:
    return _change(
        session_id,
        action,
        action.capitalize(),
        lambda target, force: getattr(changes, action)(target),
    )


@routes.post("/s/<session_id>/again")
def again(session_id: str) -> ResponseReturnValue:
    card = _card(session_id)
    # Everyone reaches for this button at once, and they all mean the same rematch.
    for session in book().sessions.live():
        if session.game == card.session.game and session.sides == card.session.sides:
            return redirect(link(f"s/{session.id}/"), 303)
    return record_once(lambda: starting.rematch(book(), card))


def _fix_values(card: Scorecard, number: int) -> dict[str, Any]:
    step = _step(card, number)
    filled = request.form or filled_from(step.before, step.entry)
    forms = forms_for(step.before, step.entry.verb.name)
    return {
        "number": number,
        "step": step,
        "forms": forms,
        "action": f"fix/{number}",
        "filled": filled,
    }


@routes.get("/s/<session_id>/fix/<int:number>")
def fix_page(session_id: str, number: int) -> str:
    values = table_values(session_id)
    return page("fix", **values | _fix_values(values["card"], number))


@routes.post("/s/<session_id>/fix/<int:number>")
def fix(session_id: str, number: int) -> ResponseReturnValue:
    entry = (
        None if "remove" in request.form else _typed_entry(_step(_card(session_id), number).before)
    )
    return _change(
        session_id,
        f"fix/{number}",
        f"Change entry {number}",
        lambda target, force: changes.fix(target, number, entry, force=force),
        entry or "",
    )
