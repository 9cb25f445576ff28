"""The standings."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from companion.cli import leaderboard_view as view
from companion.cli.options import GameFilter, SeasonFilter
from companion.cli.output import Line, say
from companion.cli.reporting import book_of, report, report_done
from companion.core.problems import Invalid
from companion.league.seasons import ALL_TIME
from companion.scorekeeper.standings import Standings, standings


def _as_json(shown: Standings) -> dict[str, Any]:
    board = shown.board
    unused = ["rating", "provisional"] * (board.by != "rating") + ["measure"] * (board.game is None)
    return {
        "season": board.season.name,
        "game": board.game and board.game.key,
        "by": board.by,
        "measure": board.game.measure.label if board.game and board.game.measure else None,
        "sessions": len(board.sessions),
        "champions": shown.champions,
        "live": [summary.id for summary in shown.live],
        "rows": [
            {key: value for key, value in row._asdict().items() if key not in unused}
            for row in board.rows
        ],
    }


def leaderboard(
    ctx: typer.Context,
    season: SeasonFilter = None,
    all_time: Annotated[bool, typer.Option("--all", help="Every session in the book.")] = False,
    tonight: Annotated[
        bool, typer.Option("--tonight", help="Only the latest date played.")
    ] = False,
    game: GameFilter = None,
    by: Annotated[
        Literal["points", "average", "wins", "rating", "score"] | None,
        typer.Option(
            case_sensitive=False, help="What to sort by; score is the measure of a --game."
        ),
    ] = None,
    min_played: Annotated[
        int, typer.Option(metavar="N", min=0, help="Leave out those who played fewer.")
    ] = 0,
    chart: Annotated[bool, typer.Option("--chart", help="Draw the points race.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.svg", help="Write the chart to a file."),
    ] = None,
    share: Annotated[
        bool, typer.Option("--share", help="Plain text to paste into a chat.")
    ] = False,
) -> None:
    """companion leaderboard
    companion leaderboard --game poo --all
    companion leaderboard --season 2026 --by rating
    companion leaderboard --chart -o race.svg

    Show the standings of a season.

    By default it is the season of the latest finished session.
    """
    if all_time + tonight + (season is not None) > 1:
        raise Invalid(
            "usage", "--season, --all and --tonight cannot go together.", fix="Choose one."
        )
    if output and output.suffix.lower() != ".svg":
        raise Invalid(
            "usage", f"The chart is written as SVG, not as {output.name}.", fix="Use: -o race.svg"
        )
    shown = standings(
        book_of(ctx),
        season=ALL_TIME if all_time else season,
        tonight=tonight,
        game=game,
        by=by,
        min_played=min_played,
    )
    data = _as_json(shown)
    if not shown.board.rows:
        empty = "Nobody qualifies yet." if shown.board.sessions else "No finished sessions yet."
        report(ctx, data, [Line(shown.title, "strong"), empty, *view.live_lines(shown)])
    elif output:
        view.write_chart(shown, output)
        report_done(ctx, f"Wrote {output}.", **data, file=output)
    elif chart:
        report(ctx, data, lambda: say(*view.chart(shown)))
    elif share:
        text = view.for_chat(shown)
        report(ctx, data | {"text": text}, lambda: typer.echo(text))
    else:
        report(ctx, data, lambda: view.print_board(shown))
