"""From the rows of a spreadsheet to sessions, in each of the three layouts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from companion.core.names import clean_name, fold
from companion.core.numbers import Number
from companion.core.phrases import listing, shortened
from companion.core.problems import Invalid, Refusal
from companion.core.session import is_id
from companion.exchange.cells import DRAW, NO, YES, is_blank
from companion.exchange.columns import plan_for
from companion.exchange.dates import read_date, settle_order
from companion.exchange.draft import Draft, Finish, Options, Reading
from companion.exchange.grid import Row
from companion.exchange.headings import player_in
from companion.exchange.plan import Plan
from companion.exchange.scores import read_score

_TEAM_MARK = re.compile(r"\s*[/+&]\s*")
_NAME_MARK = re.compile(r"\s*(?:[/+&,;]| and )\s*", re.I)


def _team_in(cell: str) -> tuple[str, ...]:
    if re.search(r"=|\([-0-9.,]+\)$", cell):
        fix = "Give only a name, or a team as Ann/Cy. For scores or ties, use a column or a row for each player."
        raise Invalid("file.name", f'"{shortened(cell)}" is more than a name.', fix=fix)
    return tuple(map(clean_name, _TEAM_MARK.split(cell)))


def _score_in(plan: Plan, row: Row, column: int | None) -> Number | None:
    cell = row.cell(column)
    return None if is_blank(cell) else read_score(cell, plan.decimal_mark)


def _place_in(cell: str) -> int | None:
    if not cell:
        return None
    if place := re.fullmatch(r"[t=#]?([1-9][0-9]?)(?:st|nd|rd|th|[.,]0*|=)?", cell.casefold()):
        return int(place[1])
    raise Invalid(
        "file.place", f'"{shortened(cell)}" is not a place.', fix="Write 1, 2, 3 and so on."
    )


def _with_winners(finishes: list[Finish], cells: Sequence[str]) -> list[Finish]:
    """The winners that a winner column names outrank any score or place."""
    said = [cell for cell in cells if cell]
    if not said:
        return finishes
    seated = {fold(name) for finish in finishes for name in finish.players}
    names = [
        name
        for cell in said
        for name in ([cell] if fold(cell) in seated else _NAME_MARK.split(cell))
    ]
    named = set(map(fold, names))
    if named <= set(DRAW) - seated:
        return [finish._replace(winner=False, place=1) for finish in finishes]
    if strangers := [name for name in names if fold(name) not in seated]:
        players = listing(name for finish in finishes for name in finish.players)
        message = f'The winner "{shortened(strangers[0])}" is not among the players: {players}.'
        raise Invalid(
            "file.winner", message, fix="Correct the name, or leave the column out with --ignore."
        )
    return [
        finish._replace(winner=bool(named & set(map(fold, finish.players)))) for finish in finishes
    ]


def _from_columns(plan: Plan, row: Row) -> list[Finish]:
    finishes = [
        Finish(_team_in(player_in(plan.heading(column))), _score_in(plan, row, column))
        for column in plan.players
        if not is_blank(row.cell(column))
    ]
    return _with_winners(finishes, [plan.get(row, "winner")])


def _from_order(plan: Plan, row: Row) -> list[Finish]:
    seats = [seat for seat, column in enumerate(plan.players) if not is_blank(row.cell(column))]
    if seats and row.cell(plan.players[seats[-1]]).startswith(("(", "[")):
        seats.pop()  # a remark right after the last finisher
    in_order = not plan.seat_scores and "winner" not in plan.roles
    finishes = [
        Finish(
            _team_in(row.cell(plan.players[seat])),
            score=_score_in(plan, row, plan.seat_scores[seat]) if plan.seat_scores else None,
            place=place if in_order else None,
        )
        for place, seat in enumerate(seats, start=1)
    ]
    return _with_winners(finishes, [plan.get(row, "winner")])


def _from_rows(plan: Plan, rows: Sequence[Row], draft: Draft) -> list[Finish]:
    flags = [fold(plan.get(row, "winner")) for row in rows]
    seated = {fold(plan.get(row, "player")) for row in rows}
    is_flag = any(flags) and set(flags) <= {"", *YES, *NO, *DRAW} - seated
    teams: dict[object, list[Finish]] = defaultdict(list)
    for row, flag in zip(rows, flags, strict=True):
        try:
            name = clean_name(plan.get(row, "player"))
            score, place = (
                _score_in(plan, row, plan.roles.get("score")),
                _place_in(plan.get(row, "place")),
            )
        except Refusal as refusal:
            draft.add_problems(refusal.problems, f"{draft.where.rpartition(' ')[0]} {row.number}")
            continue
        if fold(plan.get(row, "guest")) in YES:
            draft.guests += (name,)
        finish = Finish((name,), score, place, flag in YES if is_flag else None)
        teams[fold(plan.get(row, "team")) or len(teams)].append(finish)
    finishes = list(map(_as_one_side, teams.values()))
    if (is_flag and not set(flags) <= set(DRAW)) or draft.problems:
        return finishes
    return _with_winners(finishes, [plan.get(row, "winner") for row in rows])


def _as_one_side(members: list[Finish]) -> Finish:
    """Team-mates each carry the team's score, so it is taken once."""
    names = tuple(member.players[0] for member in members)
    scores = list(dict.fromkeys(member.score for member in members if member.score is not None))
    if len(scores) > 1:
        message = f"{listing(names)} are one team, with different scores: {listing(scores)}."
        raise Invalid(
            "file.team",
            message,
            fix="Give each the team's score, or leave the team column out with --ignore.",
        )
    places = [member.place for member in members if member.place]
    won = None if members[0].winner is None else any(member.winner for member in members)
    return Finish(names, scores[0] if scores else None, min(places, default=None), won)


def _filled_down(plan: Plan) -> list[Row]:
    """People write a date, game or id once and leave it blank below."""
    columns = [plan.roles[role] for role in ("date", "game", "id") if role in plan.roles]
    above: dict[int, str] = {}
    rows = []
    for row in plan.rows:
        above |= {column: row.cell(column) for column in columns if row.cell(column)}
        width = max([len(row.cells), *(column + 1 for column in columns)])
        rows.append(
            Row(row.number, tuple(above.get(column) or row.cell(column) for column in range(width)))
        )
    return rows


def _lists_players(plan: Plan) -> bool:
    """Whether one cell names everyone who played, beside another that names the winner."""
    has_only_winners = plan.layout == "rows" and not {"id", "score", "place"} & set(plan.roles)
    return has_only_winners and plan.share(plan.roles["player"], _NAME_MARK.search) > 0.5


def _row_for_each_player(plan: Plan, row: Row) -> list[Row]:
    column = plan.roles["player"]
    names = _NAME_MARK.split(row.cell(column))
    return [
        row._replace(cells=(*row.cells[:column], name, *row.cells[column + 1 :])) for name in names
    ]


def _grouped(plan: Plan, name: str) -> list[list[Row]]:
    """The rows of each session."""
    rows = _filled_down(plan)
    if _lists_players(plan):
        return [_row_for_each_player(plan, row) for row in rows]
    if plan.layout != "rows":
        return [
            [row] for row in rows if any(not is_blank(row.cell(column)) for column in plan.players)
        ]
    groups: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        day = re.split(r"[ T][0-9]{1,2}:", plan.get(row, "date"))[0]
        groups[fold(plan.get(row, "id")), day, fold(plan.get(row, "game"))].append(row)
    for group in groups.values() if "id" not in plan.roles else ():
        if len({fold(plan.get(row, "player")) for row in group}) < len(group):
            message = f"{name} has no game id, so the games from row {group[0].number} on cannot be told apart."
            raise Invalid(
                "file.no-id",
                message,
                fix="Add a column that numbers the games, or name it with --id-column.",
            )
    return list(groups.values())


def _drop_unlabelled_totals(plan: Plan) -> None:
    """A last row with no date, which is the sum of the rows above."""
    if plan.layout != "columns" or len(plan.rows) < 3 or "date" not in plan.roles:
        return
    *above, last = plan.rows
    with suppress(Invalid):
        if not plan.get(last, "date") and all(
            (_score_in(plan, last, column) or 0)
            == sum(_score_in(plan, row, column) or 0 for row in above)
            for column in plan.players
        ):
            plan.skipped.append(plan.rows.pop())


def _draft(plan: Plan, rows: Sequence[Row], name: str, order: str, game: str | None) -> Draft:
    first = rows[0]
    draft = Draft(f"{name} row {first.number}", plan.get(first, "game") or game or "")
    draft.note = " ".join(dict.fromkeys(filter(None, (plan.get(row, "note") for row in rows))))
    if "checks" in plan.roles and is_id(plan.get(first, "id")):
        draft.id, draft.is_settled = plan.get(first, "id"), True
    draft.friendly = fold(plan.get(first, "friendly")) in YES
    draft.abandoned = fold(plan.get(first, "status")) in ("abandoned", "live")
    try:
        draft.date = read_date(text, order) if (text := plan.get(first, "date")) else None
        if plan.layout == "rows":
            draft.finishes = _from_rows(plan, rows, draft)
        else:
            draft.finishes = (_from_columns if plan.layout == "columns" else _from_order)(
                plan, first
            )
        if not draft.problems and all(
            finish[1:] == (None, None, None) for finish in draft.finishes
        ):
            raise Invalid(
                "file.no-result", "There is no score, place or winner here.", fix="Add one."
            )
    except Refusal as refusal:
        draft.add_problems(refusal.problems)
    return draft


def _doubts(drafts: Sequence[Draft]) -> list[str]:
    scores = [[finish.score for finish in draft.finishes] for draft in drafts]
    are_places = all(each and set(each) == set(range(1, len(each) + 1)) for each in scores)
    return ["Its scores look like places. If 1 is the best, it needs --lowest-wins."] * are_places


def read_spreadsheet(rows: list[Row], name: str, options: Options) -> Reading:
    plan = plan_for(rows, name, options)
    _drop_unlabelled_totals(plan)
    order = settle_order(
        ((f"{name} row {row.number}", plan.get(row, "date")) for row in plan.rows), options.dates
    )
    if not options.game and "game" not in plan.roles:
        raise Invalid(
            "file.no-game",
            f"{name} does not say which game was played.",
            fix="Name it with --game, or its column with --game-column.",
        )
    drafts = [_draft(plan, group, name, order, options.game) for group in _grouped(plan, name)]
    return Reading(drafts, plan.in_words() + _doubts(drafts))
