from pathlib import Path

import pytest


def test_changing_or_removing_a_game_leaves_its_sessions_whole(companion):
    companion("games add Golf --lowest-wins --target 50", "start golf Ann Bob", "log Ann=10")
    companion("games change golf --highest-wins --target none --name Links", "games remove links")
    assert companion.json("log Ann=40")["standings"][0]["players"] == ["Bob"]
    assert companion.rows("wins", options="--game golf") == [("Bob", 1), ("Ann", 0)]
    assert companion.refusal("start golf Ann Bob") == (2, "game.unknown")
    companion("check")


def test_a_latecomer_joins_the_roster_or_keeps_their_spelling(companion):
    companion("record war Zoë=30 Bob=10", "games add Golf", "start golf Ann")
    assert companion.json("log join zoe")["entries"] == ["join Zoë"]
    assert "New player: Kit" in companion("log join Kit 4").said


def test_its_page_feeds_the_rules(companion):
    Path("golf.md").write_text("# Golf\n\n## Play\n\n1. Swap a card\n   or knock.\n")
    companion("games add Golf --page golf.md --url https://example.org/é")
    assert "1. Swap a card or knock." in companion("rules golf knock").out
    assert companion.json("rules golf")["qr"] == "https://example.org/%C3%A9"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("games add Rubamazzo", "game.taken"),
        ("games add GOLF", "game.taken"),
        ("games remove poo", "game.built-in"),
        ("games add Darts --url javascript:alert(1)", "url.form"),
        ("games add Darts --page missing.md", "file.unavailable"),
        (f"games add {'x' * 201}", "limit.game-name"),
    ],
)
def test_refusals(companion, line, code):
    companion("games add Golf")
    assert companion.refusal(line) == (2, code)


@pytest.mark.parametrize(
    ("name", "key"), [("Scrabble", "our-scrabble"), ("../Up", "up"), ("麻将", "game-")]
)
def test_any_name_gets_a_safe_key_of_its_own(companion, name, key):
    assert companion.json(f"games add {name}")["key"].startswith(key)


def test_what_five_can_play(companion):
    games = {
        game["key"]: game["needs_deck"] for game in companion.json("games --players 5")["games"]
    }
    assert games == {
        "hoarder": True,
        "overlord": True,
        "poo": True,
        "stories": True,
        "lion": False,
        "samurai": False,
    }
    assert len(companion.json("games --all")["games"]) == 19
