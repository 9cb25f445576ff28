"""Choosing which leaderboard to show, for the command line and the phone pages alike."""

from typing import NamedTuple

from companion.book import Book
from companion.core.group import Season
from companion.core.phrases import listing
from companion.core.problems import Invalid
from companion.core.roster import Roster
from companion.core.session import SHOWN_ID_LENGTH, Summary
from companion.league.leaderboard import BY_MEASURE, Board, leaderboard
from companion.league.seasons import ALL_TIME, find_season, latest_day, season_of
from companion.scorekeeper import clock
from companion.scorekeeper.library import game_named, game_of

_MOST_LIVE_NAMED = 10


class Standings(NamedTuple):
    board: Board
    roster: Roster
    live: list[Summary]  # these do not count yet
    champions: list[str]
    title: str
    skipped: int  # damaged files

    @property
    def live_line(self) -> str:
        latest = self.live[-_MOST_LIVE_NAMED:]
        names = [f"{game_of(each).title} {each.id[:SHOWN_ID_LENGTH]}" for each in latest]
        more = [f"{len(self.live) - len(names)} more"] * (len(self.live) > len(names))
        return f"Still live, so not counted yet: {listing(names + more)}."

    @property
    def champion_line(self) -> str:
        return f"Champion{'s' * (len(self.champions) > 1)}: {listing(self.champions)}"


def standings(
    book: Book,
    *,
    season: str | Season | None = None,
    tonight: bool = False,
    game: str | None = None,
    by: str | None = None,
    min_played: int = 0,
) -> Standings:
    summaries, roster, named = book.sessions.summaries(), book.roster(), book.seasons.all()
    chosen_game = None if game is None else game_named(book, game, summaries)
    if by == BY_MEASURE and not (chosen_game and chosen_game.measure):
        raise Invalid(
            "usage", "--by score needs one game that has scores.", fix="Name it with --game."
        )
    of_game = (
        [each for each in summaries if each.game == chosen_game.key] if chosen_game else summaries
    )
    period = find_season(season, named) if isinstance(season, str) else season
    day = latest_day(of_game if tonight else summaries, clock.today())
    period = period or season_of(day, named)
    if tonight:
        period = Season(day.isoformat(), day, day, period.points)
    board = leaderboard(summaries, roster, period, game=chosen_game, by=by, min_played=min_played)
    heading = (
        "All time"
        if period == ALL_TIME
        else f"Night of {day}"
        if tonight
        else f"Season {period.name}"
    )
    return Standings(
        board,
        roster,
        live=[summary for summary in of_game if summary.status == "live"],
        champions=[] if tonight or min_played else board.champions(clock.today()),
        skipped=len(book.damage),
        title=heading + (f", {chosen_game.title}" if chosen_game else ""),
    )
