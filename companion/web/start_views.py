"""Starting a session from a phone."""

import secrets
from collections.abc import Sequence
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.core.game import Game
from companion.core.problems import Problem, Refusal
from companion.core.seating import smallest_table, written_rules
from companion.core.table import read_sides, write_side
from companion.core.words import quote
from companion.scorekeeper import library, starting
from companion.scorekeeper.starting import Occasion
from companion.web.context import book, page, scorers_only
from companion.web.table_views import record_once

routes = Blueprint("start", __name__)
routes.before_request(scorers_only)


@routes.get("/new/")
def choose_game() -> str:
    return page("choose_game", games=[game for game in library.all_games(book()) if game.playable])


def _start_page(game: Game[Any], problems: Sequence[Problem] = ()) -> str:
    table = smallest_table(game, book().house(game.key).rules)
    last = ["+".join(side) for side in library.last_table(book(), game)]
    return page(
        "start",
        game=game,
        table=table,
        seats=request.form.getlist("player") or last,
        rules={
            name: request.form.get(f"rule.{name}", text)
            for name, text in written_rules(game, table).items()
        },
        names=book().roster().names,
        token=secrets.token_hex(8),
        problems=problems,
    )


@routes.get("/new/<key_of_game>")
def start_page(key_of_game: str) -> str:
    return _start_page(library.game_named(book(), key_of_game))


@routes.post("/new/<key_of_game>")
def start(key_of_game: str) -> ResponseReturnValue:
    game, roster = library.game_named(book(), key_of_game), book().roster()
    typed = [name for name in request.form.getlist("player") if name.strip()]
    words = [
        quote(name) if roster.knows(name) or not game.has_teams else write_side(name.split("+"))
        for name in typed
    ]
    # Only what was changed is passed on, since some defaults depend on the size of the table.
    usual = written_rules(game, smallest_table(game, book().house(game.key).rules))
    rules = {
        name: text
        for name in usual
        if (text := request.form.get(f"rule.{name}", usual[name])) != usual[name]
    }
    occasion = Occasion(rules, friendly="friendly" in request.form)
    try:
        return record_once(lambda: starting.start(book(), game, read_sides(words), occasion))
    except Refusal as refusal:
        return _start_page(game, refusal.problems), 422
