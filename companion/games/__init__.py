"""Private. Finds the games: every module here that has a `GAMES` tuple adds its own."""

import importlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from companion.core.game import Definition, Game
from companion.core.names import find, fold
from companion.core.problems import Invalid

_FOLDER = Path(__file__).parent
_NOT_GAMES = ("pages", "shared")


@cache
def _modules() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("[a-z]*") if path.stem not in _NOT_GAMES)


def _games_in(module: str) -> tuple[Game[Any], ...]:
    return getattr(importlib.import_module(f"{__name__}.{module}"), "GAMES", ())


@cache
def built_in_games() -> list[Game[Any]]:
    games = [game for module in _modules() for game in _games_in(module)]
    return sorted(
        games, key=lambda game: (not game.needs_deck, not game.has_full_rules, not game.playable)
    )


@cache
def built_in(key: str) -> Game[Any] | None:
    """Loads one module where it can, since start-up is most of what a user waits for."""
    candidates = _games_in(key) if key in _modules() else built_in_games()
    return next((game for game in candidates if game.key == key), None)


def own_game(definition: Definition) -> Game[Any]:
    from companion.games.own import OwnGame

    return OwnGame(definition)


def game_for(key: str, definition: Definition | None = None) -> Game[Any]:
    """The game that a stored session was played under."""
    game = own_game(definition) if definition else built_in(key)
    if game is None:
        raise Invalid(
            "game.unknown", f'This release has no game "{key}".', fix="Upgrade Table Companion."
        )
    return game


def titles_of(game: Game[Any]) -> list[str]:
    """The full title and traditional names, each also without its article or exclamation mark."""
    titles = [game.title, *game.other_names]
    return list(
        dict.fromkeys(titles + [title.removeprefix("The ").rstrip("!?") for title in titles])
    )


def find_game(name: str, own: Iterable[Definition] = ()) -> Game[Any]:
    """A game by key, title, traditional name or unique prefix."""
    if fold(name) in _modules() and (game := built_in(fold(name))):
        return game
    games = [*built_in_games(), *map(own_game, own)]
    named = [(game.key, game) for game in games] + [
        (title, game) for game in games for title in titles_of(game)
    ]
    return find(name, named, "game", hint="List them with: companion games")


def page_file(key: str) -> Path:
    return _FOLDER / "pages" / f"{key}.md"


def built_in_keys() -> list[str]:
    """From the pages' names, which is quicker than loading every game."""
    return sorted(path.stem for path in _FOLDER.glob("pages/*.md"))
