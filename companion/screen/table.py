"""The screen of one table: it hands each line to the scorer, and says what came of it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar, NamedTuple

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from companion.book import Book
from companion.core.problems import Refusal
from companion.rules.teaching.at_table import is_first_game
from companion.scoring.actions import way_past
from companion.scoring.requests import Outcome
from companion.scoring.scorecard import Scorecard
from companion.scoring.starting import Unrepeatable
from companion.screen.board import Board
from companion.screen.conversation import Conversation, converse
from companion.screen.entry_line import REFEREE_KEYS, EntryLine
from companion.screen.form.sending import fix_by_form
from companion.screen.line_feed import LineFeed
from companion.screen.new_game import seat_players
from companion.screen.next_steps import next_step, referee
from companion.screen.pad import PadWidget
from companion.screen.words import Words, warning_lines
from companion.terminal import language
from companion.terminal import session_view as view
from companion.terminal.language import COMMAND_NAMES, TypedCommand
from companion.terminal.output import Line, problem_lines
from companion.terminal.scorer import CHANGES, Scorer
from companion.terminal.topics import TITLES, topic_for

LOOK_EVERY_SECONDS = 0.5
_SETTLING_SECONDS = 0.05
_LOOK_AROUND_SECONDS = 3
_MOST_NEWS = 3


class KeyOffer(NamedTuple):
    """What Ctrl-K does for now."""

    purpose: str
    take: Callable[[], Awaitable[object]]


def _welcome(outcome: Outcome) -> list[Line]:
    return [*view.message_lines(outcome.messages, COMMAND_NAMES), *warning_lines(outcome.problems)]


class TableScreen(Screen[None]):
    DEFAULT_CSS = """
    TableScreen {
        #said { padding: 0 2; max-height: 40%; overflow-y: auto; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+z", "command('undo')", "Undo"),
        Binding("ctrl+r", "toggle_pane('rules')", "Rules"),
        Binding("ctrl+s", "toggle_pane('leaderboard')", "Standings"),
        Binding("ctrl+t", "app.tables", "Tables"),
        Binding("ctrl+p", "app.phones", "Phones"),
        Binding("ctrl+n", "app.new_game", "New"),
        Binding("f1", "toggle_pane('help')", "Help", key_display="F1"),
        Binding("ctrl+y", "command('redo')", show=False),
        Binding("ctrl+o", "begin('note ')", show=False),
        Binding("ctrl+g", "command('again')", show=False),
        *(Binding(key, f"referee('{kind}')", show=False) for kind, key in REFEREE_KEYS.items()),
        Binding("escape", "back", show=False),
        Binding("ctrl+d", "quit_if_empty", show=False, priority=True),
        Binding("shift+left", "sides(-1)", show=False, priority=True),
        Binding("shift+right", "sides(1)", show=False, priority=True),
    ]

    def __init__(self, book: Book, opening: Outcome) -> None:
        super().__init__()
        self.book, self.scorer = book, Scorer(book, opening.card, asks=True)
        self.board, self.line = Board(book, opening.card), EntryLine(opening.card)
        self.said = Words(id="said")
        self._offer: KeyOffer | None = None
        self.said.say(*_welcome(opening), *self._show(self.scorer.take_news()))
        self.feed = LineFeed(self.line, self.obey)
        self._refusal: list[Line] = []

    @property
    def card(self) -> Scorecard:
        return self.scorer.card

    def compose(self) -> ComposeResult:
        yield from (self.board, self.said, self.line)
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.set_focus(self.line)
        self._follow_line()
        self.set_interval(LOOK_EVERY_SECONDS, self.look_at_book)
        self.set_interval(_LOOK_AROUND_SECONDS, self.look_at_other_tables)
        self.call_after_refresh(self.set_timer, _SETTLING_SECONDS, self._settle_in)

    def _settle_in(self) -> None:
        """What the first sight of the pad need not wait for."""
        self.look_at_other_tables()
        self._offer_lesson()
        if self.board.has_room_to_spare and not self.board.pane.topic:
            self._look_up(TypedCommand("leaderboard"))

    def sit_at(self, outcome: Outcome) -> None:
        if outcome.card is not self.card:
            self.scorer = Scorer(self.book, outcome.card, asks=True)
        if not self.board.is_on("leaderboard"):
            self.board.open(None)
        self._draw()
        self.board.uncover_pad()
        self.say(*_welcome(outcome), *self._show(self.scorer.take_news()))
        self._offer_lesson()

    def _offer_lesson(self) -> None:
        if not self._offer and is_first_game(self.book, self.card):
            self.say(
                *self.said.things,
                offer=KeyOffer("First time? To learn to play", partial(self.obey, "teach")),
            )

    def _draw(self) -> None:
        self.line.card, self.line.marked = self.card, None
        self.board.show(self.card)
        self._follow_line()

    def _follow_line(self) -> None:
        self.line.show_hints()
        self.board.pad.choose(self.line.marked)

    def on_input_changed(self) -> None:
        self._follow_line()

    def say(self, *lines: RenderableType, offer: KeyOffer | None = None) -> None:
        self._refusal, self._offer = [], offer
        self.said.say(
            *lines, *([Line(f"{offer.purpose}, press Ctrl-K.", "accent")] if offer else [])
        )

    def _show(self, news: list[str]) -> list[Line]:
        """Brings the pad up to the scorer's card, and words what happened elsewhere."""
        if self.card is not self.line.card:
            self._draw()
        return [Line(f"Elsewhere: {each}", "warning", 2) for each in news[-_MOST_NEWS:]]

    def look_at_book(self) -> None:
        if not self.is_active or self.line.needs_a_still_pad:
            return
        news = self._show(self.scorer.catch_up())
        if news and self._refusal and self.line.value:
            self.said.say(*self._refusal, *news)
        elif news:
            self.say(*news)

    def look_at_other_tables(self) -> None:
        with suppress(Refusal):  # the next entry will say what is wrong with the book
            self.board.show_live([session.id for session in self.book.sessions.live()])

    async def action_enter(self) -> None:
        if self.line.marked:
            await self._fix(self.line.marked, None)
        elif self.line.value or self.feed.pasted:
            await self.feed.enter()
        else:
            await self._converse(next_step(self.scorer))

    async def _fix(self, number: int, seat: int | None) -> None:
        self.line.marked = number
        self._follow_line()
        await self._converse(fix_by_form(self.scorer, number, seat))

    async def _converse(self, conversation: Conversation[object]) -> None:
        """Obeys a line that it gives, or tells what it saved."""

        async def go_on(result: object) -> None:
            self.line.marked = None
            self._follow_line()
            if isinstance(result, str):
                await self.action_command(result)
            elif isinstance(result, Outcome):
                self.feed.refused = []
                self._tell(result)

        if self.is_active:  # and not under the dialog that the first half of a double click opened
            await converse(self.app, conversation, go_on, self.say_why_not)

    def say_why_not(self, refusal: Refusal) -> None:
        self.say(*problem_lines(refusal.problems))

    async def obey(self, line: str) -> bool:
        """Whether it was carried out."""
        command = TypedCommand("")
        try:
            command = language.read_command(self.card, line)
            await self._carry_out(command)
        except Refusal as refusal:
            self._refuse(command, refusal)
            return False
        return True

    def _refuse(self, command: TypedCommand, refusal: Refusal) -> None:
        lines = [
            *self.feed.not_saved(),
            *self.scorer.refusal_lines(command, refusal),
            *self.feed.waiting(),
        ]
        refused_at, news = self.card.session.id, self._show(self.scorer.catch_up())
        if self.card.session.id != refused_at:  # the ways out were for the game before
            lines = [Line("Not saved, since that game is over.", "error")]
        self.say(*lines, *news)
        self._refusal, self._offer = lines, KeyOffer("", self._keep) if way_past(refusal) else None

    async def _keep(self) -> None:
        if await self.obey("keep") and self.line.is_untouched:
            await self.feed.go_on()

    async def _carry_out(self, command: TypedCommand) -> None:
        match command.name:
            case "again":
                await self._play_again()
            case name if name in CHANGES:
                if name == "keep":
                    self.feed.refused = self.feed.refused[:-1]
                self._tell(self.scorer.obey(command))
            case name if name in TITLES:
                self._look_up(command)
            case "teach":
                from companion.screen.asking_rules import lesson

                game, session = self.card.game, self.card.session
                await self._converse(lesson(self.book, game, session.rules, self.card.at.table))
            case "new":
                await self.app.run_action("new_game")
            case "quit":
                self.app.exit()
        if self._refusal:
            self.say(*self.feed.not_saved())

    def _tell(self, outcome: Outcome) -> None:
        if outcome.card.session.id != self.line.card.session.id:
            self.sit_at(outcome)
            return
        self.board.uncover_pad()
        told = view.message_lines(outcome.messages, COMMAND_NAMES)
        if outcome.kind == "log":
            told[0] = Line(told[0].text.partition(" ")[2], "quiet")  # without its number
        self.say(
            *self.feed.not_saved(),
            *self._show(self.scorer.take_news()),
            *told,
            *problem_lines(outcome.problems, numbered=False, typed_alone=COMMAND_NAMES),
        )

    def _look_up(self, command: TypedCommand) -> None:
        topic = topic_for(self.book, self.card, command)
        self.board.open(topic)
        if command.name == "rules":
            purpose = (
                "To keep what the table decides" if topic.open_question else "To ask a question"
            )
            self.say(offer=KeyOffer(purpose, partial(self._about_rules, topic.open_question)))

    async def _about_rules(self, open_question: str) -> None:
        from companion.screen.asking_rules import decision, question

        card = self.card
        await self._converse(
            decision(self.book, card, open_question) if open_question else question(card)
        )

    async def _play_again(self) -> None:
        try:
            self.sit_at(self.scorer.obey(TypedCommand("again")))
        except Unrepeatable as same:
            await self._converse(
                seat_players(self.book, same.game, same.players, same.details, self.card.session.id)
            )

    def action_back(self) -> None:
        if self.line.marked:
            self.line.marked = None
        else:
            if not self.line.value.strip():
                self.board.open(None)
            self.feed.drop()
        self._follow_line()
        self.say()

    def action_step(self, step: int) -> None:
        if self.board.pad.display:
            self.line.step(step)
            self._follow_line()
        else:
            self.board.pane.scroll_relative(y=step, animate=False, immediate=True)

    def on_pad_widget_picked(self, picked: PadWidget.Picked) -> None:
        """It is taken in turn with the keys."""
        if picked.entry:
            self.app.call_later(self._fix, picked.entry, picked.seat)
        elif picked.seat is not None:
            self.app.call_later(self._converse, next_step(self.scorer, (picked.row, picked.seat)))

    def action_begin(self, start: str) -> None:
        if not self.line.value or self.line.is_untouched:
            self.line.fill(start)

    async def action_quit_if_empty(self) -> None:
        if self.line.value:
            self.line.action_delete_right()
        else:
            self.app.exit()

    async def action_command(self, name: str) -> None:
        if name == "again" and not self.card.session.is_live:
            self.feed.drop()
        self.feed.refused = []
        await self.obey(name)

    async def action_take_offer(self) -> None:
        if self._offer:
            await self._offer.take()

    async def action_toggle_pane(self, command: str) -> None:
        if self.board.is_on(command):
            self.board.open(None)
        else:
            await self.obey(command)

    async def action_referee(self, kind: str) -> None:
        await self._converse(referee(self.scorer, kind))

    def action_page(self, step: int) -> None:
        self.board.turn_page(step)

    def action_sides(self, step: int) -> None:
        self.board.pad.scroll_sides(step)
