"""The live scoreboard. Each device stays with its own table, and with that table's rematches."""

import secrets
from contextlib import suppress
from typing import Any, NamedTuple

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from companion.book.records.session import Session, is_id
from companion.core.problems import Invalid
from companion.core.seating import has_throws, unusual_rules
from companion.rules.teaching.at_table import is_first_game
from companion.scoring import clock
from companion.scoring.actions import what_follows
from companion.scoring.changes import correction_to_undo
from companion.scoring.event_tables import seat_of, table_label, waiting_for
from companion.scoring.forms.offering import forms_ahead, forms_for
from companion.scoring.lead import lead_of
from companion.scoring.scoreboard import scoreboard
from companion.scoring.scorecard import Scorecard, open_card
from companion.scoring.starting import is_unscored
from companion.web.context import book, device, page, remember
from companion.web.event_views import event_news, path_of
from companion.web.lead_chart import lead_chart
from companion.web.sending import buttons_for

routes = Blueprint("table", __name__)

ALL_TABLES = "tables/"
_RESULT_STAYS_UP = 10 * 60  # seconds, beside the tables that are still playing


class View(NamedTuple):
    path: str  # the address that shows the same again
    sessions: list[Session]
    live: list[Session]

    @property
    def version(self) -> str:
        shown = [f"{session.id}.{session.revision}" for session in self.sessions]
        # A table may be moved out of its event without being changed itself.
        seats = filter(
            None, (seat_of(book(), each.id) for each in self.sessions if not each.is_live)
        )
        moved = [f"to.{seat.successor}" for seat in seats if seat.has_left]
        return "-".join([*shown, *moved, *(each.short_id for each in self.live)]) or "none"


def table_view(session_id: str) -> View:
    sessions = book().sessions
    first = sessions.find(session_id)
    latest = first if seat_of(book(), first.id) else sessions.latest_at_table(first)
    return View(f"table/{first.id}/", [latest], sessions.live())


def session_view(session_id: str) -> View:
    """A past session stays as it is, to be read or fixed. A live one is a table."""
    session = book().sessions.find(session_id)
    if session.is_live and book().sessions.latest_at_table(session).id == session.id:
        return table_view(session.id)
    return View(f"s/{session.id}/", [session], book().sessions.live())


def _just_finished(live: list[Session]) -> list[Session]:
    """Those on the asker's screen that are over. They make way for the games that are not."""
    shown = [part.partition(".")[0] for part in request.args.get("version", "").split("-")]
    busy = {name for session in live for name in session.result.players}

    def is_news(session: Session) -> bool:
        ended = session.changes[-1].when if session.changes else session.began
        is_followed = any(each.began > ended for each in live)
        is_fresh = clock.seconds_since(ended) < _RESULT_STAYS_UP and not is_followed
        return is_fresh and busy.isdisjoint(session.result.players)

    sessions = filter(None, map(book().sessions.load_if_whole, filter(is_id, shown)))
    over = [session for session in sessions if not (session.is_live or session.binned)]
    return list(filter(is_news, over)) if live else over


def all_tables_view() -> View:
    live = book().sessions.live()
    shown = sorted([*live, *_just_finished(live)], key=lambda session: session.began)
    with suppress(Invalid):
        shown = shown or [book().sessions.find("last")]
    return View(ALL_TABLES, shown, live)


def _own_view() -> View:
    """Where the plain link leads. A table from another night is forgotten."""
    chosen = request.cookies.get("table", "")
    with suppress(Invalid):
        if is_id(chosen):
            view = table_view(chosen)
            # A television that stayed with a finished table would miss the rest of the night.
            is_tonights = g.can_score and view.sessions[0].date == clock.today()
            if view.sessions[0].is_live or is_tonights:
                return view
    view = all_tables_view()
    if not g.can_score or chosen == "all":
        return view
    return table_view(view.live[0].id) if len(view.live) == 1 else view._replace(path="")


def _rules_in_words(card: Scorecard) -> list[str]:
    table = card.at.table
    unusual = [text.partition("=")[0] for text in unusual_rules(card.game, table)]
    return [
        f"{rule.help}: {rule.kind.in_words(table.rules[rule.name], table)}."
        for rule in card.game.house_rules
        if rule.name in unusual and table.rules[rule.name] is not None
    ]


def _for_scoring(card: Scorecard) -> dict[str, Any]:
    session = card.session
    return {
        "forms": forms_for(card),
        "forms_ahead": forms_ahead(card.at) if session.is_live else [],
        "actions": what_follows(book(), card),
        "correction": correction_to_undo(session, device()),
        "is_unscored": is_unscored(book(), session),
    }


def table_page(view: View, **values: Any) -> str:
    if view.path == ALL_TABLES or view.path.startswith("table/"):
        remember("table", "all" if view.path == ALL_TABLES else view.path.split("/")[1])
    cards = [open_card(book(), session) for session in view.sessions]
    common = {"view": view, "today": clock.today(), "token": secrets.token_hex(8)}
    common["news"] = event_news(
        [each for each in view.sessions if len(cards) > 1 or not each.is_live]
    )
    if len(cards) != 1:
        boards = [(scoreboard(card), table_label(book(), card.session)) for card in cards]
        return page("tables", boards=boards, **common)
    [card] = cards
    session, seat = card.session, seat_of(book(), card.session.id)
    lead = lead_of(card.replay) if session.status == "finished" else None
    grid = card.game.grid(card.at)
    return page(
        "table",
        **common,
        card=card,
        board=scoreboard(card),
        label=table_label(book(), session),
        rules=_rules_in_words(card),
        chart=lead and lead_chart(lead, lowest_wins=card.game.lowest_wins_at(card.at.table)),
        round=grid and grid.round,
        is_single_pad=grid is not None and grid.round is None,
        others=[open_card(book(), each) for each in view.live if each.id != session.id],
        seat=seat,
        waiting=seat and not (session.is_live or seat.has_left) and waiting_for(book(), seat),
        event_path=seat and path_of(seat.event.name),
        has_thrower=has_throws(card.game),
        is_first_game=is_first_game(book(), card),
        every_row="rows" in request.args,
        buttons_for=buttons_for,
        **(_for_scoring(card) if g.can_score else {}),
        **{"notice": None, "outcome": None, "filled": {}} | values,
    )


def _shown(view: View) -> ResponseReturnValue:
    """A poll names the version that it has, and gets nothing while that is the latest."""
    return ("", 204) if view.version == request.args.get("version") else table_page(view)


@routes.get("/")
@routes.get("/live")
def own_table() -> ResponseReturnValue:
    return _shown(_own_view())


@routes.get("/tables/")
def all_tables() -> ResponseReturnValue:
    return _shown(all_tables_view())


@routes.get("/table/<session_id>/")
def table(session_id: str) -> ResponseReturnValue:
    return _shown(table_view(session_id))


@routes.get("/s/<session_id>/")
@routes.get("/s/<session_id>/live")
def session(session_id: str) -> ResponseReturnValue:
    return _shown(session_view(session_id))
