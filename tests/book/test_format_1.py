"""A book written by the first release. It must open whole for ever, so never regenerate it."""

import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def frozen_book(companion):
    shutil.copytree(Path(__file__).parent / "format-1", companion.folder)


def test_every_session_replays_to_its_stored_result(companion):
    checked = companion.json("check")
    assert [problem["code"] for problem in checked["problems"]] == ["briscola.sum"]
    assert [(session["game"], session["status"]) for session in checked["sessions"]] == [
        *[
            (game, "finished")
            for game in (
                "darts",
                "poo",
                "briscola",
                "briscola",
                "overlord",
                "hoarder",
                "war",
                "stories",
            )
        ],
        *[
            (game, "finished")
            for game in (
                "samurai",
                "bocce",
                "lion",
                "scrabble",
                "jullay",
                "mao",
                "hearts",
                "buddha",
            )
        ],
        ("war", "abandoned"),
        ("poo", "live"),
    ]


def test_its_standings_use_its_season_renames_merges_and_guests(companion):
    assert companion.rows("played", "wins", "points", options="--season Spring") == [
        ("Ann", 14, 9, 29),
        ("Robert", 14, 3, 17.5),
        ("Zoë", 6, 1, 5),
        ("Mary Ann", 1, 1, 3),
    ]
    assert companion.json("seasons")["seasons"][-1]["champions"] == ["Ann"]


def test_its_live_session_bin_house_rules_games_and_import_can_still_be_used(companion):
    assert companion.json("redo")["entries"] == ["draw Ann 7", "draw Zoë 10"]
    assert companion.json("restore last")["note"] == "in the bin"
    assert companion.json("start poo Ann Bob")["rules"]["pile"] == "deck"
    assert "A false call" in companion("rules poo false call").out
    assert "Shoot the moon" in companion("rules hearts moon").out
    assert companion.json("rules hearts")["qr"] == "https://example.org/games/rules/hearts/"
    assert companion.json("import --undo last")["binned"] == 1
