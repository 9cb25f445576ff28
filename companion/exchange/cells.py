"""What kind of thing a cell holds."""

import re

from companion.exchange.dates import is_date
from companion.exchange.scores import is_number

BLANKS = ("", "-", "–", "—", "n/a", "na", "#n/a", "null", "none", "nan", "dnp", "absent")
YES = (
    "yes",
    "y",
    "true",
    "1",
    "x",
    "w",
    "win",
    "won",
    "winner",
    "✓",
    "✔",
    "ja",
    "si",
    "wahr",
    "vero",
)
NO = ("no", "n", "false", "0", "l", "loss", "lost", "lose", "loser", "nein", "falsch", "falso")
DRAW = ("draw", "tie", "tied", "d")

_LONGEST_NAME_IN_WORDS = 3
_ANNOTATED_SCORE = re.compile(r"[^\w\s]?-?[0-9]+(?:[.,][0-9]+)? ?(?:[^\w\s%]{1,3}|pts|\(.*\))?")


def is_blank(cell: str) -> bool:
    return cell.casefold() in BLANKS


def is_score(cell: str) -> bool:
    """Also `10*`, which will be refused by its row, and must not get its whole column left out."""
    return is_number(cell) or (_ANNOTATED_SCORE.fullmatch(cell) is not None and not is_date(cell))


def is_name(cell: str) -> bool:
    """As opposed to a figure, a flag or a remark."""
    if is_blank(cell) or is_score(cell) or is_date(cell) or cell.casefold() in ("true", "false"):
        return False
    words = max(len(part.split()) for part in re.split(r"[/+&,]| and ", cell))
    return words <= _LONGEST_NAME_IN_WORDS and cell[0] not in "([#" and cell[-1] not in "!?"
