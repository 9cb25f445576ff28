"""Tables and who sits at them, and a knockout's bracket."""

from collections.abc import Sequence

from rich.text import Text
from rich.tree import Tree

from companion.book.records.session import SHOWN_ID_LENGTH
from companion.core.columns import Column
from companion.core.phrases import listing
from companion.core.standings import Standing
from companion.core.table import Sides
from companion.events.knockout import Place, Stage
from companion.scoring.event_rounds import EventRound, EventTable
from companion.terminal.output import Line, say
from companion.terminal.tables import print_table


def seats_in_words(sides: Sides) -> str:
    names = ["+".join(side) for side in sides]
    return (" v " if len(names) == 2 or "+" in "".join(names) else ", ").join(names)


def _with_score(table: EventTable, side: Standing) -> str:
    return f"{'+'.join(side.players)} {table.score_of(side)}".rstrip()


def _scores(table: EventTable) -> str:
    """Best first, once anything is scored."""
    standings = table.result.standings
    if not (table.counts or any(side.score for side in standings)):
        return seats_in_words(tuple(side.players for side in standings))
    return ", ".join(_with_score(table, side) for side in table.result.by_place)


def print_tables(ids: Sequence[str], players: Sequence[str], remarks: Sequence[str] = ()) -> None:
    print_table(
        Column("Table", range(1, len(players) + 1), is_number=True),
        Column("Id", [each[:SHOWN_ID_LENGTH] for each in ids]),
        Column("Players", players, wraps=True),
        Column("", remarks),
    )


def print_round(played: EventRound, *, with_remarks: bool = True) -> None:
    tables = played.tables
    remarks = [table.remark for table in tables if with_remarks]
    say(Line(played.title, "strong"))
    print_tables([table.id for table in tables], list(map(_scores, tables)), remarks)
    say(*filter(None, [played.resting_line]))


def _place(title: str, place: Place) -> Text:
    if table := place.table:
        where = (f"{title}, table {table.number} ({table.short_id}): ", "quiet")
        if not table.winner:
            return Text.assemble(
                where, _scores(table), (f" ({table.remark or 'drawn'})", "warning")
            )
        winner, *beaten = sorted(table.result.by_place, key=lambda side: not side.winner)
        others = listing(_with_score(table, side) for side in beaten)
        how = (
            " after a play-off"
            if winner.score is not None and winner.score == beaten[0].score
            else ""
        )
        return Text.assemble(where, (_with_score(table, winner), "good"), f" beat {others}{how}")
    is_bye = len(place.entrants) == 1 and not place.awaited
    sides = tuple((name,) for name in (*place.entrants, *"?" * place.awaited))
    return Text.assemble(
        (f"{title}{', bye' if is_bye else ''}: ", "quiet"), seats_in_words(sides) or "nobody"
    )


def _branch(title: str, place: Place) -> Text:
    moved = f" ({listing(place.moved)} moved here)" if place.moved else ""
    return _place(title, place).append(moved, "quiet")


def print_bracket(stages: Sequence[Stage]) -> None:
    """As a tree with the final at its root. It grows down the screen, so no name is cut to fit."""
    *earlier, final = stages
    root = Tree(_place(final.title, final.places[0]), guide_style="quiet")
    branches = [root]
    for title, places in reversed(earlier):
        branches = [
            branches[index * len(branches) // len(places)].add(_branch(title, place))
            for index, place in enumerate(places)
        ]
    say(root)
