"""The loop: read a line, save it, say what happened."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from companion.book import Book
from companion.cli import rules_view
from companion.cli import session_view as view
from companion.cli.output import MOST_SKIPPED_NAMED, Line, problem_lines, refusal_lines, say
from companion.cli.prompt import board
from companion.cli.prompt.questions import QUIT_WORDS, ask_game, ask_players
from companion.cli.prompt.readers import Question, Reader, is_interactive
from companion.core import limits
from companion.core.names import fold
from companion.core.problems import BookError, Invalid, Refusal
from companion.core.suggestions import with_due_verb
from companion.core.table import read_players
from companion.core.words import split_words, without_comment
from companion.games import find_game
from companion.scorekeeper import changes, library, starting
from companion.scorekeeper.changes import Target
from companion.scorekeeper.rules import page_of
from companion.scorekeeper.scorecard import Outcome, Scorecard, changes_since, open_card
from companion.scorekeeper.starting import Occasion


class Evening:
    card: Scorecard

    def __init__(self, book: Book, read: Reader) -> None:
        self.book, self.read = book, read
        self._news: list[str] = []  # what has happened elsewhere since the last line
        self._refused: Callable[..., Outcome] | None = None

    def run(
        self, session_id: str | None, game: str | None, players: list[str], occasion: Occasion
    ) -> None:
        try:
            if game or not self._resume(session_id):
                self._begin(game, players, occasion)
        except (EOFError, KeyboardInterrupt):
            say("No session was started.")
            return
        question = Question(
            "> ", self._in_view, lambda words, typed: board.completions(self.card, words, typed)
        )
        with suppress(EOFError, KeyboardInterrupt):
            while fold(line := self.read(question)) not in QUIT_WORDS:
                self._answer(line)
        self._keep_on_screen()
        say(*problem_lines(self.book.skipped[:MOST_SKIPPED_NAMED]), err=True)
        if self.card.session.is_live:
            say(f"{view.name_of(self.card)} is saved. Resume with: companion play")

    def _resume(self, session_id: str | None) -> bool:
        sessions = self.book.sessions
        session = sessions.find(session_id) if session_id else sessions.current_if_live()
        if session is None:
            for other in sessions.live():
                say(
                    f"{view.name_of(open_card(self.book, other))} is live: companion play --id {other.short_id}"
                )
            return False
        sessions.make_current(session.id)
        self.card = open_card(self.book, session)
        say(
            "Resuming.",
            *view.heading(self.card),
            *view.numbered_entries(self.card, 3),
            *self._state(),
        )
        return True

    def _begin(self, game_name: str | None, players: list[str], occasion: Occasion) -> None:
        if game_name:
            game = find_game(game_name, self.book.definitions())
        else:
            game, players = ask_game(self.book, self.read)
        if game_name and players:
            self._open(starting.start(self.book, game, read_players(players), occasion))
        else:
            self._open(ask_players(self.book, self.read, game, occasion, players))

    def _open(self, outcome: Outcome) -> None:
        self.card = outcome.card
        example = view.example(self.card.at)
        say(*problem_lines(outcome.problems), err=True)
        say(
            *view.opening(outcome),
            f"Type one entry a line{f', such as: {example}' if example else '.'}",
        )

    def _state(self) -> list[Line]:
        """At a terminal it is in view already."""
        return [] if is_interactive() else view.state(self.card)

    def _keep_on_screen(self) -> None:
        """The board is about to go."""
        card = self.card
        say(
            *(
                view.totals(card) + [Line(card.verdict, "good")] * bool(card.verdict)
                if is_interactive()
                else []
            )
        )

    def _catch_up(self) -> None:
        with suppress(Refusal):  # the next entry will say what is wrong with the book
            session = self.book.sessions.find(self.card.session.id)
            if session != self.card.session:
                before, self.card = self.card, open_card(self.book, session)
                self._news += [
                    f"Elsewhere: {change}" for change in changes_since(before.session, self.card)
                ]

    def _in_view(self, typed: str) -> list[Line]:
        self._catch_up()
        return board.in_view(self.card, self._news[-3:], typed)

    def _answer(self, line: str) -> None:
        self._catch_up()
        say(*(Line(news, "warning", 2) for news in self._news))
        self._news = []
        try:
            limits.ENTRY.enforce(len(line))
            self._obey(" ".join(without_comment(line).split()))
        except Refusal as refusal:
            if isinstance(refusal, BookError) and not is_interactive():
                raise
            can_keep = refusal.can_be_forced and self._refused
            way_out = "To keep it as it is, type: keep" if can_keep else ""
            if refusal.problems[-1].code == "player.unknown":
                way_out = board.instead_of_an_entry(line)
            is_fix = fold(line).startswith("fix")
            say(
                *refusal_lines(
                    refusal.problems, outcome="Not saved.", way_out=way_out, numbered=is_fix
                ),
                err=True,
            )

    def _obey(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        target = Target(self.book, self.card.session.id)
        match fold(command), rest.strip():
            case "", _:
                pass
            case "help" | "?", _:
                say(*board.help_lines(self.card))
            case "rules" | "rule", question:
                self._show_rules(question)
            case "show" | "status", "":
                say(*view.heading(self.card), *view.numbered_entries(self.card), *self._state())
            case "again", "":
                self._again()
            case "new", "":
                self._keep_on_screen()
                self._refused = None
                self._begin(None, [], Occasion())
            case "undo" | "redo" | "abandon" as name, "":
                self._refused = None
                self._tell(getattr(changes, name)(target))
            case "keep" | "!", "":
                self._keep()
            case "fix", words:
                number, _, entry = words.partition(" ")
                self._try(
                    partial(changes.fix, target, *changes.read_fix(number, split_words(entry)))
                )
            case _:
                self._try(partial(changes.log, target, with_due_verb(self.card.at, line)))

    def _try(self, change: Callable[..., Outcome]) -> None:
        self._refused = change
        self._tell(change())
        self._refused = None

    def _keep(self) -> None:
        if not self._refused:
            raise Invalid(
                "keep.nothing",
                "No entry has just been refused.",
                fix="Type help for what you can do.",
            )
        self._try(partial(self._refused, force=True))

    def _tell(self, outcome: Outcome) -> None:
        self.card = outcome.card
        say(*(Line(told, hang=2) for told in outcome.told))
        say(*problem_lines(outcome.problems, numbered=False), err=True)
        say(*self._state())

    def _again(self) -> None:
        if self.card.session.is_live:
            raise Invalid(
                "again.live", "This session is not over.", fix="First type end, or abandon."
            )
        self._refused = None
        self._keep_on_screen()
        self._open(starting.rematch(self.book, self.card))

    def _show_rules(self, question: str) -> None:
        page = page_of(self.book, self.card.game)
        pages = [page]
        if question.startswith("--search"):
            pages = [page_of(self.book, game) for game in library.all_games(self.book)]
        if question := question.removeprefix("--search").strip():
            say(*rules_view.answer_to(pages, question)[1])
        else:
            say(*rules_view.page_lines(page._replace(sections=page.for_the_table)))
