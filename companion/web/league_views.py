"""The leaderboard and the players."""

from flask import Blueprint, request

from companion.core.group import SORT_KEYS
from companion.league.profile import profile
from companion.league.seasons import ALL_TIME, seasons_in_use
from companion.scorekeeper import library
from companion.scorekeeper.players import find_player
from companion.scorekeeper.standings import standings
from companion.web.context import book, page

routes = Blueprint("league", __name__)

_EVERYTHING = "*"


@routes.get("/leaderboard/")
def leaderboard() -> str:
    season, game, by = (request.args.get(name) or None for name in ("season", "game", "by"))
    summaries = book().sessions.summaries()
    shown = standings(
        book(),
        season=ALL_TIME if season == _EVERYTHING else season,
        game=game,
        by=by if by in SORT_KEYS else None,
    )
    seasons = {
        each.name: each.name for each in reversed(seasons_in_use(summaries, book().seasons.all()))
    }
    filters = [
        (
            "season",
            "Season",
            seasons | {_EVERYTHING: "All time"},
            season or shown.board.season.name,
        ),
        ("game", "Game", {"": "All games"} | library.titles(book(), summaries), game or ""),
        ("by", "Sort by", {key: key.capitalize() for key in SORT_KEYS}, shown.board.by),
    ]
    return page("leaderboard", shown=shown, filters=filters, seasons={})


@routes.get("/players/")
def players() -> str:
    roster = book().roster()
    # In the query, since a name may hold a slash or be a dot.
    if name := request.args.get("name"):
        found = profile(
            find_player(roster, name), book().sessions.summaries(), roster, library.game_of
        )
        return page("player", profile=found)
    return page("players", roster=roster)
