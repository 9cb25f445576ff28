"""Working out a spreadsheet's layout: its header, its rows of results, and what each column holds."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from companion.core.names import find, fold
from companion.core.problems import Invalid
from companion.exchange.dates import is_date, is_serial_date
from companion.exchange.draft import Options
from companion.exchange.grid import Row
from companion.exchange.headings import OTHER, SEAT, SEAT_SCORE, role_of
from companion.exchange.scores import decimal_mark, is_number

LAYOUTS = {
    "columns": "a column for each player",
    "rows": "a row for each player",
    "order": "names in finishing order",
}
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

_TOTALS = re.compile(
    r"(?:grand |sub)?(?:totals?|totale|sum|summe|gesamt|average|avg|mean|wins)(?: [a-z ]+)?:?"
)
_LONGEST_NAME_IN_WORDS = 3


def is_blank(cell: str) -> bool:
    return cell.casefold() in BLANKS


def is_name(cell: str) -> bool:
    """As opposed to a figure, a flag or a remark."""
    if is_blank(cell) or is_number(cell) or is_date(cell) or cell.casefold() in ("true", "false"):
        return False
    words = max(len(part.split()) for part in re.split(r"[/+&,]| and ", cell))
    return words <= _LONGEST_NAME_IN_WORDS and cell[0] not in "([*#" and cell[-1] not in "!?"


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@dataclass
class Plan:
    header: Row | None
    rows: list[Row]
    layout: str = ""
    roles: dict[str, int] = field(default_factory=dict)
    players: list[int] = field(default_factory=list)  # columns of scores, or of names
    seat_scores: list[int] = field(default_factory=list)
    left_out: list[int] = field(default_factory=list)
    skipped: list[Row] = field(default_factory=list)
    decimal_mark: str | None = None

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

    def label(self, column: int) -> str:
        return self.heading(column) or f"column {letter(column)}"

    def get(self, row: Row, role: str) -> str:
        cell = row.cell(self.roles.get(role))
        return "" if is_blank(cell) else cell

    def share(self, column: int, test: Callable[[str], bool]) -> float:
        """How much of what a column holds passes a test."""
        cells = Counter(row.cell(column) for row in self.rows)
        filled = {cell: count for cell, count in cells.items() if not is_blank(cell)}
        return sum(count for cell, count in filled.items() if test(cell)) / max(
            sum(filled.values()), 1
        )


def _header_strength(row: Row, below: Sequence[Row]) -> int:
    """How many of a row's cells read as headings: known words, or words above numbers."""
    if row.filled[0].startswith("# ") or any(map(is_date, row.filled)):
        return 0
    if [cell.rstrip(".") for cell in row.filled[-2:]] == [
        str(len(row.filled) - 2),
        str(len(row.filled) - 1),
    ]:
        return len(row.filled) if role_of(row.filled[0]) else 0  # Date, 1, 2, 3
    if any(map(is_number, row.filled)):
        return 0
    return sum(
        bool(role_of(cell)) + any(is_number(lower.cell(column)) for lower in below)
        for column, cell in enumerate(row.cells)
        if cell
    )


def _split_header(rows: list[Row]) -> Plan:
    top = range(min(len(rows), 25))
    strengths = [
        _header_strength(rows[at], rows[at + 1 : at + 9]) * (len(rows[at].filled) > 1) for at in top
    ]
    first_dated = next(
        (at for at in top if len(rows[at].filled) > 2 and any(map(is_date, rows[at].filled))), None
    )
    best = max(top[:first_dated], key=strengths.__getitem__, default=None)
    if best is not None and strengths[best] >= 2:
        return Plan(rows[best], rows[best + 1 :], skipped=rows[:best])
    first = (
        first_dated
        if first_dated is not None
        else next((at for at in top if len(rows[at].filled) > 1), 0)
    )
    # Dates may begin some way down, so only a row that is too short to be a result is taken for a title.
    while first and sum(map(is_name, rows[first - 1].cells[1:])) > 1:
        first -= 1
    return Plan(None, rows[first:], skipped=rows[:first])


def _is_furniture(row: Row, header: Row | None) -> bool:
    """A totals row, a repeated header, or a remark on a line of its own."""
    if _TOTALS.fullmatch(fold(row.filled[0])) or (header and row.cells == header.cells):
        return True
    return len(row.filled) == 1 and not (is_number(row.filled[0]) or is_date(row.filled[0]))


def _find_column(plan: Plan, text: str, width: int) -> int:
    named = [(plan.heading(column), column) for column in range(width) if plan.heading(column)]
    hint = f"The columns are {', '.join(plan.label(column) for column in range(width))}."
    by_position = {
        name: column for column in range(width) for name in (letter(column), str(column + 1))
    }
    if text.upper() in by_position and all(fold(name) != fold(text) for name, _ in named):
        return by_position[text.upper()]
    return find(text, named, "column", hint=hint)


def _assign_roles(plan: Plan, free: list[int]) -> None:
    """Takes from `free` each column whose heading or content says what it is."""
    for column in list(free):
        role = role_of(plan.heading(column))
        if role == "game" and plan.share(column, is_number) > 0.9:
            role = "id"
        elif (
            role in ("date", "player")
            and plan.share(column, lambda cell: is_number(cell) and len(cell) < 5) > 0.5
        ):
            role = OTHER  # a count of days or of players
        elif role == "date" and not plan.share(column, lambda cell: any(map(str.isdigit, cell))):
            role = OTHER  # the weekday
        if role and role not in (SEAT, SEAT_SCORE):
            free.remove(column)
            if role == OTHER or plan.roles.setdefault(role, column) != column:
                plan.left_out.append(column)
    looks_dated = is_date if plan.header else lambda cell: is_date(cell) or is_serial_date(cell)
    dated = [
        column for column in sorted(free + plan.left_out) if plan.share(column, looks_dated) >= 0.5
    ]
    if dated and "date" not in plan.roles:
        plan.roles["date"] = dated[0]
        (free if dated[0] in free else plan.left_out).remove(dated[0])


def _name_columns(plan: Plan, free: list[int]) -> list[int]:
    if seats := [column for column in free if role_of(plan.heading(column)) == SEAT]:
        return seats
    run: list[int] = []
    for column in free:
        # Finishers fill a row from the left, so a column with gaps before it holds notes.
        rows = [row for row in plan.rows if row.cell(column)]
        follows = not run or sum(bool(row.cell(run[-1])) for row in rows) > len(rows) / 2
        if follows and plan.share(column, is_name) > 0.5:
            run.append(column)
        elif run:
            break
    return run


def _choose_layout(plan: Plan, free: list[int], chosen: str | None) -> None:
    scored = [
        column for column in free if plan.heading(column) and plan.share(column, is_number) >= 0.5
    ]
    names = _name_columns(plan, free)
    has_seats = any(
        role_of(plan.heading(column)) == SEAT and column not in scored for column in names
    )
    has_results = bool({"score", "place", "winner"} & set(plan.roles))
    if chosen == "rows" or (not chosen and "player" in plan.roles and has_results):
        plan.layout = "rows" if "player" in plan.roles else ""
    elif chosen == "columns" or (not chosen and scored and not has_seats):
        plan.layout, plan.players = "columns" if scored else "", scored
    elif names and (
        chosen or has_seats or not plan.header or all(map(is_number, map(plan.heading, names)))
    ):
        plan.layout, plan.players = "order", names
        plan.seat_scores = [
            column for column in free if role_of(plan.heading(column)) == SEAT_SCORE
        ]
        # Under `Winner, 2nd, 3rd` the winner is the first of the finishers.
        if (
            "winner" in plan.roles
            and all(
                fold(plan.get(row, "winner")) not in map(fold, map(row.cell, names))
                for row in plan.rows
            )
            and not fold(plan.heading(names[0])).startswith(("p", "name", "team"))
        ):
            plan.players.insert(0, plan.roles.pop("winner"))
        if len(plan.seat_scores) != len(plan.players):
            plan.seat_scores = []


def plan_for(rows: list[Row], name: str, options: Options) -> Plan:
    if not rows:
        raise Invalid("file.empty", f"{name} is empty.", fix="Check that it is the right file.")
    plan = _split_header(rows)
    plan.skipped += [row for row in plan.rows if _is_furniture(row, plan.header)]
    plan.rows = [row for row in plan.rows if not _is_furniture(row, plan.header)]
    width = max(len(row.cells) for row in [*plan.rows, plan.header or rows[0]])
    plan.roles = {role: _find_column(plan, text, width) for role, text in options.columns.items()}
    plan.left_out = [_find_column(plan, text, width) for text in options.ignored]
    used = [column for column in range(width) if plan.heading(column) or plan.share(column, bool)]
    free = [column for column in used if column not in (*plan.roles.values(), *plan.left_out)]
    plan.decimal_mark = decimal_mark({cell for row in plan.rows for cell in row.cells})
    _assign_roles(plan, free)
    _choose_layout(plan, free, options.layout)
    if not (plan.layout and plan.rows):
        raise Invalid(
            "file.layout",
            f"{name} has no results in a layout that can be read: {', or '.join(LAYOUTS.values())}.",
            fix="Name its columns with --player-column, --score-column and the like, or use --layout. "
            "A score sheet needs game: and players: lines.",
        )
    unused_roles = (
        () if plan.layout == "rows" else ("id", "player", "team", "score", "place", "guest")
    )
    plan.left_out += [plan.roles.pop(role) for role in unused_roles if role in plan.roles]
    plan.left_out += [column for column in free if column not in plan.players + plan.seat_scores]
    return plan
