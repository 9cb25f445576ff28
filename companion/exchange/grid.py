"""A spreadsheet of any kind as numbered rows of text."""

import csv
import io
import zipfile
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from companion.core import limits
from companion.core.names import find, tidy
from companion.core.phrases import listing
from companion.core.problems import Invalid
from companion.exchange.scores import write_score

_DELIMITERS = "\t;,|"  # a comma may be a decimal mark, so it loses a tie
_SAMPLE = 50_000  # characters
_END = "end of file"
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def as_plain_text(cell: str) -> str:
    """A cell that no spreadsheet will take for a formula."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def _text_of(value: object) -> str:
    if isinstance(value, float):
        return write_score(round(value, 9))
    text = value.isoformat() if isinstance(value, date) else tidy(str(value))
    return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA_STARTS) else text


def _rows(values: Iterable[Iterable[object]]) -> list[Row]:
    rows = []
    for number, row in enumerate(values, start=1):
        cells = [_text_of(value) if value != "" else "" for value in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            limits.COLUMNS.enforce(len(cells))
            rows.append(Row(number, tuple(cells)))
    return rows


def read_delimited(text: str, name: str) -> list[Row]:
    def reader(lines: str, delimiter: str) -> Iterable[list[str]]:
        return csv.reader(
            io.StringIO(lines, newline=""), delimiter=delimiter, skipinitialspace=True
        )

    def lines_split_by(delimiter: str) -> int:
        return sum(len(row) > 1 for row in reader(text[:_SAMPLE], delimiter))

    try:
        *rows, last = _rows(reader(f"{text}\n{_END}", max(_DELIMITERS, key=lines_split_by)))
    except csv.Error as failure:
        fix = "Look for a quote that is never closed, or save it again as CSV."
        raise Invalid(
            "file.csv", f"{name} cannot be read as a table: {failure}.", fix=fix
        ) from None
    # The csv module lets an open quote swallow the rest of the file. A closing line shows whether one did.
    if last.cells != (_END,):
        message = f"{name} row {last.number} opens a quote that is never closed."
        raise Invalid("file.csv", message, fix="Close the quote, or remove it.")
    return rows


def is_workbook(content: bytes) -> bool:
    return content.startswith(_WORKBOOK_SIGNATURES)


def read_workbook(content: bytes, name: str, worksheet: str | None) -> tuple[list[Row], list[str]]:
    """The rows of one worksheet, the fullest unless one is named, and a remark on any others."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            limits.FILE.enforce(
                sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
            )
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        titles = workbook.sheet_names
        wanted = (
            [find(worksheet, zip(titles, titles, strict=True), "worksheet")]
            if worksheet
            else titles
        )
        sheets = {
            title: _rows(workbook.get_sheet_by_name(title).to_python(skip_empty_area=False))
            for title in wanted
        }
    except (CalamineError, zipfile.BadZipFile, NotImplementedError) as failure:
        message = f"{name} cannot be read as a workbook: {failure}."
        raise Invalid("file.workbook", message, fix="Save it again as xlsx, ods or CSV.") from None
    chosen = max(sheets, key=lambda title: len(sheets[title]), default="")
    others = [title for title, rows in sheets.items() if rows and title != chosen]
    remark = (
        f"Read worksheet {chosen}, and left out {listing(others)}. Pick another with --worksheet."
    )
    return sheets.get(chosen, []), [remark] if others else []
