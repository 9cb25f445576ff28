"""Named seasons."""

from typing import Annotated, Any, Literal

import typer

from companion.cli.output import say
from companion.cli.reporting import book_of, changes_book, report, report_done
from companion.cli.tables import Column, print_table
from companion.core.dates import read_day
from companion.core.group import Season
from companion.core.phrases import listing
from companion.league.leaderboard import leaderboard
from companion.league.seasons import seasons_in_use
from companion.scorekeeper import clock
from companion.scorekeeper import seasons as keeper

SeasonName = Annotated[str, typer.Argument(metavar="NAME", help="The season's name.")]
Points = Annotated[
    str | None, typer.Option(metavar="3,2,1", help="League points by place, or usual.")
]
Measure = Annotated[
    Literal["points", "average", "wins", "rating"] | None,
    typer.Option(
        "--by", case_sensitive=False, help="What crowns the champion; points if not given."
    ),
]
MinPlayed = Annotated[
    int | None, typer.Option(metavar="N", min=0, help="The fewest sessions that qualify.")
]
_FROM = typer.Option("--from", metavar="D", help="Its first day.")
_TO = typer.Option("--to", metavar="D", help="Its last day.")


def _as_json(season: Season) -> dict[str, Any]:
    return {
        "name": season.name,
        "from": season.first_day,
        "to": season.last_day,
        "points": [float(points) for points in season.points] or None,
        "by": season.by,
        "min_played": season.min_played,
    }


def _scoring(season: Season) -> str:
    parts = [
        season.points and f"points {','.join(season.points)}",
        season.by != "points" and f"by {season.by}",
        season.min_played and f"at least {season.min_played} played",
    ]
    return "; ".join(str(part) for part in parts if part)


def _report(ctx: typer.Context, verb: str, season: Season) -> None:
    scoring = f" ({_scoring(season)})" if _scoring(season) else ""
    report_done(
        ctx,
        f"{verb} {season.name}, {season.first_day} to {season.last_day}{scoring}.",
        **_as_json(season),
    )


def seasons(ctx: typer.Context) -> None:
    """companion seasons
    companion seasons add Spring --from 2027-03-01 --to 2027-05-31

    List seasons and their champions, or define one.

    A day in no named season belongs to its calendar year.
    """
    if ctx.invoked_subcommand:
        return
    book = book_of(ctx)
    summaries, roster = book.sessions.summaries(), book.roster()
    boards = [
        leaderboard(summaries, roster, season)
        for season in seasons_in_use(summaries, book.seasons.all())
    ]
    champions = [board.champions(clock.today()) for board in boards]

    def show_table() -> None:
        if not boards:
            say("No seasons yet. Until you add one, each calendar year is a season.")
            return
        print_table(
            Column("Season", [board.season.name for board in boards], wraps=True),
            Column("From", [board.season.first_day for board in boards]),
            Column("To", [board.season.last_day for board in boards]),
            Column("Sessions", [len(board.sessions) for board in boards], is_number=True, spare=2),
            Column("Scoring", [_scoring(board.season) for board in boards], spare=1, wraps=True),
            Column("Champion", list(map(listing, champions)), wraps=True),
        )

    rows = [
        _as_json(board.season) | {"sessions": len(board.sessions), "champions": names}
        for board, names in zip(boards, champions, strict=True)
    ]
    report(ctx, {"seasons": rows}, show_table)


def _given(
    first: str | None, last: str | None, points: str | None, **others: Any
) -> dict[str, Any]:
    values = {
        "first_day": None if first is None else read_day(first, clock.today()),
        "last_day": None if last is None else read_day(last, clock.today()),
        "points": None if points is None else keeper.read_points(points),
        **others,
    }
    return {name: value for name, value in values.items() if value is not None}


@changes_book
def add(
    ctx: typer.Context,
    name: SeasonName,
    first: Annotated[str, _FROM],
    last: Annotated[str, _TO],
    points: Points = None,
    by: Measure = None,
    min_played: MinPlayed = None,
) -> None:
    """companion seasons add Spring --from 2027-03-01 --to 2027-05-31
    companion seasons add Cup --from 2027-06-01 --to 2027-06-30 --points 3,2,1 --by average --min-played 5

    Define a season. Both end days count, and seasons may not overlap.
    """
    season = Season(name, **_given(first, last, points, by=by, min_played=min_played))
    _report(ctx, "Added", keeper.add(book_of(ctx), season))


@changes_book
def change(
    ctx: typer.Context,
    season: SeasonName,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="A new name.")] = None,
    first: Annotated[str | None, _FROM] = None,
    last: Annotated[str | None, _TO] = None,
    points: Points = None,
    by: Measure = None,
    min_played: MinPlayed = None,
) -> None:
    """companion seasons change Spring --to 2027-05-15 --points 3,2,1

    Change a season's name, days or scoring.
    """
    changes = _given(first, last, points, name=name, by=by, min_played=min_played)
    _report(ctx, "Changed to", keeper.change(book_of(ctx), season, changes))


@changes_book
def remove(ctx: typer.Context, season: SeasonName) -> None:
    """companion seasons remove Spring

    Remove a season. Its sessions stay, in their calendar year.
    """
    _report(ctx, "Removed", keeper.remove(book_of(ctx), season))


SUBCOMMANDS = {"add": add, "change": change, "remove": remove}
