"""What cards and score sheets share: fonts, colours, paper, and text that stays text."""

import io
from collections.abc import Iterable
from functools import cache
from html import escape
from pathlib import Path

from reportlab.lib.colors import Color, HexColor, black
from reportlab.lib.pagesizes import A4, letter
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from companion.games import built_in_games
from companion.rulebook.markup import spans
from companion.rulebook.pages import Page

PAPERS = {"a4": A4, "letter": letter}
SMALLEST_TYPE = 7.0
REGULAR, BOLD = "DejaVuSansCondensed", "DejaVuSansCondensed-Bold"

SUIT_COLOURS = tuple(map(HexColor, ("#e6007e", "#312783", "#00aae9", "#009640")))
# The same hues, dark enough for small type and for a printer with only black.
_INKS = tuple(map(HexColor, ("#b80065", "#312783", "#006a94", "#006e2f")))


@cache
def _load_fonts() -> frozenset[int]:
    """Returns the characters that can be drawn. The built-in fonts stop at Latin-1."""
    fonts = [
        TTFont(name, str(Path(__file__).parent / "fonts" / f"{name}.ttf"))
        for name in (REGULAR, BOLD)
    ]
    for font in fonts:
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)
    return frozenset(fonts[0].face.charToGlyph) & frozenset(fonts[1].face.charToGlyph)


def new_canvas(output: io.BytesIO, paper: tuple[float, float], title: str) -> Canvas:
    _load_fonts()
    canvas = Canvas(output, pagesize=paper, initialFontName=REGULAR, lang="en")  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setCreator("Table Companion")
    canvas.setAuthor("")
    return canvas


def undrawable(pages: Iterable[Page]) -> str:
    """The characters on these pages that the font lacks."""
    texts = [page.game.title for page in pages] + [
        section.heading + block.plain
        for page in pages
        for section in page.for_the_table
        for block in section.blocks
    ]
    return "".join(
        sorted({each for text in texts for each in text if ord(each) not in _load_fonts()})
    )


def ink_for(page: Page) -> Color:
    keys = [game.key for game in built_in_games()]
    number = keys.index(page.game.key) if page.game.key in keys else len(page.game.key)
    return _INKS[number % len(_INKS)]


def _escaped(text: str) -> str:
    return escape(
        "".join(each if ord(each) in _load_fonts() else "?" for each in text), quote=False
    )


def style(
    size: float, *, bold: bool = False, colour: Color = black, **more: float
) -> ParagraphStyle:
    font = BOLD if bold else REGULAR
    settings = {
        "fontName": font,
        "bulletFontName": font,
        "fontSize": size,
        "bulletFontSize": size,
        **more,
    }
    return ParagraphStyle("", leading=size * 1.18, textColor=colour, **settings)  # type: ignore[arg-type]


def plain(text: str, look: ParagraphStyle) -> Paragraph:
    return Paragraph(_escaped(text), look)


def marked_up(text: str, look: ParagraphStyle, bullet: str | None = None) -> Paragraph:
    parts = [
        f"<b>{_escaped(span.text)}</b>" if span.style else _escaped(span.text)
        for span in spans(text)
    ]
    return Paragraph("".join(parts), look, bulletText=bullet)


def draw_down(canvas: Canvas, paragraph: Paragraph, left: float, top: float, width: float) -> float:
    """Draws below `top`, and returns where the paragraph ends."""
    _, height = paragraph.wrap(width, top)
    paragraph.drawOn(canvas, left, top - height)
    return top - height


def draw_suit_stripe(
    canvas: Canvas, left: float, bottom: float, width: float, height: float
) -> None:
    part = width / len(SUIT_COLOURS)
    for number, colour in enumerate(SUIT_COLOURS):
        canvas.setFillColor(colour)
        canvas.rect(left + number * part, bottom, part, height, stroke=0, fill=1)
