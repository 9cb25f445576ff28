"""A game with places after the point keeps them wherever its scores are listed."""

import html
import re
from pathlib import Path

import pytest

from companion.web.access import Keys
from companion.web.app import create_app

POT = 'title = "Pot"\nscore = "won"\n[box.won]\nmin = "none"\ndecimals = 2\n'


@pytest.fixture
def pots(companion):
    Path("pot.toml").write_text(POT, "utf-8")
    companion("games add --file pot.toml")
    for day in (1, 2, 3):
        companion(f"record pot Ann=1.5 Bob=-1.5 --date 2026-03-0{day}")
    companion("record pot Ann=17.9 Bob=-17.9 --date 2026-03-04")
    companion("events add Cup pot Ann Bob", "events next", "log Ann=2.5 Bob=-2.5")
    return companion


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("history", "Ann* 17.90, Bob -17.90"),
        ("recap", "Ann (17.90) beat Bob (-17.90)"),
        ("recap", "a record at Pot: 17.90 points (it was 1.50)"),
        ("players show Ann", "17.90 points"),
        ("events show Cup", "Ann 2.50, Bob -2.50"),
    ],
)
def test_in_a_terminal(pots, command, words):
    assert words in " ".join(pots(command).out.split())


@pytest.mark.parametrize(
    ("path", "words"),
    [("history/", "Bob -17.90"), ("recap/", "Bob (-17.90)"), ("events/Cup/", "Bob -2.50")],
)
def test_on_a_phone(pots, path, words):
    page = create_app(pots.folder, Keys("score", "watch")).test_client().get(f"/t/watch/{path}")
    assert words in " ".join(html.unescape(re.sub("<[^>]*>", "", page.text)).split())
