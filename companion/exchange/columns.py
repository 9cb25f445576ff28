"""Working out what each column of a spreadsheet holds, and so its layout."""

import re

from companion.core.names import find, fold
from companion.core.problems import Invalid
from companion.exchange.cells import is_name, is_score
from companion.exchange.dates import is_date, is_serial_date
from companion.exchange.draft import Options
from companion.exchange.grid import Row
from companion.exchange.headings import OTHER, SEAT, SEAT_SCORE, is_seat_not_place, role_of
from companion.exchange.plan import LAYOUTS, Plan, letter, rows_of
from companion.exchange.scores import is_number

_GAME_NUMBER = re.compile(r"(?:game|match|round)? ?#?[0-9]+", re.I)
_RESULTS = {"score", "place", "winner"}
_ONLY_IN_ROWS = ("id", "player", "team", "score", "place", "guest")


def _find_column(plan: Plan, text: str, width: int) -> int:
    named = [(plan.heading(column), column) for column in range(width) if plan.heading(column)]
    hint = f"The columns are {', '.join(plan.label(column) for column in range(width))}."
    by_position = {
        name: column for column in range(width) for name in (letter(column), str(column + 1))
    }
    if text.upper() in by_position and all(fold(name) != fold(text) for name, _ in named):
        return by_position[text.upper()]
    return find(text, named, "column", hint=hint)


def _role(plan: Plan, column: int) -> str | None:
    """What its heading says, unless its content says otherwise."""
    role = role_of(plan.heading(column))
    if role == "game" and plan.share(column, _GAME_NUMBER.fullmatch) > 0.9:
        return "id"
    if (
        role in ("date", "player")
        and plan.share(column, lambda cell: is_number(cell) and len(cell) < 5) > 0.5
    ):
        return OTHER  # a count of days or of players
    if role == "date" and not plan.share(column, lambda cell: any(map(str.isdigit, cell))):
        return OTHER  # the weekday
    return role


def _assign_roles(plan: Plan, free: list[int]) -> None:
    """Takes from `free` each column whose heading or content says what it is."""
    for column in list(free):
        role = _role(plan, column)
        if role and role not in (SEAT, SEAT_SCORE):
            free.remove(column)
            if role == OTHER or plan.roles.setdefault(role, column) != column:
                plan.left_out.append(column)

    def is_dated(column: int) -> bool:
        return (
            plan.share(
                column, lambda cell: is_date(cell) or (not plan.header and is_serial_date(cell))
            )
            >= 0.5
        )

    def is_total(column: int) -> bool:
        return "player" in plan.roles and fold(plan.heading(column)) == "total"

    for role, fits in (("date", is_dated), ("score", is_total)):
        for column in filter(fits, [] if role in plan.roles else sorted(free + plan.left_out)):
            plan.roles[role] = column
            (free if column in free else plan.left_out).remove(column)
            break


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


def _holds_games(plan: Plan, names: list[int], typed_game: str | None) -> bool:
    """Whether the first column of names, in a file with no header, is really the games'."""
    if plan.header or "game" in plan.roles or len(names) < 3:
        return False
    first, *others = ({fold(value) for value in plan.values(column)} for column in names)
    return not any(first & other for other in others) and (
        typed_game is None or fold(typed_game) in first
    )


def _lay_out_in_order(
    plan: Plan, free: list[int], names: list[int], typed_game: str | None
) -> None:
    if _holds_games(plan, names, typed_game):
        plan.roles["game"] = names.pop(0)
        free.remove(plan.roles["game"])
    plan.players = names
    # Under `Winner, 2nd, 3rd` the winner is the first of the finishers.
    winner_is_listed = any(
        fold(plan.get(row, "winner")) == fold(row.cell(column)) != ""
        for row in plan.rows
        for column in names
    )
    if "winner" in plan.roles and not (
        winner_is_listed or is_seat_not_place(plan.heading(names[0]))
    ):
        plan.players.insert(0, plan.roles.pop("winner"))
    scores = [column for column in free if role_of(plan.heading(column)) == SEAT_SCORE]
    plan.seat_scores = scores if len(scores) == len(plan.players) else []
    plan.layout = "order" if len(plan.players) > 1 else ""


def _choose_layout(plan: Plan, free: list[int], options: Options) -> None:
    scored = [
        column for column in free if plan.heading(column) and plan.share(column, is_score) >= 0.3
    ]
    names = _name_columns(plan, free)
    has_seats = any(
        role_of(plan.heading(column)) == SEAT and column not in scored for column in names
    )
    is_unheaded = all(is_number(plan.heading(column) or "0") for column in names)
    if options.layout:
        layout = options.layout
    elif "player" in plan.roles and not has_seats:
        layout = "rows"
    elif has_seats or (is_unheaded and not scored):
        layout = "order"
    else:
        layout = "columns"
    if layout == "rows" and "player" in plan.roles and _RESULTS & set(plan.roles):
        plan.layout = layout
    elif layout == "columns" and scored:
        plan.layout, plan.players = layout, scored
    elif layout == "order" and names:
        _lay_out_in_order(plan, free, names, options.game)


def plan_for(rows: list[Row], name: str, options: Options) -> Plan:
    plan = rows_of(rows, name)
    width = max(len(row.cells) for row in [*plan.rows, plan.header or rows[0]])
    plan.roles = {role: _find_column(plan, text, width) for role, text in options.columns.items()}
    ignored = [_find_column(plan, text, width) for text in options.ignored]
    used = [column for column in range(width) if plan.heading(column) or plan.values(column)]
    free = [column for column in used if column not in (*plan.roles.values(), *ignored)]
    _assign_roles(plan, free)
    _choose_layout(plan, free, options)
    if not (plan.layout and plan.rows):
        raise Invalid(
            "file.layout",
            f"{name} has no results in a layout that can be read: {', or '.join(LAYOUTS.values())}.",
            fix="Name its columns with --player-column, --score-column and the like, or use --layout. "
            "A score sheet needs game: and players: lines.",
        )
    unused_roles = () if plan.layout == "rows" else _ONLY_IN_ROWS
    plan.left_out += ignored + [plan.roles.pop(role) for role in unused_roles if role in plan.roles]
    plan.left_out += [column for column in free if column not in plan.players + plan.seat_scores]
    return plan
