"""Redraws the README's pictures from real output. Run from the project's root: python -m scripts.pictures"""

import os
import subprocess
import sys
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

import pypdfium2

from companion.rulebook.card_layout import SIZES
from tests.support.terminal import Terminal

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
COLOURS = {"default": "#e9e6f7", "red": "#ff8ac6", "green": "#6fe0a0", "brown": "#ffd37a"}
CELL_WIDTH, CELL_HEIGHT = 8.4, 19


def as_svg(screen):
    rows = max(number for number, line in enumerate(screen.display, start=1) if line.strip())
    texts = []
    for row in range(rows):
        cells = [
            (column, screen.buffer[row][column])
            for column in range(len(screen.display[row].rstrip()))
        ]
        for (colour, bold), run in groupby(cells, key=lambda each: (each[1].fg, each[1].bold)):
            columns, characters = zip(*run, strict=True)
            texts.append(
                f'<text x="{16 + columns[0] * CELL_WIDTH:.0f}" y="{28 + row * CELL_HEIGHT}" '
                f'fill="{COLOURS[colour]}" font-weight="{700 if bold else 400}">'
                f"{escape(''.join(character.data for character in characters))}</text>\n"
            )
    width, height = round(32 + screen.columns * CELL_WIDTH), 24 + rows * CELL_HEIGHT
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" xml:space="preserve" '
        f'font-family="Menlo, Consolas, monospace" font-size="14">\n'
        f'<rect width="100%" height="100%" rx="8" fill="#14102a"/>\n{"".join(texts)}</svg>\n'
    )


def draw_prompt():
    with Terminal(
        [sys.executable, "-m", "companion", "play", "poo", "Ann", "Bob", "Cy", "Di"]
    ) as terminal:
        terminal.wait_for("0 entries")
        for line, answer in [
            ("b 7", "1 entry"),
            ("c king", "2 entries"),
            ("a 11", "Not saved"),
            ("a 1", "3 entries"),
        ]:
            terminal.send(f"{line}\r")
            terminal.wait_for(answer)
        terminal.wait_for("| help")
        (PICTURES / "play.svg").write_text(as_svg(terminal.screen))


def draw_card(scratch):
    subprocess.run(
        [sys.executable, "-m", "companion", "cards", "briscola", "-o", scratch / "card.pdf"],
        check=True,
    )
    page, size = pypdfium2.PdfDocument(scratch / "card.pdf")[0], SIZES["a6"]
    side, top = page.get_width() / 2 - size.width, (page.get_height() - size.height) / 2
    image = page.render(scale=2, crop=(side, top, side + size.width, top)).to_pil()
    image.quantize(64).save(PICTURES / "card.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(COMPANION_BOOK=f"{folder}/book", XDG_CACHE_HOME=f"{folder}/cache")
        draw_prompt()
        draw_card(Path(folder))
