"""Blank paper sheets, with a box for each thing that `record` asks for."""

import io
from collections.abc import Sequence
from typing import Any

from reportlab.lib.colors import HexColor, black
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from companion.core.common_verbs import verbs_of
from companion.core.game import Field, Game
from companion.core.kinds import Choice
from companion.rulebook.cards import Printed
from companion.rulebook.pages import Page
from companion.rulebook.printing import (
    PAPERS,
    draw_down,
    draw_suit_stripe,
    ink_for,
    new_canvas,
    plain,
    style,
)

_MARGIN = 15 * mm
_BOX = 19 * mm
_ROW = 11 * mm
_FAINT = HexColor("#555555")
_MOST_COLUMNS = 12


class _Sheet:
    """Draws one sheet from the top down."""

    def __init__(self, canvas: Canvas, paper: tuple[float, float]) -> None:
        self.canvas, self.width, self.top = canvas, paper[0] - 2 * _MARGIN, paper[1] - _MARGIN

    def write(self, text: str, size: float, gap: float = 2 * mm, **look: Any) -> None:
        self.top = (
            draw_down(self.canvas, plain(text, style(size, **look)), _MARGIN, self.top, self.width)
            - gap
        )

    def _cell(self, left: float, width: float, height: float, weight: float) -> None:
        self.canvas.setStrokeColor(black)
        self.canvas.setLineWidth(weight)
        self.canvas.rect(left, self.top - height, width, height)

    def boxes(self, captions: Sequence[tuple[str, str]]) -> None:
        for number, (caption, flag) in enumerate(captions):
            width = self.width / len(captions)
            left = _MARGIN + number * width
            self._cell(left, width, _BOX, 0.6)
            below = draw_down(
                self.canvas, plain(caption, style(8, bold=True)), left + 3, self.top - 2, width - 6
            )
            draw_down(self.canvas, plain(flag, style(7, colour=_FAINT)), left + 3, below, width - 6)
        self.top -= _BOX + 3 * mm if captions else 0

    def row(self, caption: str, columns: int, height: float, weight: float) -> None:
        label_width = 22 * mm
        width = (self.width - label_width) / columns
        self._cell(_MARGIN, label_width, height, weight)
        draw_down(
            self.canvas,
            plain(caption, style(8, bold=True)),
            _MARGIN + 3,
            self.top - 2,
            label_width - 6,
        )
        for column in range(columns):
            self._cell(_MARGIN + label_width + column * width, width, height, weight)
        self.top -= height


def _captions(fields: Sequence[Field], flag: str) -> list[tuple[str, str]]:
    def choices(field: Field) -> str:
        return field.kind.label if isinstance(field.kind, Choice) else ""

    return [(field.help, f"{flag} {field.name}={choices(field)}") for field in fields]


def _draw(sheet: _Sheet, page: Page) -> None:
    game: Game[Any] = page.game
    is_scored = game.totals_decide and any(verb.name == "score" for verb in game.verbs)
    fields = _captions(verbs_of(game)["score"].fields if is_scored else (), "--with")
    sheet.write(game.title, 22 if len(game.title) < 40 else 13, bold=True, colour=ink_for(page))
    draw_suit_stripe(sheet.canvas, _MARGIN, sheet.top, sheet.width, mm)
    sheet.top -= 2 * mm
    sheet.write(f"{page.players} · Wins: {game.wins} · {page.credit}", 9, 4 * mm)
    sheet.boxes(
        [
            ("Date", "--date"),
            ("Note", "--note"),
            ("Friendly?", "--friendly keeps it out of the standings"),
        ]
    )
    sheet.boxes(
        _captions([rule for rule in game.house_rules if rule.name != game.throw_rule], "--rule")
    )

    columns = min(max(game.players), _MOST_COLUMNS if len(game.players) <= _MOST_COLUMNS else 8)
    sheet.row("Player or team" if game.has_teams else "Player", columns, _ROW, 1.2)
    closing_rows = [f"Total {game.unit}"] * is_scored + ["Winner (tick)"] * game.winnable
    below = _MARGIN + 16 * mm + len(closing_rows) * _ROW + bool(fields) * (_BOX + 3 * mm)
    for number in range(int((sheet.top - below) // (7.5 * mm))):
        sheet.row("" if number else "Tally", columns, 7.5 * mm, 0.25)
    for caption in closing_rows:
        sheet.row(caption, columns, _ROW, 1.2)
    sheet.top -= 3 * mm
    sheet.boxes(fields)

    players = "PLAYER=TOTAL PLAYER=TOTAL ..." if is_scored else "PLAYER PLAYER ..."
    winner = " --winner PLAYER" if game.winnable and not is_scored else ""
    sheet.write(
        "Back at the laptop, type this, with any other boxes that you filled in:",
        8,
        mm,
        colour=_FAINT,
    )
    sheet.write(f"companion record {game.key} {players}{winner} --date YYYY-MM-DD", 9, bold=True)


def score_sheets(pages: Sequence[Page], paper_name: str) -> Printed:
    output = io.BytesIO()
    canvas = new_canvas(output, PAPERS[paper_name], "Score sheets")
    for page in pages:
        _draw(_Sheet(canvas, PAPERS[paper_name]), page)
        canvas.showPage()
    canvas.save()
    return Printed(output.getvalue(), 0, len(pages))
