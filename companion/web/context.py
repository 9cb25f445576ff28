"""What a view needs of its request."""

from typing import Any

from flask import abort, current_app, g

from companion.book import Book
from companion.web.rendering import render


def book() -> Book:
    if "book" not in g:
        g.book = Book(current_app.config["BOOK"])
    opened: Book = g.book
    return opened


def link(path: str) -> str:
    """Keeps the visitor's secret, if they came with one."""
    is_secret = g.get("key") and not path.startswith("static/")
    return f"/t/{g.key}/{path}" if is_secret else f"/{path}"


def page(template: str, /, **values: Any) -> str:
    menu = {"Rules": "rules/"}
    if g.get("key"):
        menu = {"Table": "", "Rules": "rules/", "Standings": "leaderboard/", "Players": "players/"}
    return render(template, link, menu, can_score=g.get("can_score", False), **values)


def scorers_only() -> None:
    if not g.can_score:
        abort(403, "This link is for watching only.")
