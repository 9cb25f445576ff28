"""Adding, changing and removing a group's own games."""

import zlib
from collections.abc import Container
from itertools import count
from typing import Any

from companion.book import Book
from companion.core import limits
from companion.core.game import Definition
from companion.core.group import OwnGameRecord
from companion.core.names import clean_name, fold, slug
from companion.core.problems import Invalid
from companion.games import built_in, built_in_games, find_game, titles_of


def key_for(title: str, taken: Container[str]) -> str:
    """Short, ASCII and safe in a link or file name."""
    stem = slug(title)[:48].strip("-") or f"game-{zlib.crc32(fold(title).encode()):08x}"
    stem = f"our-{stem}" if built_in(stem) else stem
    keys = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(key for key in keys if key not in taken)


def _checked_title(book: Book, text: str, own_key: str | None = None) -> str:
    title = clean_name(text, limits.GAME_NAME)
    names = {fold(name): game.title for game in built_in_games() for name in titles_of(game)}
    others = [each for each in book.definitions() if each.key != own_key]
    names |= {fold(each.title): each.title for each in others}
    names |= {each.key: each.title for each in others}
    if fold(title) in names:
        fix = "Choose another name. To alter a game of your own: companion games change"
        raise Invalid("game.taken", f"That name already finds {names[fold(title)]}.", fix=fix)
    return title


def _find(book: Book, name: str) -> OwnGameRecord:
    game = find_game(name, book.definitions())
    if record := book.own_games.get(game.key):
        return record
    fix = f"Set its house rules with: companion house {game.key}"
    raise Invalid("game.built-in", f"{game.title} is built in, so it stays as it is.", fix=fix)


def add(book: Book, title: str, settings: dict[str, Any], card: dict[str, Any]) -> Definition:
    _checked_title(book, title)
    with book.locked():
        title = _checked_title(book, title)
        key = key_for(title, {each.key for each in book.definitions()})
        definition = Definition(key, title, **settings)
        book.own_games.put(OwnGameRecord(definition, **card))
    return definition


def change(book: Book, name: str, settings: dict[str, Any], card: dict[str, Any]) -> Definition:
    _find(book, name)
    with book.locked():
        record = _find(book, name)
        definition = record.definition._replace(**settings)
        definition = definition._replace(
            title=_checked_title(book, definition.title, definition.key)
        )
        book.own_games.put(record._replace(definition=definition, imported=None, **card))
    return definition


def remove(book: Book, name: str) -> Definition:
    definition = _find(book, name).definition
    with book.locked():
        book.own_games.remove(definition.key)
    return definition
