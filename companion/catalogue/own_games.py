"""Adding, changing and removing a group's own games."""

import zlib
from collections.abc import Container, Mapping
from itertools import count
from typing import Any

from companion.book import Book
from companion.core import limits
from companion.core.game import Definition, Game, OwnGameRecord
from companion.core.kinds import NONE
from companion.core.names import clean_name, find, fold, slug
from companion.core.numbers import read_number, write_number
from companion.core.phrases import listing
from companion.core.problems import Invalid
from companion.core.remedies import run_command
from companion.games import (
    built_in_game,
    built_in_games,
    definition_of,
    find_game,
    own_game,
    page_text,
    shelf_games,
    titles_of,
)
from companion.games.files.writing import (
    UNCOUNTED,
    WAYS_TO_WIN,
    clean_file,
    file_for,
    file_without_scores,
    with_card,
    with_title,
)


def key_for(title: str, taken: Container[str]) -> str:
    """Short, ASCII and safe in a link or file name."""
    stem = slug(title)[:48].strip("-") or f"game-{zlib.crc32(fold(title).encode()):08x}"
    stem = f"our-{stem}" if built_in_game(stem) else stem
    keys = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(key for key in keys if key not in taken)


def _checked_title(book: Book, text: str, own_key: str | None = None) -> str:
    title = clean_name(text, limits.GAME_NAME)
    names = {fold(name): game.title for game in built_in_games() for name in titles_of(game)}
    others = [each for each in book.definitions() if each.key != own_key]
    names |= {fold(each.title): each.title for each in others}
    names |= {each.key: each.title for each in others}
    if fold(title) in names:
        found = names[fold(title)]
        own = [each.key for each in others if each.title == found]
        raise Invalid(
            "game.taken",
            f"That name already finds {found}.",
            fix="Choose another name.",
            remedies=[run_command("To alter that game", "games change", key) for key in own],
        )
    return title


def _find(book: Book, name: str) -> OwnGameRecord:
    game = find_game(name, book.definitions())
    if record := book.own_games.get(game.key):
        return record
    raise _ships_with_us(game)


def _ships_with_us(game: Game[Any]) -> Invalid:
    remedies = [run_command("Set its house rules with", "house", game.key)]
    if game.on_shelf:
        remedies.append(run_command("For its file, to make your own from", "games show", game.key))
    where = "on the shelf" if game.on_shelf else "built in"
    message = f"{game.title} is {where}, so it stays as it is."
    return Invalid("game.built-in", message, remedies=remedies)


def _from_file(text: str, title: str | None) -> Definition:
    definition = definition_of("", clean_file(text))
    return definition if title is None else definition._replace(title=title)


def add_file(book: Book, text: str, title: str | None = None) -> Definition:
    """`title` stands in for the file's own."""
    return _add(book, _from_file(text, title), {})


def replace_file(book: Book, name: str, text: str, title: str | None = None) -> Definition:
    """A game from the shelf becomes the group's own, under the same key."""
    definition = _from_file(text, title)

    def record() -> OwnGameRecord:
        game = find_game(name, book.definitions())
        if game.definition is None:
            raise _ships_with_us(game)
        before = book.own_games.get(game.key) or OwnGameRecord(game.definition)
        if not game.on_shelf and title is None and definition.file == file_of(book, name)[1]:
            return before
        checked = _checked_title(book, definition.title, game.key)
        changed = definition._replace(key=game.key, title=checked)
        # What the file says takes the place of a page or link that was given apart.
        described = own_game(changed)
        page = "" if page_text(described) else before.page
        return OwnGameRecord(changed, page, "" if described.url else before.url)

    record()
    with book.locked():
        changed = record()
        book.own_games.put(changed)
    return changed.definition


def file_of(book: Book, name: str, *, from_shelf: bool = False) -> tuple[Game[Any], str]:
    """A game and its whole file. `from_shelf` finds the shelf's even where the group has its own."""
    if from_shelf:
        names = [(each, game) for game in shelf_games() for each in (game.key, game.title)]
        game = find(name, names, "game")
    else:
        game = find_game(name, book.definitions())
    if game.definition is None:
        raise Invalid(
            "game.built-in",
            f"{game.title} is built in, and has no game file.",
            remedies=[run_command("For its rules", "rules", game.key)],
        )
    if game.on_shelf:
        return game, with_card(file_for(game.definition), page_text(game))
    if _way_to_win(game.definition) is None:
        file = clean_file(file_for(game.definition))
        is_renamed = definition_of("", file).title != game.title
        return game, with_title(file, game.title) if is_renamed else file
    record = _find(book, game.key)
    return game, with_card(file_for(game.definition), record.page, record.url)


def _way_to_win(definition: Definition) -> str | None:
    """How a game that was described by its settings is won. None if somebody wrote its file."""
    if definition.file is None:
        return "lowest" if definition.lowest_wins else "highest"
    files = {file_without_scores(definition.title, wins): wins for wins in UNCOUNTED}
    return files.get(definition.file)


def _with_settings(
    definition: Definition, title: str, settings: Mapping[str, str | None]
) -> Definition:
    """The settings are `wins`, `round_total` and `target`, as typed. None leaves one as it is."""
    wins = settings.get("wins") or _way_to_win(definition)
    if wins not in WAYS_TO_WIN:
        fix = f"Choose {listing(WAYS_TO_WIN, 'or')}."
        raise Invalid("game.wins", "Say who wins this game.", fix=fix)
    numbers = {
        name: None if fold(text) in ("", NONE) else write_number(read_number(text.strip()))
        for name in ("round_total", "target")
        if (text := settings.get(name)) is not None
    }
    if wins not in UNCOUNTED:
        return definition._replace(title=title, lowest_wins=wins == "lowest", file=None, **numbers)
    if any(numbers.values()):
        message = "A game without scores has no target or round total."
        raise Invalid("game.wins", message, fix="Leave it out, or let the highest or lowest win.")
    return Definition(definition.key, title, file=file_without_scores(title, wins))


def _add(book: Book, definition: Definition, card: Mapping[str, Any]) -> Definition:
    _checked_title(book, definition.title)
    with book.locked():
        title = _checked_title(book, definition.title)
        key = key_for(title, {each.key for each in book.definitions()})
        definition = definition._replace(key=key, title=title)
        book.own_games.put(OwnGameRecord(definition, **card))
    return definition


def _described(title: str, settings: Mapping[str, str | None]) -> Definition:
    return _with_settings(Definition("", ""), clean_name(title, limits.GAME_NAME), settings)


def add(
    book: Book, title: str, settings: Mapping[str, str | None], card: Mapping[str, Any]
) -> Definition:
    return _add(book, _described(title, settings), card)


def define(book: Book, name: str, wins: str, target: str | None = None) -> Game[Any]:
    """Adds a game on the spot. The same answers again give the same game.

    The shelf's game of that name is not hidden, as whoever asks may not know that it is there.
    """
    wanted = _described(name, {"wins": wins, "target": None if wins in UNCOUNTED else target})
    for known in book.definitions():
        if known._replace(key="") == wanted:
            return own_game(known)
    for game in shelf_games(book.definitions()):
        if fold(wanted.title) in (game.key, fold(game.title)):
            message = f"{game.title} is already here, with its own scoring."
            raise Invalid(
                "game.taken", message, fix="Choose it from the list, or use another name."
            )
    return own_game(_add(book, wanted, {}))


def change(
    book: Book,
    name: str,
    title: str | None,
    settings: Mapping[str, str | None],
    card: Mapping[str, Any],
) -> Definition:
    _find(book, name)
    with book.locked():
        record = _find(book, name)
        before = record.definition
        title = _checked_title(book, before.title if title is None else title, before.key)
        if _way_to_win(before):
            definition = _with_settings(before, title, settings)
        elif card or any(text is not None for text in settings.values()):
            raise Invalid(
                "game.has-file",
                f"{before.title} comes from a game file, so that is changed in the file.",
                remedies=[run_command("To get the file", "games show", before.key)],
            )
        else:
            definition = before._replace(title=title)
        book.own_games.put(record._replace(definition=definition, imported=None, **card))
    return definition


def remove(book: Book, name: str) -> Definition:
    definition = _find(book, name).definition
    with book.locked():
        book.own_games.remove(definition.key)
    return definition
