"""Rich tables that give up their least needed columns on a narrow terminal."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import typer

from companion.cli.output import terminal_width, width_of
from companion.core.names import printable

_GAP = 2
_NARROWEST_WRAP = 14


class Column(NamedTuple):
    heading: str
    cells: Sequence[object]
    is_number: bool = False
    spare: int = 0  # columns with the highest are dropped first; 0 always stays
    wraps: bool = False

    @property
    def least_width(self) -> int:
        width = max(width_of(str(cell)) for cell in (*self.heading.split("\n"), *self.cells))
        return min(width, _NARROWEST_WRAP) if self.wraps else width


def print_table(*columns: Column) -> None:
    """Columns with nothing in them are left out."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    shown = [column for column in columns if any(cell != "" for cell in column.cells)]

    def is_too_wide() -> bool:
        return sum(each.least_width + _GAP for each in shown) - _GAP > terminal_width()

    for column in sorted(shown, key=lambda column: -column.spare):
        if column.spare and is_too_wide():
            shown.remove(column)
    if is_too_wide():
        shown = [column._replace(heading=column.heading.replace(" ", "\n")) for column in shown]
    table = Table(box=None, pad_edge=False, header_style="dim")
    for column in shown:
        justify: Literal["left", "right"] = "right" if column.is_number else "left"
        table.add_column(
            Text(column.heading), justify=justify, no_wrap=not column.wraps, overflow="fold"
        )
    for row in zip(*(column.cells for column in shown), strict=True):
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    console = Console(width=terminal_width())
    with console.capture() as captured:
        console.print(table)
    typer.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))
