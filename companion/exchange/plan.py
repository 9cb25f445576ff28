"""How a spreadsheet is to be read, beginning with which rows are its header and its results."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from companion.core.names import fold
from companion.core.phrases import listing, shortened
from companion.core.problems import Invalid
from companion.exchange.cells import is_blank, is_name
from companion.exchange.dates import is_date
from companion.exchange.grid import Row
from companion.exchange.headings import role_of
from companion.exchange.scores import decimal_mark, is_number

LAYOUTS = {
    "columns": "a column for each player",
    "rows": "a row for each player",
    "order": "names in finishing order",
}

_TOTALS = re.compile(
    r"(?:\w+ |sub)?(?:totals?|totale|sum|summe|gesamt|average|avg|mean|wins)(?: [a-z]+)*:?"
)
_HEADING_WEIGHTS = {None: 0, "date": 2, "winner": 2}
_MOST_TITLE_ROWS = 25


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@dataclass
class Plan:
    header: Row | None
    rows: list[Row]
    skipped: list[Row]
    layout: str = ""
    roles: dict[str, int] = field(default_factory=dict)
    players: list[int] = field(default_factory=list)  # columns of scores, or of names
    seat_scores: list[int] = field(default_factory=list)
    left_out: list[int] = field(default_factory=list)
    decimal_mark: str | None = None

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

    def label(self, column: int) -> str:
        return self.heading(column) or f"column {letter(column)}"

    def get(self, row: Row, role: str) -> str:
        cell = row.cell(self.roles.get(role))
        return "" if is_blank(cell) else cell

    def values(self, column: int) -> Counter[str]:
        return Counter(cell for row in self.rows if not is_blank(cell := row.cell(column)))

    def share(self, column: int, test: Callable[[str], object]) -> float:
        """How much of what a column holds passes a test."""
        values = self.values(column)
        return sum(count for cell, count in values.items() if test(cell)) / max(values.total(), 1)

    def in_words(self) -> list[str]:
        parts = [f"{role} from {self.label(column)}" for role, column in self.roles.items()]
        if self.players:
            parts.append(
                f"players from {listing(map(self.label, self.players)).replace(' column ', ' ')}"
            )
        how = [f"{LAYOUTS[self.layout]}: {'; '.join(parts)}."]
        if self.left_out:
            how.append(f"Columns left out: {listing(map(self.label, sorted(self.left_out)))}.")
        if self.skipped:
            numbers = shortened(listing(row.number for row in self.skipped), 120)
            how.append(f"Rows left out, as titles, remarks or totals: {numbers}.")
        if "date" not in self.roles:
            how.append("It has no dates, so its sessions are dated today.")
        return how


def _header_strength(row: Row, below: Sequence[Row]) -> int:
    """How many of a row's cells read as headings: known words, or words above numbers."""
    cells = row.filled
    if len(cells) < 2 or cells[0].startswith("# ") or any(map(is_date, cells)):
        return 0
    if role_of(cells[0]) and [cell.rstrip(".") for cell in cells[-2:]] == [
        str(len(cells) - 2),
        str(len(cells) - 1),
    ]:
        return len(cells)  # Date, 1, 2, 3
    if any(map(is_number, cells)):
        return 0
    return sum(
        _HEADING_WEIGHTS.get(role_of(cell), 1)
        + any(is_number(lower.cell(column)) for lower in below)
        for column, cell in enumerate(row.cells)
        if cell
    )


def _split_at_header(rows: list[Row]) -> Plan:
    top = rows[:_MOST_TITLE_ROWS]
    dated = [
        at for at, row in enumerate(top) if len(row.filled) > 2 and any(map(is_date, row.filled))
    ]
    strengths = [_header_strength(row, rows[at + 1 : at + 9]) for at, row in enumerate(top)][
        : min(dated, default=None)
    ]
    if max(strengths, default=0) >= 2:
        best = strengths.index(max(strengths))
        return Plan(rows[best], rows[best + 1 :], rows[:best])
    first = min(dated or [at for at, row in enumerate(top) if len(row.filled) > 1], default=0)
    # Dates may begin some way down, so only a row that is too short to be a result is taken for a title.
    while first and sum(map(is_name, rows[first - 1].cells[1:])) > 1:
        first -= 1
    return Plan(None, rows[first:], rows[:first])


def _is_furniture(row: Row, header: Row | None) -> bool:
    """A totals row, a repeated header, or a remark on a line of its own."""
    first = row.filled[0]
    if _TOTALS.fullmatch(fold(first[:80])) or (header and row.cells == header.cells):
        return True
    return len(row.filled) == 1 and not (is_number(first) or is_date(first))


def rows_of(rows: list[Row], name: str) -> Plan:
    if not rows:
        raise Invalid("file.empty", f"{name} is empty.", fix="Check that it is the right file.")
    plan = _split_at_header(rows)
    below, plan.rows = plan.rows, []
    for row in below:
        (plan.skipped if _is_furniture(row, plan.header) else plan.rows).append(row)
    for row in plan.rows if plan.header and role_of(plan.heading(0)) else ():
        if row.cell(0) == plan.heading(0) and not any(map(is_number, row.filled)):
            message = f"{name} row {row.number} begins another table, with other columns."
            raise Invalid(
                "file.second-table",
                message,
                fix="Put each table in a file or worksheet of its own.",
            )
    plan.decimal_mark = decimal_mark({cell for row in plan.rows for cell in row.cells})
    return plan
