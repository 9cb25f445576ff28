"""Rules pages and set-ups with the group's own rules and notes worked in."""

from typing import Any

from companion.book import Book
from companion.core.game import Game
from companion.core.problems import Problem, Refusal
from companion.core.seating import stand_in_table, table_problems
from companion.rulebook.pages import Page, page_for

BASE_URL = "base-url"


def page_of(book: Book, game: Game[Any]) -> Page:
    return page_for(
        game, book.houses.get(game.key), book.own_games.get(game.key) if game.definition else None
    )


def saved_base_url(book: Book) -> str:
    setting = book.settings.get(BASE_URL)
    return setting[1] if setting else ""


def setup_for(book: Book, game: Game[Any], players: int) -> tuple[list[str], list[Problem]]:
    table = stand_in_table(game, players, book.house(game.key).rules)
    problems = table_problems(game, table)
    if any(problem.stops for problem in problems):
        raise Refusal(*problems)
    return game.setup(table) or ["No set-up is published for this game."], problems
