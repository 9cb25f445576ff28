import re
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
import zxingcpp
from PIL import Image, ImageFilter

from companion.games import built_in_games
from companion.rulebook.card_layout import SIZES
from tests.support.commands import PROGRAM
from tests.support.terminal import Terminal

WITH_RULES = [game for game in built_in_games() if game.has_full_rules]
LONG_PAGE = (
    "## Play\n"
    + "- A <b>rule</b> & another, for Ωμέγα.\n" * 60
    + "word " * 900
    + "x" * 300
    + "\n"
    + "| a | b |\n" * 70
)


def decoded(image):
    return [code.text for code in zxingcpp.read_barcodes(image, try_invert=False)]


def scanned(path):
    """Every QR code, at 150 dpi, in grey and slightly out of focus."""
    images = (
        page.render(scale=150 / 72, grayscale=True).to_pil() for page in pypdfium2.PdfDocument(path)
    )
    return sorted(
        text for image in images for text in decoded(image.filter(ImageFilter.GaussianBlur(0.9)))
    )


def text_of(path):
    return " ".join(
        word
        for page in pypdfium2.PdfDocument(path)
        for word in page.get_textpage().get_text_range().split()
    )


@pytest.mark.parametrize(
    ("size", "paper", "cards"),
    [("a6", "a4", 11), ("a6", "letter", 11), ("poker", "a4", 22), ("poker", "letter", 22)],
)
def test_every_cards_code_scans_to_its_authors_page(companion, size, paper, cards):
    assert companion.json(f"cards -o cards.pdf --size {size} --paper {paper}")["cards"] == cards
    assert scanned("cards.pdf") == sorted(game.author.url for game in WITH_RULES)


@pytest.mark.parametrize("size", SIZES)
def test_a_text_code_is_ascii_that_no_phone_takes_for_a_link(companion, size):
    companion("games add 'Café: Über 麻将'", f"cards -o cards.pdf --qr text --size {size}")
    summaries = scanned("cards.pdf")
    assert len(summaries) == 12
    assert all(
        text.isascii() and not re.match(r"\S+:", text) and text.endswith(".") for text in summaries
    )
    assert not any(text.endswith("...") for text in summaries)


def test_a_saved_base_url_is_used_until_it_is_forgotten(companion):
    companion("cards --base-url https://example.org/ours/ --save", "cards poo -o cards.pdf")
    assert scanned("cards.pdf") == ["https://example.org/ours/rules/poo/"]
    assert "https://example.org/ours/rules/poo/" in text_of("cards.pdf")
    companion("cards --save", "cards poo -o poo.png")
    assert decoded(Image.open("poo.png")) == ["https://matteocancellieri.com/scaryones#poo"]


def test_the_svg_scans(companion):
    companion("cards war -o war.svg")
    svg = ElementTree.parse("war.svg").getroot()
    size = int(svg.get("viewBox").split()[-1])
    image = Image.new("L", (size, size), 255)
    for x, y in re.findall(r"M(\d+) (\d+)", svg[1].get("d")):
        image.putpixel((int(x), int(y)), 0)
    assert decoded(image.resize((size * 6,) * 2, Image.NEAREST)) == [
        "https://matteocancellieri.com/scaryones#monsterwar"
    ]


@pytest.mark.parametrize("size", SIZES)
def test_text_stays_on_its_card_off_the_code_and_at_7_points_or_more(companion, size):
    Path("long.md").write_text(LONG_PAGE)
    companion(
        f"games add '{'Long title ' * 18}' --page long.md --url https://example.org/{'path/' * 30}"
    )
    companion(
        "house poo pile=deck --note 'A false call draws a card.'",
        f"cards -o cards.pdf --size {size}",
    )
    card = SIZES[size]
    for page in pypdfium2.PdfDocument("cards.pdf"):
        left, bottom = (
            (page.get_width() - 28) % card.width / 2 + 14,
            (page.get_height() - 28) % card.height / 2 + 14,
        )
        for text in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]):
            x0, y0, x1, y1 = text.get_bounds()
            assert text.get_font_size() >= 7
            assert (x0 - left - 5) // card.width == (x1 - left + 5) // card.width
            assert (y0 - bottom - 5) // card.height == (y1 - bottom + 5) // card.height
    printed = text_of("cards.pdf")
    assert (
        printed.count("A <b>rule</b> & another, for Ωμέγα.") == 60 and printed.count("word") >= 900
    )
    assert "A false call draws a card." in printed and "pile=deck" in printed
    assert len(scanned("cards.pdf")) == 12


def test_a_character_that_the_font_lacks_is_reported(companion):
    assert "The font lacks 将麻" in companion("games add 麻将", "cards 麻将 -o cards.pdf").err


def test_score_sheets_have_a_box_for_each_thing_that_record_asks_for(companion):
    assert companion.json("cards --score-sheets -o all.pdf")["pages"] == 11
    companion("cards hoarder --score-sheets -o one.pdf")
    for box in (
        "--date",
        "Player",
        "Total cards",
        "--with left=",
        "--with last=",
        "--with lost=",
        "record hoarder",
    ):
        assert box in text_of("one.pdf")


@pytest.mark.parametrize(
    "line", ["cards", "cards -o cards.doc", "cards -o all.png", "cards poo -o missing/cards.pdf"]
)
def test_a_file_that_cannot_be_written_is_refused(companion, line):
    assert companion.refusal(line)[0] == 2


@pytest.mark.parametrize(
    "theme", [{"fg": 255, "bg": 0}, {"fg": 0, "bg": 255}], ids=["dark", "light"]
)
def test_the_terminals_code_scans_from_its_characters(theme):
    with Terminal([*PROGRAM, "rules", "poo"], rows=90) as terminal:
        terminal.wait_for("scaryones#poo")
    image = Image.new("L", (80, 180))
    for y in range(180):
        for x in range(80):
            cell = terminal.screen.buffer[y // 2][x]
            part = "fg" if cell.data in ("█", "▀▄"[y % 2]) else "bg"
            image.putpixel(
                (x, y), {"ffffff": 255, "000000": 0}.get(getattr(cell, part), theme[part])
            )
    assert decoded(image.resize((480, 1080), Image.NEAREST)) == [
        "https://matteocancellieri.com/scaryones#poo"
    ]
