"""What the shell's Tab key offers. Typer's own matching minds case, so this replaces it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import typer

from companion.cli.reporting import book_of
from companion.core.game import Game
from companion.core.names import fold
from companion.core.problems import Refusal
from companion.core.seating import smallest_table
from companion.core.words import unquote
from companion.games import built_in_keys, find_game

Source = Callable[[typer.Context, str], Iterable[str]]


class Item(NamedTuple):
    """What Typer's protocol reads of a completion."""

    value: str
    help: str | None = None
    type: str = "plain"


def matching(values: Iterable[str], incomplete: str) -> list[Any]:
    return [
        Item(value) for value in dict.fromkeys(values) if fold(value).startswith(fold(incomplete))
    ]


def _games(ctx: typer.Context, incomplete: str) -> list[str]:
    return built_in_keys() + book_of(ctx).own_games.keys_like(incomplete)


def _players(ctx: typer.Context, incomplete: str) -> list[str]:
    team, plus, _ = incomplete.rpartition("+")
    seated = {fold(word.partition("=")[0]) for word in ctx.params.get("players") or ()}
    return [team + plus + name for name in book_of(ctx).roster().names if fold(name) not in seated]


def _winners(ctx: typer.Context, incomplete: str) -> list[str]:
    return book_of(ctx).roster().names


def _sessions(ctx: typer.Context, incomplete: str) -> list[str]:
    sessions = book_of(ctx).sessions
    if ctx.command.name == "restore":
        ids = [summary.id for summary in sessions.summaries(with_bin=True) if summary.binned]
    else:
        ids = sessions.ids(incomplete.lower())
    return ["last", *ids]


def _seasons(ctx: typer.Context, incomplete: str) -> list[str]:
    return [season.name for season in book_of(ctx).seasons.all()]


def _game_on_the_line(ctx: typer.Context) -> Game[Any]:
    """While an option still lacks its value, the arguments before it are not parsed yet."""
    return find_game(ctx.params.get("game") or next(iter(ctx.args), ""), book_of(ctx).definitions())


def _house_rules(ctx: typer.Context, incomplete: str) -> list[str]:
    game = _game_on_the_line(ctx)
    table = smallest_table(game, {})
    if "=" not in incomplete:
        return [f"{rule.name}=" for rule in game.house_rules]
    return [
        f"{rule.name}={value}" for rule in game.house_rules for value in rule.kind.options(table)
    ]


def _entry(ctx: typer.Context, incomplete: str) -> list[str]:
    from companion.core.suggestions import suggestions
    from companion.scorekeeper.scorecard import open_card

    book = book_of(ctx)
    card = open_card(book, book.sessions.find(ctx.params.get("session_id")))
    steps = {str(number): step for number, step in enumerate(card.replay.steps, start=1)}
    at = steps[number].before if (number := ctx.params.get("number", "")) in steps else card.at
    words = suggestions(at, ctx.params.get("entry") or (), incomplete)
    # The shell keeps a name with spaces together, so the notation's quotes are not needed for it.
    return [unquote(word) if " " in word else word for word in words]


_SOURCES: dict[str, Source] = {
    "game": _games,
    "games": _games,
    "player": _players,
    "players": _players,
    "into": _players,
    "winners": _winners,
    "session_id": _sessions,
    "season": _seasons,
    "rules": _house_rules,
    "entry": _entry,
}


def add_completers(command: Any) -> None:
    """By the names of the command's parameters."""

    def completer(source: Source) -> Callable[[typer.Context, str], list[Any]]:
        def complete(ctx: typer.Context, incomplete: str) -> list[Any]:
            try:
                return matching(source(ctx, incomplete), incomplete)
            except Refusal:
                return []

        return complete

    for parameter in command.params:
        if parameter.name in _SOURCES:
            parameter.shell_complete = completer(_SOURCES[parameter.name])
