"""The application: which screen is up, and the order of the keys."""

from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen
from textual.widget import AwaitMount

from companion.book import Book
from companion.core.names import printable
from companion.core.problems import Refusal
from companion.scoring.requests import Outcome
from companion.scoring.starting import NewGame, SessionDetails
from companion.screen.conversation import Conversation, converse
from companion.screen.field import Writable
from companion.screen.look import DARK, LIGHT, LOOKS, Look, first_look
from companion.screen.new_game import new_game, seat_players
from companion.screen.phones import Codes, let_phones_in
from companion.screen.table import TableScreen
from companion.screen.tables import live_tables

if TYPE_CHECKING:
    from companion.web.server import Server

_ENTER = {"ctrl+j": "enter"}  # a line that was typed before the screen opened ends in a line feed


class ScoreApp(App[None]):
    TITLE = "Table Companion"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = """
    Footer { padding-left: 1; }
    Screen:nocolor {
        Input > .input--cursor { text-style: reverse; }
        Input > .input--selection { text-style: underline; }
        OptionList > .option-list--option-highlighted { text-style: bold underline; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q", "quit", "Quit", priority=True),
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+l", "change_look", show=False),
    ]

    def __init__(self, book: Book, opening: Outcome | NewGame) -> None:
        look = first_look(book.local.read("look"))
        super().__init__(ansi_color=not look.has_colour)
        self.book = book
        self._opening = opening
        self.table = TableScreen(book, opening) if isinstance(opening, Outcome) else None
        self._server: Server | None = None
        self.failure: Refusal | None = None  # what stopped the screen from opening
        for each in LOOKS.values():
            self.register_theme(each.theme)
        self._wear(look)

    def _wear(self, look: Look) -> None:
        self.console.push_theme(look.tones)
        self.theme = look.name

    def action_change_look(self) -> None:
        if LOOKS[self.theme].has_colour:
            self._wear(LIGHT if self.theme == DARK.name else DARK)
            self.book.local.write("look", self.theme)
            if self.table:
                self.table.board.pad.draw_afresh()

    def post_message(self, message: Message) -> bool:
        """Ctrl-C stops a paste at once, where any other key waits its turn."""
        is_ctrl_c = isinstance(message, events.Key) and message.key == "ctrl+c"
        if is_ctrl_c and self.table and self.table.feed.is_pasting:
            self.table.feed.is_pasting = False
            return True
        return super().post_message(message)

    async def on_event(self, event: events.Event) -> None:
        """Each key is dealt with before the next.

        Textual would put letters straight into a line but send Enter the long way round, so that
        lines typed quickly would run together.
        """
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        if self.return_code is not None:
            return
        self.app_focus = True  # which gives the line its cursor back
        if isinstance(event, events.Paste):
            await self._paste(event.text)
        elif event.is_printable and event.character and (writable := self._writable):
            writable.write(event.character)
        elif bound := self.screen.active_bindings.get(_ENTER.get(event.key, event.key)):
            await self.run_action(bound.binding.action, bound.node)
        else:
            await super().on_event(event)

    async def _paste(self, text: str) -> None:
        text = printable(text.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " "))
        if self.table and self.screen is self.table:
            await self.table.feed.paste(text)
        elif writable := self._writable:
            writable.write(" ".join(text.split()))

    @property
    def _writable(self) -> Writable | None:
        """What takes letters now: the line that has the focus, or else a form."""
        taker = self.focused or self.screen
        return taker if isinstance(taker, Writable) else None

    def get_default_screen(self) -> Screen[None]:
        return self.table or Screen()

    async def on_mount(self) -> None:
        await AwaitMount(self.screen, [self.screen])  # keys typed ahead wait for the line
        if isinstance(self._opening, NewGame):
            await self._converse(self._first_table(self._opening))

    async def _converse(self, conversation: Conversation[Outcome]) -> None:
        await converse(self, conversation, self._sit_at, self._refuse)

    async def _sit_at(self, outcome: Outcome | None) -> None:
        if outcome and self.table:
            self.table.feed.drop()  # it was meant for the table that is being left
            self.table.sit_at(outcome)
        elif outcome:
            self.table = TableScreen(self.book, outcome)
            await self.push_screen(self.table)
        elif not self.table:
            self.exit()

    def _refuse(self, refusal: Refusal) -> None:
        if self.table:
            self.table.say_why_not(refusal)
        else:
            self.failure = refusal
            self.exit()

    def _first_table(self, wanted: NewGame) -> Conversation[Outcome]:
        if wanted.game:
            return seat_players(self.book, wanted.game, wanted.players, wanted.details)
        if wanted == NewGame() and self.book.sessions.live():
            return self._live_tables()
        return new_game(self.book, wanted.details)

    def _live_tables(self) -> Conversation[Outcome]:
        here = self.table.card.session.id if self.table else ""
        return live_tables(self.book, here, new_game(self.book, SessionDetails()))

    def _phones(self) -> Conversation[Outcome]:
        self._server = self._server or (yield from let_phones_in(self.book))
        if self._server:
            yield Codes(self._server)
        return None

    async def action_new_game(self) -> None:
        await self._converse(new_game(self.book, SessionDetails()))

    async def action_tables(self) -> None:
        await self._converse(self._live_tables())

    async def action_phones(self) -> None:
        await self._converse(self._phones())
