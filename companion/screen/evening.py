"""Opening the full screen, and what is left in the terminal when it closes."""

from companion.book import Book
from companion.scoring.requests import Outcome
from companion.scoring.starting import NewGame
from companion.screen.app import ScoreApp
from companion.terminal import session_view as view
from companion.terminal.output import MOST_SKIPPED_NAMED, problem_lines, say

_ROWS_LEFT = 5


def run(book: Book, opening: Outcome | NewGame) -> int:
    """Returns the exit code."""
    app = ScoreApp(book, opening)
    app.run()
    if app.failure:
        raise app.failure
    say(*problem_lines(book.skipped[:MOST_SKIPPED_NAMED]), err=True)
    if app.table:
        card = app.table.card
        say(*view.heading(card), *view.scores(card, last=_ROWS_LEFT))
        if card.session.is_live:
            say(f"{view.name_of(card)} is saved. Resume with: companion play")
    elif not book.sessions.live():
        say("No session was started.")
    return app.return_code or 0
