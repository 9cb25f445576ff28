"""What holds for every command: width, plain text, and a quick start."""

import json
import re

import pytest

from tests.support.commands import contents, run_process


@pytest.mark.parametrize("columns", [50, 80])
def test_output_fits_the_terminal_and_has_no_colour_in_a_pipe(companion, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    companion.copy_sample_book()
    lines = [
        "start overlord Ann Bob Cy 'Di With A Rather Long Name'",
        "log Ann 7 Bob 3",
        "status",
        "show last",
        "end",
    ]
    lines += [
        "history",
        "games --all",
        "rules briscola",
        "rules lion",
        "house samurai",
        "seasons",
        "players",
    ]
    lines += [
        "players show Ann",
        "leaderboard --all",
        "leaderboard --game poo --by rating",
        "leaderboard --chart",
    ]
    for line in lines:
        out = companion(line).out
        assert "\x1b" not in out and "…" not in out
        assert max(map(len, out.splitlines())) <= columns, line


@pytest.mark.parametrize("columns", ["30", "200"])
def test_names_stay_text(companion, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", columns)
    companion("record war [/x]=30 :heart:=10")
    for line in ("leaderboard", "history", "players", "players show :heart:"):
        assert "❤" not in companion(line).out
    assert "[/x]" in companion("players").out


def test_a_terminal_without_unicode_gets_the_link_and_no_crash():
    run_process("record", "war", "李=30", "Bob=10")
    ran = [
        run_process(*line, env={"PYTHONIOENCODING": "cp1252"})
        for line in (["rules", "poo"], ["leaderboard"])
    ]
    assert [each.code for each in ran] == [0, 0]
    assert ran[0].out.endswith("(usually scary).\nhttps://matteocancellieri.com/scaryones#poo\n")


def test_the_default_book_is_in_the_users_data_folder(tmp_path):
    ran = run_process("book", "--json", env={"COMPANION_BOOK": ""})
    assert json.loads(ran.out)["book"].startswith(str(tmp_path / "home"))
    assert contents(tmp_path) == {}


HEAVY = (
    "prompt_toolkit",
    "markdown_it",
    "reportlab",
    "PIL",
    "qrcode",
    "flask",
    "werkzeug",
    "jinja2",
    "waitress",
)
HEAVY += ("python_calamine", "csv", "charset_normalizer", "openskill", "rich", "pydantic")


@pytest.mark.parametrize("line", ["log Bob 7", "rules poo tie"])
def test_the_quick_commands_load_no_heavy_library(companion, line):
    companion("start poo Ann Bob")
    ran = run_process(*line.split(), env={"PYTHONVERBOSE": "1"})
    loaded = set(re.findall(r"^import '(\w+)", ran.err, re.M))
    assert ran.code == 0 and "tinydb" in loaded
    assert loaded.isdisjoint(HEAVY)
