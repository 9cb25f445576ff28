"""The full screen under Textual's Pilot, driven from a test that is not async."""

import asyncio
import contextvars
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout

from rich.cells import cell_len
from textual import events
from textual.widgets import OptionList

from companion.book import Book
from companion.core.words import split_names
from companion.scoring.requests import Outcome
from companion.scoring.scorecard import open_card
from companion.scoring.starting import NewGame
from companion.screen.app import ScoreApp

PATIENCE = 60  # seconds; only a failing test waits this long
_NAMED = {"\r": "enter", "\t": "tab", " ": "space"}


class Screen:
    def __init__(self, app, pilot, run):
        self.app, self.pilot, self.run = app, pilot, run

    def _post(self, *messages):
        """All at once, as from a quick typist."""

        async def post():
            for message in messages:
                self.app.post_message(message)
            done = asyncio.Event()
            if self.app.call_later(done.set):
                while self.app.is_running and not done.is_set():
                    await asyncio.sleep(0.005)
            await self.pilot.pause()

        self.run(post())

    def type(self, text):
        self._post(*(events.Key(_NAMED.get(each, each), each) for each in text))

    def press(self, *keys):
        self._post(*(events.Key(key, None) for key in keys))

    def paste(self, text):
        self._post(events.Paste(text))

    def enter(self, line):
        """Types a whole line in place of whatever is there, and returns what the screen says to it."""
        self.press("end", "ctrl+u")
        self.type(f"{line}\r")
        return self.said

    def seat(self, players):
        """In the players dialog: these and nobody else, and then Start."""
        if "Clear the table" in self.text:
            self.click("Clear the table")
        self.type(", ".join(split_names(players)) + "\r\r")

    def choose(self, words):
        """Goes down a dialog's list to the line with these words, and presses Enter."""
        menu = self.app.screen.query_one(OptionList)
        index = next(at for at, each in enumerate(menu.options) if words in str(each.prompt))
        self.press(*["down"] * ((index - menu.highlighted) % menu.option_count), "enter")

    def click(self, words, in_row=""):
        """On the last place where the screen shows these words."""
        y, row = [(y, row) for y, row in enumerate(self.rows) if words in row and in_row in row][-1]
        self.run(self.pilot.click(offset=(cell_len(row[: row.rindex(words)]), y)))
        self._post()

    def wait_for(self, words):
        deadline = time.monotonic() + PATIENCE
        while words not in self.text:
            assert time.monotonic() < deadline, f"{words!r} never showed:\n{self.text}"
            self._post()

    def resize(self, columns, rows):
        self.run(self.pilot.resize_terminal(columns, rows))
        self._post()

    def look_at_book(self):
        """As it does by itself, twice a second."""
        self.app.table.call_later(self.app.table.look_at_book)
        self._post()

    @property
    def strips(self):
        async def draw():
            return self.app.screen._compositor.render_strips()

        return self.run(draw())

    @property
    def rows(self):
        return [strip.text for strip in self.strips]

    @property
    def sessions(self):
        """As the book has them, oldest first."""
        sessions = Book(self.app.book.folder).sessions
        return sorted(map(sessions.load, sessions.ids()), key=lambda session: session.began)

    @property
    def entries(self):
        """Of the session on the screen, as the book has them."""
        return list(self.app.book.sessions.find(self.app.table.card.session.id).entries)

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.rows)

    @property
    def said(self):
        return self.app.table.said.text

    @property
    def line(self):
        return self.app.table.line.value


@contextmanager
def opened(folder, new_game=None, *, session_id=None, size=(80, 24)):
    """At a session, by default the current one, or else at the dialogs for a new game."""
    book = Book(folder)
    session = book.sessions.find(session_id) if session_id else book.sessions.current_if_live()
    app = ScoreApp(
        book, new_game or (Outcome(open_card(book, session), []) if session else NewGame())
    )
    app.animation_level = "none"
    context = contextvars.copy_context()
    with asyncio.Runner() as runner:
        streams = [sys.stdout, sys.stderr]

        def run(coroutine):
            """Textual takes over the streams, and between its turns they are the test's again."""
            with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
                result = runner.run(coroutine, context=context)
                streams[:] = sys.stdout, sys.stderr
            return result

        running = app.run_test(size=size)
        screen = Screen(app, run(running.__aenter__()), run)
        try:
            screen.press()
            yield screen
        finally:
            run(running.__aexit__(None, None, None))
