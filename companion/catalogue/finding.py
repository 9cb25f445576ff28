"""Finding a game among those that ship and the group's own."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from companion.book import Book
from companion.book.records.merged_games import counted_as
from companion.book.records.session import Summary
from companion.core.game import Definition, Game
from companion.core.names import fold
from companion.games import built_in_game, built_in_games, find_game, own_game, shelf_games
from companion.games.shelf import shelf_keys


def game_of(summary: Summary) -> Game[Any]:
    """Enough of a session's game to name and measure it, even if it has since been removed."""
    game = None if summary.title else built_in_game(summary.game)
    return game or own_game(
        Definition(summary.game, summary.title or summary.game, summary.result.lowest_wins)
    )


def games_today(book: Book) -> Callable[[Summary], Game[Any]]:
    """Like `game_of`, but a group's own game is as it is today, or was when it was last played."""
    definitions = {definition.key: definition for definition in book.definitions()}
    latest = cache(lambda: {summary.game: summary for summary in book.sessions.summaries()})
    games: dict[str, Game[Any]] = {}

    def look_up(summary: Summary) -> Game[Any]:
        if definition := definitions.get(summary.game):
            return own_game(definition)
        was_removed = summary.title and summary.game not in shelf_keys()
        return game_of(latest().get(summary.game, summary) if was_removed else summary)

    def game_today(summary: Summary) -> Game[Any]:
        if summary.game not in games:
            games[summary.game] = look_up(summary)
        return games[summary.game]

    return game_today


def game_named(book: Book, name: str, summaries: Sequence[Summary] = ()) -> Game[Any]:
    """With `summaries`, a game that was removed is still found by its sessions."""

    def definitions() -> Iterator[Definition]:
        current = {definition.key: definition for definition in book.definitions()}
        latest = {summary.game: summary for summary in summaries if summary.title}
        yield from current.values()
        yield from filter(
            None, (game_of(each).definition for key, each in latest.items() if key not in current)
        )

    return find_game(name, definitions())


def game_with_key(book: Book, key: str) -> Game[Any]:
    """For a link or a stored key, which means the built-in game even if an own game has that name."""
    return built_in_game(key) or game_named(book, key)


def game_counted(book: Book, name: str, summaries: Sequence[Summary]) -> Game[Any]:
    """The game that this one's sessions count under, which is another after a merge."""
    game = game_named(book, name, summaries)
    merged_into = counted_as(book.game_aliases.all()).get(game.key)
    return game_named(book, merged_into, summaries) if merged_into else game


def titles(book: Book, summaries: Sequence[Summary]) -> dict[str, str]:
    """Today's title for each game that was played."""
    latest = {summary.game: summary for summary in summaries}
    played = {key: game_of(summary).title for key, summary in latest.items()}
    return played | {definition.key: definition.title for definition in book.definitions()}


def all_games(book: Book) -> list[Game[Any]]:
    own = sorted(book.definitions(), key=lambda definition: fold(definition.title))
    return [*built_in_games(), *map(own_game, own), *shelf_games(own)]
