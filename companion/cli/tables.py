"""Tables that give up their least needed columns on a narrow terminal."""

from collections.abc import Sequence
from typing import NamedTuple

import typer

from companion.cli.output import paint, terminal_width, width_of
from companion.core.names import printable

_GAP = 2
_NARROWEST_WRAP = 14


class Column(NamedTuple):
    heading: str
    cells: Sequence[object]
    is_number: bool = False
    spare: int = 0  # columns with the highest are dropped first; 0 always stays
    wraps: bool = False


class _Measured(NamedTuple):
    column: Column
    texts: list[str]  # the heading, then the cells
    width: int


def _measured(column: Column) -> _Measured:
    texts = [printable(str(cell)) for cell in (column.heading, *column.cells)]
    return _Measured(column, texts, max(map(width_of, texts)))


def _fits(columns: Sequence[_Measured], *, wrapped: bool) -> bool:
    widths = [
        min(each.width, _NARROWEST_WRAP) if wrapped and each.column.wraps else each.width
        for each in columns
    ]
    return sum(widths) + _GAP * (len(widths) - 1) <= terminal_width()


def _padded(columns: Sequence[_Measured]) -> list[str]:
    def pad(text: str, each: _Measured) -> str:
        spaces = " " * (each.width - width_of(text))
        return spaces + text if each.column.is_number else text + spaces

    rows = zip(*([pad(text, each) for text in each.texts] for each in columns), strict=True)
    heading, *body = [(" " * _GAP).join(row).rstrip() for row in rows]
    return [paint(heading, "quiet"), *body]


def _wrapped(columns: Sequence[_Measured]) -> list[str]:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, header_style="dim")
    is_tight = not _fits(columns, wrapped=True)
    for column, _, _ in columns:
        table.add_column(
            Text(column.heading.replace(" ", "\n") if is_tight else column.heading),
            justify="right" if column.is_number else "left",
            no_wrap=not column.wraps,
            overflow="fold",
        )
    for row in zip(*(each.texts[1:] for each in columns), strict=True):
        table.add_row(*map(Text, row))
    console = Console(width=terminal_width())
    with console.capture() as captured:
        console.print(table)
    return [line.rstrip() for line in captured.get().splitlines()]


def print_table(*columns: Column) -> None:
    """Empty columns are left out. Rich takes 2 ms a row, so it is called in only when cells must wrap."""
    shown = [each for each in map(_measured, columns) if any(each.texts[1:])]
    for each in sorted(shown, key=lambda each: -each.column.spare):
        if each.column.spare and not _fits(shown, wrapped=True):
            shown.remove(each)
    typer.echo("\n".join(_padded(shown) if _fits(shown, wrapped=False) else _wrapped(shown)))
