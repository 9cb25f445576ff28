import re
from pathlib import Path


def test_every_link_is_relative_and_leads_to_a_file(companion):
    companion.copy_sample_book()
    companion("site public --standings")
    assert "Champion: Bob" in Path("public/leaderboard/index.html").read_text()
    assert "Matteo Cancellieri" in Path("public/rules/poo/index.html").read_text()
    for page in Path("public").rglob("*.html"):
        for target in re.findall(r'(?:href|src)="(?!https://)([^"]*)"', page.read_text()):
            assert not target.startswith("/") and (page.parent / target).is_file(), (page, target)


def test_without_standings_no_name_is_left_behind(companion):
    companion("record war Zelda=30 Bob=10", "site public --standings", "site public")
    assert not any("Zelda" in page.read_text() for page in Path("public").rglob("*.html"))


def test_somebody_elses_page_is_not_overwritten(companion):
    Path("index.html").write_text("mine")
    assert companion.refusal("site .") == (2, "site.occupied")
    assert Path("index.html").read_text() == "mine"
