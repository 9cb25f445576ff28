"""Taking back a correction, and editing, deleting and restoring whole sessions."""

import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from companion.book.records.session import Session
from companion.catalogue.finding import titles
from companion.cli import completion
from companion.cli.asking import Yes, confirm
from companion.cli.commands.at_table import report_change
from companion.cli.options import DateOrder, Force, SessionOption, session_argument
from companion.cli.reporting import book_of, changes_book, numbers_entries, report, report_done
from companion.core.failures import reporting_failure
from companion.core.phrases import counted
from companion.core.problems import BookError, Invalid, Refusal
from companion.core.remedies import run_command
from companion.scoring import changes, corrections
from companion.scoring.requests import Request
from companion.scoring.sheets import editing
from companion.scoring.sheets.text import write_sheet
from companion.user_files import read_text


def _draft_file(folder: Path, session: Session) -> Path:
    """Writes the sheet to be edited. In the book's cache, a draft is forgotten along with a player."""
    with reporting_failure("write to", folder):
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        handle, name = tempfile.mkstemp(".txt", f"edit-{session.short_id}-", folder)
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(write_sheet(session, with_revision=True))
    return Path(name)


def _run_editor(path: Path) -> None:
    editor = (
        os.environ.get("VISUAL")
        or os.environ.get("EDITOR")
        or ("notepad" if os.name == "nt" else "vi")
    )
    try:
        program, *options = shlex.split(editor, posix=os.name != "nt")
        if os.name == "nt":  # backslashes are kept there, and so are the quotes
            program, *options = (word.strip('"') for word in (program, *options))
        subprocess.run([shutil.which(program) or program, *options, str(path)], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        message = f"The editor ({editor}) could not be run, or ended with an error."
        raise Invalid("edit.editor", message, fix="Set EDITOR to one that works.") from None


@changes_book
def edit(
    ctx: typer.Context,
    session_id: Annotated[str, session_argument("ID")],
    source: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="FILE", help="Take the sheet from a file; - is standard input."
        ),
    ] = None,
    dates: DateOrder = None,
    force: Force = False,
) -> None:
    """companion edit last
    companion edit k3f9qa --from night.txt

    Correct a session as a sheet, in $EDITOR.

    Players, date, house rules, note and entries can all be changed, and everything is checked again.
    If the edit is refused, your text is kept, and so is whatever a phone has logged meanwhile.
    """
    book = book_of(ctx)
    session = book.sessions.find(session_id)
    request = Request(book, session.id, seen=session.revision, force=force)
    if source is not None:
        outcome = editing.edit(request, read_text(source), source, dates)
        report_change(ctx, outcome)
        return
    path = _draft_file(book_of(ctx).local.folder, session)
    try:
        _run_editor(path)
        outcome = editing.edit(request, read_text(str(path)), "The sheet", dates)
    except Refusal as refusal:
        again = run_command(
            "Your text is kept. When it is ready, run", "edit", session.short_id, "--from", path
        )
        raise refusal.adding(again) from None
    path.unlink()
    report_change(ctx, outcome)


@changes_book
@numbers_entries
def revert(ctx: typer.Context, session_id: SessionOption = None, force: Force = False) -> None:
    """companion revert

    Take back the latest fix, removal or edit.

    Entries that were logged since then are kept. Run it again to take back the correction before.
    """
    outcome = corrections.revert(Request(book_of(ctx), session_id, force=force))
    report_change(ctx, outcome, numbered=True)


def _empty_bin(ctx: typer.Context, *, yes: bool) -> None:
    from companion.cli.views.forgetting import OUT_OF_REACH, bin_in_words
    from companion.copies.emptying import empty_bin, in_bin

    book = book_of(ctx)
    if not (binned := in_bin(book)):
        report_done(ctx, "The bin is empty.", removed=0)
        return
    if not yes:
        confirm(ctx, [*bin_in_words(binned, titles(book, binned), book.roster()), OUT_OF_REACH])
    try:
        count = empty_bin(book, [summary.id for summary in binned])
    except BookError as failure:
        # Not as a refusal, which would say that nothing was changed.
        report(
            ctx,
            {},
            [],
            failure.adding(run_command("To finish it", "delete", "--empty-bin")).problems,
        )
        raise typer.Exit(failure.exit_code) from None
    report_done(ctx, f"Removed {counted(count, 'session')} for good. {OUT_OF_REACH}", removed=count)


@changes_book
def delete(
    ctx: typer.Context,
    session_id: Annotated[str | None, session_argument("[ID]")] = None,
    empty_bin: Annotated[
        bool, typer.Option("--empty-bin", help="Remove what is in the bin for good.")
    ] = False,
    yes: Yes = False,
) -> None:
    """companion delete last
    companion delete --empty-bin

    Move a session to the bin, or empty the bin.
    """
    if empty_bin == (session_id is not None):
        message = "Give either a session to move to the bin, or --empty-bin."
        raise Invalid("usage", message, remedies=[run_command("List the sessions", "history")])
    if empty_bin:
        _empty_bin(ctx, yes=yes)
    else:
        report_change(ctx, changes.delete(Request(book_of(ctx), session_id)))


@changes_book
def restore(
    ctx: typer.Context,
    session_id: Annotated[str, session_argument("ID", completion.binned_sessions)],
) -> None:
    """companion restore k3f9qa

    Bring a session back from the bin.

    `companion history --bin` lists what is there.
    """
    report_change(ctx, changes.restore(Request(book_of(ctx), session_id)))
