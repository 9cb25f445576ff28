"""Checking sheets and the book, and finding the book."""

from typing import Annotated

import typer

from companion.book import Book
from companion.cli.options import DateOrder
from companion.cli.output import Line, print_json, problem_lines, say
from companion.cli.reporting import book_of, report, wants_json
from companion.core.phrases import counted
from companion.core.problems import BOOK_EXIT_CODE, Problem, Refusal, exit_code_for
from companion.exchange.files import display_name, read_text
from companion.exchange.sheets import read_sheets
from companion.scorekeeper.audit import check_book, check_draft
from companion.scorekeeper.vetting import Vetted


def _check_files(
    book: Book, files: list[str], dates: str | None
) -> tuple[list[Vetted], list[Problem]]:
    sessions, unread = [], list[Problem]()
    roster = book.roster()
    for file in files:
        try:
            drafts = read_sheets(read_text(file), display_name(file), dates)
            sessions += [check_draft(book, draft, roster) for draft in drafts]
        except Refusal as refusal:
            unread += refusal.problems
    return sessions, unread


def _one_line(vetted: Vetted) -> str:
    card = vetted.card
    outcome = (
        "Stopped at a problem."
        if vetted.is_bad or not card
        else card.verdict or "Not finished yet."
    )
    return f"{vetted.draft.where}, {card.game.title if card else vetted.draft.game}: {outcome}"


def check(
    ctx: typer.Context,
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE...]", help="Sheets; - is standard input.")
    ] = None,
    dates: DateOrder = None,
) -> None:
    """companion check night.txt
    companion check

    Check sheets without storing them, or the whole book.
    """
    book = book_of(ctx)
    if files:
        sessions, unread = _check_files(book, files, dates)
    else:
        sessions = list(check_book(book))
        unread = list(book.damage.values())
    problems = [problem for vetted in sessions for problem in vetted.problems] + unread
    if wants_json(ctx):
        as_json = [problem.as_json() for problem in problems]
        print_json({"sessions": [vetted.as_json() for vetted in sessions], "problems": as_json})
    else:
        say(*problem_lines(problems), err=True)
        faults = sum(problem.stops for problem in problems)
        found = f"{counted(faults, 'problem')} and {counted(len(problems) - faults, 'warning')}"
        say(
            *(Line(_one_line(vetted), hang=2) for vetted in sessions if files),
            Line(
                f"Checked {counted(len(sessions), 'session')}: {found if problems else 'no problems'}.",
                "strong",
            ),
        )
    raise typer.Exit(BOOK_EXIT_CODE if unread and not files else exit_code_for(problems))


def book(ctx: typer.Context) -> None:
    """companion book

    Print where the book is.

    Copying that folder is a full backup. Pick another with --book DIR or COMPANION_BOOK.
    """
    folder = book_of(ctx).folder
    report(ctx, {"book": str(folder)}, lambda: typer.echo(folder))
