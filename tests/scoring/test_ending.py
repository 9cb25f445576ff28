"""Stopping a game never gives a result that its entries contradict."""

from pathlib import Path

import pytest


def outcome(session):
    return [(side["players"][0], side["score"], side["winner"]) for side in session["standings"]]


def log(companion, start, entries):
    companion(f"start {start}", *(f"log {entry}" for entry in entries.split("; ")))


@pytest.mark.parametrize("ending", ["end", "log winner Ann", "log leave Bob"])
def test_a_round_that_lacks_only_defaults_is_counted(companion, ending):
    log(companion, "spades Ann Bob Cy Di", "bid 4 5; tricks 8 5; nil; bid 8 3; tricks 9 4")
    assert outcome(companion.json(ending)) == [("Ann", 125, True), ("Bob", 81, False)]


def test_a_round_of_scopa_in_which_nobody_swept_is_counted(companion):
    log(companion, "scopa Ann Bob", "cards 22 18; coins 6 4; settebello Ann; primiera Bob")
    assert outcome(companion.json("end")) == [("Ann", 3, True), ("Bob", 1, False)]


@pytest.mark.parametrize(
    ("start", "entries", "missing"),
    [
        ("spades Ann Bob Cy Di", "bid 4 5; tricks 8 5; nil; bid 8 3", "tricks"),
        ("scopa Ann Bob", "cards 22 18; coins 6 4", "settebello"),
        ("jullay Ann Bob", "Ann", "kitty"),
        ("briscola Ann Bob Cy", "count Ann 1 3", "pile"),
    ],
)
def test_any_other_half_round_is_named_and_dropped_only_by_force(
    companion, start, entries, missing
):
    log(companion, start, entries)
    assert companion.refusal("end") == (1, "end.half-round")
    assert missing in companion.run("end").said.lower()
    assert companion.json("end --force")["status"] == "finished"
    assert [each["level"] for each in companion.json("check")["problems"]] == ["warning"]


def test_scores_that_the_named_winner_contradicts_are_not_published(companion):
    log(companion, "war Ann Bob", "Bob; Bob")
    assert outcome(companion.json("log winner Ann")) == [("Ann", None, True), ("Bob", None, False)]
    companion("undo")
    assert outcome(companion.json("log winner Bob")) == [("Bob", 22, True), ("Ann", 18, False)]


def test_scores_stay_in_a_game_that_they_do_not_decide(companion):
    log(companion, "scrabble Ann Bob", "Bob; Bob")
    assert outcome(companion.json("log winner Ann")) == [("Ann", 0, True), ("Bob", 2, False)]


POT = """title = "Pot"
rounds = 1
score = "cashout - buyin"
[box.buyin]
[box.cashout]
total = "sum(all_buyin)"
"""


def test_a_single_pad_is_not_ended_unasked_with_a_total_to_make(companion):
    Path("pot.toml").write_text(POT, "utf-8")
    companion("games add --file pot.toml", "start pot Ann Bob Cy")
    companion("log buyin 20 20 20", "log cashout Cy=15")
    assert companion.refusal("end") == (1, "end.half-pad")
    assert "must make 60, and is still blank for Ann and Bob" in companion.run("end").said
    assert companion.json("end --force")["status"] == "finished"


def test_forcing_an_end_does_not_end_a_game_twice(companion):
    companion("games add Golf", "start golf Ann Bob", "log 5 3", "end")
    assert companion.refusal("end --force") == (1, "entry.finished")


@pytest.mark.parametrize(("gems", "is_won"), [(12, True), (9, False)])
def test_a_total_wins_a_game_played_together_if_it_reaches_the_goal(companion, gems, is_won):
    quest = 'title = "Quest"\nwins = "together"\nscore = "gems"\nends = "total >= 10"\n[box.gems]'
    Path("quest.toml").write_text(quest, "utf-8")
    companion("games add --file quest.toml")
    assert companion.json(f"record quest Ann+Bob={gems}")["standings"][0]["winner"] is is_won
