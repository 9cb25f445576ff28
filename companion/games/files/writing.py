"""A game as a whole file, ready to play, edit or pass on."""

import json
import re
from decimal import Decimal

from companion.core.game import Definition
from companion.core.names import printable
from companion.core.numbers import write_number
from companion.games.files.arithmetic import DECIMALS

WAYS_TO_WIN = {
    "highest": "The highest score",
    "lowest": "The lowest score",
    "named": "Just a winner, with no scores",
    "together": "Everyone together, against the game",
}
UNCOUNTED = ("named", "together")

_FIRST_HEADING = re.compile(r"^\[|\Z", re.M)


def clean_file(text: str) -> str:
    """The one form in which a file is kept, whatever editor saved it."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # as in a file copied from a web page
    lines = re.split(r"\r\n?|\n", text.strip())
    return "".join(printable(line.expandtabs(4)).rstrip() + "\n" for line in lines)


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # a JSON string is also a TOML one


def with_card(file: str, page: str, url: str = "") -> str:
    """A file of ours, with a link and rules added to the keys above its first heading."""
    lines = f"url = {_string(url)}\n" if url else ""
    if page:
        page = clean_file(page)
        lines += "rules = " + (_string(page) if "'''" in page else f"'''\n{page}'''") + "\n\n"
    return _FIRST_HEADING.sub(lambda heading: lines + heading[0], file, count=1)


def with_title(file: str, title: str) -> str:
    return re.sub(r"(?m)^ *title *=.*", lambda line: f"title = {_string(title)}", file, count=1)


def file_without_scores(title: str, wins: str) -> str:
    return f'title = {_string(title)}\nwins = "{wins}"\n'


def file_for(definition: Definition, *, title: str | None = None) -> str:
    """A definition's own file, or else the one that its settings stand for."""
    if definition.file is not None:
        return definition.file
    wins = "lowest" if definition.lowest_wins else "highest"
    total, target = (
        number and write_number(round(Decimal(number), DECIMALS))
        for number in (definition.round_total, definition.target)
    )
    summary, ending = f"The {wins} score wins.", []
    if total:
        summary += f" The scores of each round make {total}."
    if target:
        summary += f" Play ends when someone reaches {target}."
        reaches = ">=" if Decimal(target) > 0 else "<="
        ending = [f'ends = "total {reaches} {target}"', f'hint = "Play ends at {target}."']
    lines = [
        f"title = {_string(title or definition.title)}",
        f'summary = "{summary}"',
        f'wins = "{wins}"',
        "dealer = false",
        'score = "round"',
        *ending,
        "",
        "[box.round]",
        'ask = "What did everyone score this round?"',
        'min = "none"',
        "decimals = true",
        "default = 0",
        *([f"total = {total}"] if total else []),
    ]
    return "\n".join(lines) + "\n"
