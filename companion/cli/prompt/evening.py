"""The plain prompt: read a line, save it, say what happened."""

from contextlib import suppress

from companion.book import Book
from companion.cli.prompt.questions import ask_game, ask_players
from companion.cli.prompt.readers import is_typed_by_hand, read_line
from companion.core.names import fold
from companion.core.problems import BookError, Refusal
from companion.scoring import starting
from companion.scoring.actions import what_follows
from companion.scoring.requests import Outcome, Request
from companion.scoring.scorecard import Scorecard, open_card
from companion.scoring.starting import NewGame
from companion.terminal import language
from companion.terminal import session_view as view
from companion.terminal.language import COMMAND_NAMES, TypedCommand
from companion.terminal.output import MOST_SKIPPED_NAMED, Line, problem_lines, say, terminal_width
from companion.terminal.scorer import CHANGES, Scorer
from companion.terminal.topics import TITLES, topic_for

_START_A_GAME = ("new", "again")


class Evening:
    scorer: Scorer

    def __init__(self, book: Book) -> None:
        self.book = book
        self._exit_codes = [0]  # of each line that was refused and not kept

    def run(self, opening: Outcome | NewGame) -> int:
        """Returns the exit code. Somebody who types sees each refusal, but a script has only that."""
        try:
            if isinstance(opening, Outcome):
                self._resume(opening.card)
            else:
                self._name_live_tables(opening)
                self._begin(opening)
        except (EOFError, KeyboardInterrupt):
            say("No session was started.")
            return 0
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                card = self.scorer.card
                hint = language.hint(card, "", what_follows(self.book, card))
                self._answer(read_line("> ", Line(hint, "quiet", 2)))
        say(*problem_lines(self.book.skipped[:MOST_SKIPPED_NAMED]), err=True)
        if self.scorer.card.session.is_live:
            say(f"{view.name_of(self.scorer.card)} is saved. Resume with: companion play")
        return 0 if is_typed_by_hand() else max(self._exit_codes)

    def _name_live_tables(self, wanted: NewGame) -> None:
        for session in self.book.sessions.live() if wanted == NewGame() else ():
            name = view.name_of(open_card(self.book, session))
            say(f"{name} is live: companion play --id {session.short_id}")

    def _resume(self, card: Scorecard) -> None:
        self.scorer = Scorer(self.book, card, asks=False)
        heading, latest = view.heading(card, self.book), view.numbered_entries(card, 3)
        say("Resuming.", *heading, *latest, *view.state(card))
        self._tell_news()

    def _begin(self, wanted: NewGame) -> None:
        game, players = (wanted.game, wanted.players) if wanted.game else ask_game(self.book)
        if wanted.players:
            outcome = starting.start(Request(self.book), game, players, wanted.details)
        else:
            outcome = ask_players(self.book, game, wanted.details, players)
        self.scorer = Scorer(self.book, outcome.card, asks=False)
        self._introduce(outcome)

    def _introduce(self, outcome: Outcome) -> None:
        say(*problem_lines(outcome.problems), err=True)
        say(*view.opening(outcome), *view.lesson_offer(self.book, outcome.card))
        if not is_typed_by_hand():  # a person is asked above every line
            say(language.hint(outcome.card, ""))

    def _answer(self, line: str) -> None:
        command = TypedCommand("")
        try:
            command = language.read_command(self.scorer.card, line)
            if command.name in CHANGES:
                self._change(command)
            else:
                self._tell_news()
                self._obey(command)
        except Refusal as refusal:
            # Piped lines would be lost on a failing disk, or go to the last game instead of the new.
            is_fatal = isinstance(refusal, BookError) or fold(line).split(" ")[0] in _START_A_GAME
            if is_fatal and not is_typed_by_hand():
                raise
            self._exit_codes.append(refusal.exit_code)
            say(*self.scorer.refusal_lines(command, refusal), err=True)
            self._tell_news()

    def _tell_news(self) -> None:
        say(*(Line(f"Elsewhere: {news}", "warning", 2) for news in self.scorer.catch_up()))

    def _change(self, command: TypedCommand) -> None:
        try:
            outcome = self.scorer.obey(command)
        except starting.Unrepeatable as same:
            if not is_typed_by_hand():
                raise
            say(*problem_lines(same.problems), err=True)
            self._begin(NewGame(same.game, details=same.details))
            return
        if command.name == "keep":
            self._exit_codes.pop()
        self._tell_news()
        if command.name == "again":
            self._introduce(outcome)
            return
        say(*view.message_lines(outcome.messages, COMMAND_NAMES))
        say(*problem_lines(outcome.problems, numbered=False, typed_alone=COMMAND_NAMES), err=True)
        say(*view.state(self.scorer.card))

    def _obey(self, command: TypedCommand) -> None:
        card = self.scorer.card
        match command.name:
            case "quit":
                raise EOFError
            case "teach":
                self._teach()
            case "new":
                self._begin(NewGame())
            case name if name in TITLES:
                say(*topic_for(self.book, card, command).lines(card, terminal_width()))

    def _teach(self) -> None:
        from companion.rules.lookup import page_at_table
        from companion.rules.teaching.lesson import lesson_for
        from companion.terminal.teaching import step_lines

        card = self.scorer.card
        lesson = lesson_for(page_at_table(self.book, card.session), card.at.table)
        for number in range(1, len(lesson.steps) + 1):
            say(*step_lines(lesson, number, can_draw=False))
