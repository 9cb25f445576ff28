"""Asking which game, and who plays."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from companion.book import Book
from companion.catalogue.picking import picker
from companion.cli.new_session import game_and_players
from companion.cli.prompt.readers import is_typed_by_hand, read_line
from companion.core.game import Game
from companion.core.names import fold
from companion.core.problems import BookError, Refusal
from companion.core.table import write_side
from companion.core.words import split_spoken_names, split_words
from companion.scoring import starting
from companion.scoring.requests import Doubt, Outcome, Request
from companion.scoring.starting import SessionDetails
from companion.terminal.language import QUIT_WORDS
from companion.terminal.output import KEEP_TOGETHER, Line, problem_lines, say

T = TypeVar("T")


def _ask(label: str, above: list[Line], use: Callable[[list[str]], T], answer: str = "") -> T:
    """Until the answer can be used. Piped input gets one try, or its entries would be read as names."""
    while True:
        answer = answer or read_line(label, *above)
        if fold(answer) in QUIT_WORDS:
            raise EOFError
        try:
            return use(split_words(answer))
        except Refusal as refusal:
            if isinstance(refusal, BookError) or not is_typed_by_hand():
                raise
            say(*problem_lines(refusal.problems), err=True)
            answer = ""


def _agrees(question: str, *, usually: bool = True) -> bool:
    answer = fold(read_line(f"{question} [{'Y/n' if usually else 'y/N'}] "))
    return answer in ("y", "yes") if answer else usually


def _start(book: Book, game: Game[Any], players: list[str], details: SessionDetails) -> Outcome:
    """Asks about each doubt, such as a new name that is close to a known one."""
    try:
        request = Request(book, on_doubt="ask" if is_typed_by_hand() else "warn")
        return starting.start(request, game, players, details)
    except Doubt as doubt:
        for problem in doubt.problems:
            names = [remedy for remedy in problem.remedies if remedy.kind == "name"]
            if not (names or _agrees(f"{problem.message} Start all the same?")):
                raise
            for remedy in names:
                if _agrees(f"Is {remedy.name} the same as {remedy.values[0]}?", usually=False):
                    players = starting.with_name(players, remedy)
                    break
    return starting.start(Request(book, on_doubt="go on"), game, players, details)


def ask_game(book: Book) -> tuple[Game[Any], list[str]]:
    """The game, and any players named after it."""
    games = picker(book)
    choices = [f"{game.key} ({game.player_counts})" for game in games.recent + games.usual]
    menu = ", ".join(choice.replace(" ", KEEP_TOGETHER) for choice in choices)
    above = [Line("What shall we play? The first letters will do.", "strong"), Line(menu)]

    def use(words: list[str]) -> tuple[Game[Any], list[str]]:
        return game_and_players(book, "".join(words[:1]), words[1:], may_ask=True)

    return _ask("Game> ", above, use)


def ask_players(
    book: Book, game: Game[Any], details: SessionDetails, named: Sequence[str]
) -> Outcome:
    """`named` are any players that were typed along with the game."""
    last = starting.last_table(book, game)
    offer = [write_side(side) for side in last]
    above = [
        Line(f"Who plays {game.title}? Name {game.player_counts} players, in seat order.", "strong")
    ]
    above.append(
        Line(
            f"Press Enter for the last table: {' '.join(offer)}"
            if offer
            else "Such as: Ann Bob Cy. If a name has spaces, put commas between players."
        )
    )

    def use(words: list[str]) -> Outcome:
        return _start(book, game, split_spoken_names(" ".join(words)) or offer, details)

    return _ask("Players> ", above, use, " ".join(named))
