"""Keeping score for an evening, on the full screen or at a plain prompt."""

import sys
from typing import Annotated

import typer

from companion.book import Book
from companion.cli import completion
from companion.cli.new_session import details_from
from companion.cli.options import Day, Friendly, Note, Rules, game_argument, sides_argument
from companion.cli.reporting import book_of
from companion.core.problems import Invalid
from companion.core.remedies import run_command
from companion.games import find_game
from companion.scoring.lineup import read_lineup
from companion.scoring.requests import Outcome
from companion.scoring.scorecard import open_card
from companion.scoring.starting import NewGame, SessionDetails
from companion.terminal.output import shows_symbols


def play(
    ctx: typer.Context,
    game: Annotated[str | None, game_argument("[GAME]", "Asked for if left out.")] = None,
    players: Annotated[list[str] | None, sides_argument("[PLAYER...]")] = None,
    session_id: Annotated[
        str | None,
        typer.Option(
            "--id", metavar="ID", help="Resume this session.", autocompletion=completion.sessions
        ),
    ] = None,
    rules: Rules = None,
    day: Day = None,
    note: Note = "",
    friendly: Friendly = False,
    plain: Annotated[
        bool, typer.Option("--plain", help="A line prompt, as for a screen reader.")
    ] = False,
) -> None:
    """companion play
    companion play poo Ann Bob Cy Di

    Keep score on a full screen, one entry a line.

    With no arguments or options it resumes the current session, or asks what to play. Every entry is saved as you
    type it, so you can close the terminal at any time. Type help inside it.
    """
    book, details = book_of(ctx), details_from(rules, day, note, friendly)
    if session_id and (game or details != SessionDetails()):
        raise Invalid(
            "usage",
            "--id resumes a session as it is, so it takes no game, rules, date, note or --friendly.",
            fix="Leave out one or the other.",
            remedies=[run_command("To change that session", "edit", session_id)],
        )
    opening = _opening(book, session_id, [game, *(players or ())] if game else [], details)
    if plain or not (shows_symbols() and sys.stdin.isatty()):
        from companion.cli.prompt.evening import Evening

        raise typer.Exit(Evening(book).run(opening))
    from companion.screen import evening

    raise typer.Exit(evening.run(book, opening))


def _opening(
    book: Book, session_id: str | None, words: list[str], details: SessionDetails
) -> Outcome | NewGame:
    """The table to resume, or else what is known of the game to start."""
    if words:
        name, players = read_lineup(book, words)
        return NewGame(find_game(name, book.definitions()), players, details)
    if details != SessionDetails():
        return NewGame(details=details)
    session = book.sessions.find(session_id) if session_id else book.sessions.current_if_live()
    return Outcome(open_card(book, session), []) if session else NewGame()
