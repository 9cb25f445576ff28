"""Bringing a group's history in."""

import sys
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

import typer

from companion.cli.options import DateOrder
from companion.cli.output import Line, say
from companion.cli.reporting import book_of, report, report_done
from companion.cli.tables import Column, print_table
from companion.core.phrases import counted, listing, shortened
from companion.core.problems import BookError, Invalid, exit_code_for
from companion.exchange.draft import Options
from companion.scorekeeper import imports
from companion.scorekeeper.imports import ImportPlan

_LONG = 1_000  # sessions


def _column(role: str, what: str) -> Any:
    return typer.Option(f"--{role}-column", metavar="COLUMN", help=f"The column with {what}.")


def _progress(items: Sequence[Any], doing: str) -> Iterable[Any]:
    if len(items) < _LONG:
        return items
    if not sys.stderr.isatty():
        say(f"{doing} {len(items):,} sessions...", err=True)
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, doing, console=Console(stderr=True), transient=True)


def _list_imports(ctx: typer.Context) -> None:
    rows = [
        {
            "id": import_id,
            "sessions": len(summaries),
            "from": summaries[0].date,
            "to": summaries[-1].date,
            "games": shortened(
                listing(dict.fromkeys(each.title or each.game for each in summaries))
            ),
        }
        for import_id, summaries in imports.imports_in(book_of(ctx)).items()
    ]

    def show_table() -> None:
        print_table(
            *(
                Column(key.title(), [row[key] for row in rows], wraps=key == "games")
                for key in rows[0]
            )
        )

    report(ctx, {"imports": rows}, show_table if rows else ["Nothing has been imported."])


def _summary(plan: ImportPlan, *, is_refused: bool, dry_run: bool) -> list[Line]:
    bad = counted(len(plan.bad), "bad row")
    if is_refused:
        ways_out = ["Correct the file"]
        ways_out += [f"add --skip-bad to import the other {len(plan.new)}"] * bool(plan.new)
        ways_out += ["add --force to keep errors, marked"] * any(
            each.can_be_forced for each in plan.bad
        )
        return [
            Line(f"Nothing was imported, because of {bad}.", "error"),
            Line(f"{', or '.join(ways_out)}."),
        ]
    games = [game.title + " (lowest wins)" * game.lowest_wins for game in plan.new_games]
    lines = [
        Line(
            f"{what}: {listing(names[:12] + [f'{len(names) - 12} more'] * (len(names) > 12))}.",
            hang=2,
        )
        for what, names in (("New games", games), ("New players", plan.new_players))
        if names
    ]
    counts = [f"{'Would import' if dry_run else 'Imported'} {counted(len(plan.new), 'session')}"]
    counts += [f"{plan.already_there} already in the book"] * bool(plan.already_there)
    counts += [f"{bad} skipped"] * bool(plan.bad)
    lines.append(Line("; ".join(counts) + ".", "good"))
    if plan.new and not dry_run:
        lines.append(Line(f"To take it back: companion import --undo {plan.id}", "quiet"))
    return lines


def import_(
    ctx: typer.Context,
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE...", help="Sheets, BG Stats JSON, CSV, TSV, xlsx or ods."),
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="G", help="The game, where the file does not say.")
    ] = None,
    lowest_wins: Annotated[
        bool, typer.Option("--lowest-wins", help="For any game that this creates.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would happen.")] = False,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Import the good rows, and skip the rest.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Also keep rows that break the rules, marked.")
    ] = False,
    dates: DateOrder = None,
    layout: Annotated[
        Literal["columns", "rows", "order"] | None,
        typer.Option(help="A column per player, a row per player, or names in finishing order."),
    ] = None,
    worksheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which tab of a workbook.")
    ] = None,
    ignore: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Leave out a column, by heading or letter."),
    ] = None,
    date_column: Annotated[str | None, _column("date", "the date")] = None,
    game_column: Annotated[str | None, _column("game", "the game's name")] = None,
    id_column: Annotated[str | None, _column("id", "the id that groups a game's rows")] = None,
    player_column: Annotated[str | None, _column("player", "the player's name")] = None,
    team_column: Annotated[str | None, _column("team", "the team")] = None,
    score_column: Annotated[str | None, _column("score", "the score")] = None,
    place_column: Annotated[str | None, _column("place", "the place")] = None,
    winner_column: Annotated[
        str | None, _column("winner", "the winner's name, or yes and no")
    ] = None,
    note_column: Annotated[str | None, _column("note", "a note")] = None,
    undo: Annotated[
        str | None, typer.Option(metavar="ID", help="Take an import back; last will do.")
    ] = None,
    list_them: Annotated[bool, typer.Option("--list", help="List past imports.")] = False,
) -> None:
    """companion import scores.csv --game Nertz --dry-run
    companion import bgstats.json
    companion import --undo last

    Bring in sheets, spreadsheets or a BG Stats export.

    Importing a file again adds only what is new. Nothing is imported while any row is bad, unless you
    add --skip-bad or --force.
    """
    from companion.exchange.headings import ROLES
    from companion.exchange.readers import read_file

    book = book_of(ctx)
    if bool(files) + list_them + (undo is not None) != 1 or (dry_run and not files):
        raise Invalid(
            "usage",
            "Give either files to import, --undo ID or --list.",
            fix="See: companion import --help",
        )
    if undo is not None:
        import_id, count = imports.take_back(book, undo, _progress)
        message = (
            f"Took back import {import_id}, and moved its {counted(count, 'session')} to the bin."
        )
        report_done(ctx, message, id=import_id, binned=count)
        return
    if not files:
        _list_imports(ctx)
        return
    columns = {role: name for role in ROLES if (name := ctx.params[f"{role}_column"]) is not None}
    options = Options(game, dates, layout, columns, tuple(ignore or ()), worksheet)
    readings = [read_file(file, options) for file in files]
    drafts = [reading.drafts for reading in readings]
    plan = imports.plan_import(
        book, drafts, _progress, typed_game=game, lowest_wins=lowest_wins, force=force
    )
    is_refused = bool(plan.bad) and not (skip_bad or force)
    if not (is_refused or dry_run):
        try:
            imports.carry_out(book, plan, _progress)
        except BookError as failure:
            raise failure.adding("Running the same import again completes it.") from None
    how = [
        f"Read {file} as {' '.join(reading.how)}"
        for file, reading in zip(files, readings, strict=True)
    ]
    problems = [problem for vetted in plan.troubled for problem in vetted.problems] + plan.remarks
    data = {
        "id": plan.id,
        "dry_run": dry_run,
        "imported": 0 if is_refused else len(plan.new),
        "already_there": plan.already_there,
        "bad": len(plan.bad),
        "new_players": plan.new_players,
        "new_games": [definition.title for definition in plan.new_games],
        "read": how,
    }
    lines = [
        *(Line(line, hang=2) for line in how),
        *_summary(plan, is_refused=is_refused, dry_run=dry_run),
    ]
    report(ctx, data, lines, problems)
    raise typer.Exit(exit_code_for(problems) if is_refused else 0)
