"""Rule cards as a PDF, several to a sheet, with cut marks."""

import io
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from reportlab.lib.colors import black, grey
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from companion.rulebook.card_layout import (
    MODULE,
    SIZES,
    STRIPE,
    Face,
    Size,
    band_height,
    faces_for,
    height_of,
)
from companion.rulebook.pages import Page
from companion.rulebook.printing import PAPERS, draw_suit_stripe, ink_for, new_canvas
from companion.rulebook.qr import Code

_PRINTER_MARGIN = 5 * mm
_CUT_MARK = 4 * mm


class Printed(NamedTuple):
    pdf: bytes
    cards: int
    sheets: int


class _Grid(NamedTuple):
    paper: tuple[float, float]
    size: Size

    @property
    def columns(self) -> int:
        return int((self.paper[0] - 2 * _PRINTER_MARGIN) // self.size.width)

    @property
    def rows(self) -> int:
        return int((self.paper[1] - 2 * _PRINTER_MARGIN) // self.size.height)

    def x(self, column: int) -> float:
        return (self.paper[0] - self.columns * self.size.width) / 2 + column * self.size.width

    def y(self, row: int) -> float:
        return (self.paper[1] + self.rows * self.size.height) / 2 - row * self.size.height


def _draw_cut_marks(canvas: Canvas, grid: _Grid) -> None:
    canvas.setStrokeColor(black)
    canvas.setLineWidth(0.4)
    for x in map(grid.x, range(grid.columns + 1)):
        canvas.line(x, grid.y(0) + mm, x, grid.y(0) + mm + _CUT_MARK)
        canvas.line(x, grid.y(grid.rows) - mm, x, grid.y(grid.rows) - mm - _CUT_MARK)
    for y in map(grid.y, range(grid.rows + 1)):
        canvas.line(grid.x(0) - mm, y, grid.x(0) - mm - _CUT_MARK, y)
        canvas.line(grid.x(grid.columns) + mm, y, grid.x(grid.columns) + mm + _CUT_MARK, y)


def _draw_stack(
    canvas: Canvas, flowables: Sequence[Flowable], left: float, top: float, width: float
) -> None:
    for flowable in flowables:
        top -= height_of([flowable], width)
        flowable.drawOn(canvas, left, top)


def _draw_code(canvas: Canvas, modules: list[list[bool]], left: float, top: float) -> None:
    """One path, so that no viewer shows seams between modules."""
    path = canvas.beginPath()
    for y, row in enumerate(modules):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                path.rect(left + x * MODULE, top - (y + 1) * MODULE, length * MODULE, MODULE)
            x += length
    canvas.setFillColor(black)
    canvas.drawPath(path, stroke=0, fill=1)


def _draw_face(canvas: Canvas, face: Face, size: Size) -> None:
    margin, below_band = size.margin, size.height - band_height(face.heading, size)
    canvas.setFillColor(ink_for(face.page))
    canvas.rect(0, below_band, size.width, size.height - below_band, stroke=0, fill=1)
    draw_suit_stripe(canvas, 0, below_band - STRIPE, size.width, STRIPE)
    _draw_stack(canvas, face.heading, margin, size.height - 0.8 * margin, size.text_width)
    _draw_stack(canvas, face.body, margin, below_band - STRIPE - 0.3 * margin, size.text_width)
    if foot := face.foot:
        side, width = foot.code_width, size.text_width - foot.code_width
        _draw_code(canvas, foot.modules, size.width - margin - side, margin + side)
        _draw_stack(canvas, foot.lines, margin, margin + height_of(foot.lines, width), width)
    canvas.setStrokeColor(grey)
    canvas.setLineWidth(0.1)
    canvas.rect(0, 0, size.width, size.height)


def rule_cards(games: Sequence[tuple[Page, Code]], size_name: str, paper_name: str) -> Printed:
    size, paper = SIZES[size_name], PAPERS[paper_name]
    grid = max(
        _Grid(paper, size), _Grid(paper[::-1], size), key=lambda grid: grid.columns * grid.rows
    )
    output = io.BytesIO()
    canvas = new_canvas(output, grid.paper, "Rule cards")
    faces = [face for page, code in games for face in faces_for(page, code, size)]
    starts = range(0, len(faces), grid.columns * grid.rows)
    for start in starts:
        _draw_cut_marks(canvas, grid)
        for slot, face in enumerate(faces[start : start + starts.step]):
            row, column = divmod(slot, grid.columns)
            canvas.saveState()
            canvas.translate(grid.x(column), grid.y(row + 1))
            _draw_face(canvas, face, size)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return Printed(output.getvalue(), len(faces), len(starts))
