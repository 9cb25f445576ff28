"""The conversation that starts a game: which one, who plays, and whatever stands in the way."""

from collections.abc import Sequence
from typing import Any

from companion.book import Book
from companion.catalogue.own_games import define
from companion.core.game import Game
from companion.core.problems import BookError, Invalid, Problem, Refusal
from companion.core.remedies import Remedy
from companion.core.table import Sides, read_players, write_side
from companion.games.files.writing import UNCOUNTED, WAYS_TO_WIN
from companion.scoring import starting
from companion.scoring.requests import Doubt, Outcome, Request
from companion.scoring.starting import SessionDetails
from companion.screen import house_rules
from companion.screen.conversation import Conversation, ask
from companion.screen.dialog import ChoiceDialog, MenuItem, TypedAnswer
from companion.screen.picker import GamePicker
from companion.screen.players import PlayersDialog, Seated
from companion.screen.tables import several_tables
from companion.terminal.output import Line, problem_lines


def new_game(book: Book, details: SessionDetails) -> Conversation[Outcome]:
    while picked := (yield from ask(GamePicker(book))):
        game = (
            (yield from _add_game(book, picked.game))
            if isinstance(picked.game, str)
            else picked.game
        )
        if game and (outcome := (yield from seat_players(book, game, picked.players, details))):
            return outcome
    return None


def _add_game(book: Book, typed: str) -> Conversation[Game[Any]]:
    """Asks for its name, who wins and any target. A refusal starts again at the name."""
    title, refused = "Another game", list[Line]()
    while name := (
        yield from ask(
            TypedAnswer(title, [*refused, Line("What is it called?", "strong")], str, typed)
        )
    ):
        typed, target = name, None
        ways = [MenuItem(label, way) for way, label in WAYS_TO_WIN.items()]
        if not (wins := (yield from ask(ChoiceDialog(name, [Line("Who wins?", "strong")], ways)))):
            continue
        if wins not in UNCOUNTED:
            about = [
                Line("At what score does it end?", "strong"),
                Line("If none, just press Enter.", "quiet"),
            ]
            if (target := (yield from ask(TypedAnswer(name, about, str)))) is None:
                continue
        try:
            return define(book, name, wins, target or None)
        except Invalid as refusal:
            refused = problem_lines(each._replace(remedies=()) for each in refusal.problems)
    return None


def _last_players(book: Book, game: Game[Any]) -> Sides:
    """The last table stays seated even if it is the wrong size, as one more may be all it needs."""
    latest = max(book.sessions.summaries(), key=lambda summary: summary.began, default=None)
    everyone = tuple((name,) for name in latest.result.players) if latest else ()
    return starting.last_table(book, game) or everyone


def seat_players(
    book: Book,
    game: Game[Any],
    players: Sequence[str],
    details: SessionDetails,
    rematch_of: str | None = None,
    *,
    asks_first: bool = False,
) -> Conversation[Outcome]:
    """With players named it starts at once, and asks only if something is in the way."""
    sides = read_players(players) or _last_players(book, game)
    seated = Seated(sides, "start") if players and not asks_first else None
    problems: Sequence[Problem] = ()
    while True:
        dialog = PlayersDialog(game, book.roster(), sides, house_rules.in_brief(details), problems)
        if not (seated := seated or (yield from ask(dialog))):
            return None
        (sides, then), seated, problems, outcome = seated, None, (), None
        words = list(map(write_side, sides))
        if isinstance(then, Remedy) and then.kind == "rule":
            details = details._replace(rules={**details.rules, then.name: then.values[0]})
            then = "start"
        try:
            if then == "house rules":
                details = (yield from house_rules.change(book, game, details)) or details
            elif then == "learn":
                from companion.screen.asking_rules import lesson

                size = len(sides) if len(sides) in game.players else game.players[0]
                if (yield from lesson(book, game, details.rules, size)) and sides:
                    seated = Seated(sides, "start")
            elif then == "start":
                outcome = yield from _start(book, game, words, details, rematch_of)
            else:
                outcome = yield from several_tables(book, game, words, details)
        except BookError:
            raise
        except Refusal as refusal:
            problems = refusal.problems
        if outcome:
            return outcome


def _start(
    book: Book, game: Game[Any], players: list[str], details: SessionDetails, rematch_of: str | None
) -> Conversation[Outcome]:
    """Asks about each doubt, such as a new name that is close to a known one, before it saves."""
    try:
        return starting.start(Request(book, rematch_of, on_doubt="ask"), game, players, details)
    except Doubt as doubt:
        doubts = doubt.problems
    for problem in doubts:
        names = [remedy for remedy in problem.remedies if remedy.kind == "name"]
        items = [MenuItem(f"Yes, {each.why}", starting.with_name(players, each)) for each in names]
        go_on = f"No, {names[0].name} is a new player" if names else "Start all the same"
        items.insert(0, MenuItem(go_on, players))  # Enter alone must not make one player of two
        meant = yield from ask(
            ChoiceDialog("Before we start", [Line(problem.message, "strong")], items)
        )
        if meant is None:
            return None
        players = meant
    return starting.start(Request(book, rematch_of, on_doubt="go on"), game, players, details)
