"""Scores as spreadsheets format them. The decimal mark is settled for a whole file, never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from companion.core.numbers import Number, read_number, write_number
from companion.core.problems import Invalid
from companion.exchange.dates import is_date

_NUMBER_LIKE = re.compile(r"[-+−–(]? ?\d[-+−–\d.,'’ ]*(?:[eE][-+]?\d+)?\)?")
_EXPONENT = re.compile(r"-?[0-9]{1,12}(?:[.,][0-9]{1,15})?[eE][-+]?[0-9]{1,2}")
_GROUPED = re.compile(r"(-?[1-9][0-9]{0,2}([ ,.'’])[0-9]{3}(?:\2[0-9]{3})*)((?!\2)[.,][0-9]+)?")
_DECIMAL = re.compile(r"-?[0-9]+([.,])[0-9]+")


def is_number(cell: str) -> bool:
    """Whether it was meant as one, so that a bad score is reported and not taken for a remark."""
    return _NUMBER_LIKE.fullmatch(cell) is not None and not is_date(cell)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that a file's decimals use, where they show it beyond doubt."""
    marks = {
        found[1]
        for cell in cells
        if (found := _DECIMAL.fullmatch(cell)) and not _GROUPED.fullmatch(cell)
    }
    return marks.pop() if len(marks) == 1 else None


def read_score(cell: str, mark: str | None) -> Number:
    text = re.sub(r"\s*([-+])\s*", r"\1", unicodedata.normalize("NFKC", cell).replace("−", "-"))
    text = re.sub(r"^\((.*)\)$", r"-\1", text)
    if _EXPONENT.fullmatch(text):
        return read_number(write_number(Decimal(text.replace(",", "."))))
    if grouped := _GROUPED.fullmatch(text):
        whole, separator, decimals = grouped.groups("")
        is_doubtful = separator in ".," and whole.count(separator) == 1 and not decimals
        as_decimal, as_thousands = (
            whole.replace(",", ".") + "0",
            whole.replace(separator, "") + decimals,
        )
        if is_doubtful and mark is None:
            readings = f"{as_thousands} or {as_decimal}"
            raise Invalid(
                "number.ambiguous", f'"{cell}" could be {readings}.', fix=f"Write it as {readings}."
            )
        text = as_decimal if is_doubtful and separator == mark else as_thousands
    return read_number(text)


def write_score(score: float) -> str:
    """A fourth decimal shows that 1.234 is not a thousand and more."""
    return re.sub(r"(\.[0-9]{3})$", r"\g<1>0", write_number(score))
