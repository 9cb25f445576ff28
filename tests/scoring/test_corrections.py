"""Comments, the trail of corrections, `revert`, and the pad."""

import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.book import Book
from companion.scoring import changes, corrections, starting
from companion.scoring.requests import Doubt, Request
from companion.scoring.sheets import editing


def edited(companion, *replacements):
    sheet = companion("show last --sheet").out
    for old, new in replacements:
        sheet = sheet.replace(old, new)
    return companion("edit last --from -", stdin=sheet)


def test_a_comment_stays_with_its_entry(companion):
    companion("start poo Ann Bob", ["log", "Ann", "7", "#", "at last"], "log Bob 2 '#unlucky'")
    companion("fix 1 Ann 8", "undo", "redo")
    edited(companion, ("draw Bob 2", "draw Bob 3"))
    assert companion.json("show")["entries"] == ["draw Ann 8", "draw Bob 3"]
    for command in ("show", "show --sheet", "export"):
        assert "draw Ann 8 # at last" in companion(command).said
    Path("night.txt").write_text(companion("export").out, encoding="utf-8")
    assert companion.json("--book other import night.txt")["imported"] == 1
    assert companion.json("--book other show last")["comments"] == ["at last", "unlucky"]


def test_a_player_whose_name_begins_with_a_hash_is_no_comment(companion):
    companion(["start", "poo", "#1 Fan", "Bob"], ["log", "#1", "7"])
    assert companion.json("show")["entries"] == ['draw "#1 Fan" 7']


@pytest.mark.parametrize("name", ["Note", "Notebook", "Leaderboard"])
def test_a_player_comes_before_a_new_word_of_the_prompt(companion, name):
    companion(f"play poo {name} Bob", stdin=f"{name} 7")
    assert companion.json("show")["entries"] == [f"draw {name} 7"]


def test_a_note_is_added_at_the_prompt(companion):
    companion("play poo Ann Bob --note Friday", stdin="note Bob brought cake #1")
    assert companion.json("show")["note"] == "Friday. Bob brought cake #1"


def test_show_lists_each_correction(companion):
    companion(
        "start poo Ann Bob", "log Ann 7", "log Bob 2", "fix 1 Ann 8", "fix 2 --remove", "revert"
    )
    said = companion("show").said
    for line in (
        "Now: Ann cleans 8 poos. Before: Ann cleans 7 poos.",
        "Taken out: Bob cleans 2 poos.",
        "Put in: Bob cleans 2 poos.",
    ):
        assert line in said
    trail = [(each["kind"], each["stands"]) for each in companion.json("show")["corrections"]]
    assert trail == [("fix", True), ("remove", False), ("revert", False)]


def test_revert_takes_back_a_whole_edit_and_keeps_what_came_after(companion):
    before = companion.json("start poo Ann Bob --date 2026-03-13 --note old")
    companion("log Ann 1", "log Bob 2", "log Ann 3")
    edited(
        companion,
        ("03-13", "03-14"),
        ("note: old", "friendly: yes"),
        ("draw Ann 1\n", ""),
        ("draw Ann 3", "draw Ann 4\ndraw Bob 5"),
    )
    companion("log Bob 6")
    after = companion.json("revert")
    assert after["entries"] == ["draw Ann 1", "draw Bob 2", "draw Ann 3", "draw Bob 6"]
    assert all(after[key] == before[key] for key in ("date", "note", "friendly", "rules"))


def test_a_fix_of_an_entry_that_was_since_undone_no_longer_stands(companion):
    companion("start poo Ann Bob", "log Ann 1", "fix 1 Ann 2", "undo")
    assert companion.refusal("revert") == (2, "revert.nothing")


def test_a_revert_is_checked_like_any_change(companion):
    companion("start poo Ann Bob", *["log Ann 7"] * 4, "fix 1 Ann 2", "log Bob 7")
    assert companion.refusal("revert") == (1, "poo.rank-used-up")
    assert companion.json("revert --force")["entries"][-1] == "! draw Bob 7"


STEP = st.tuples(st.sampled_from(["log", "fix", "remove", "edit"]), st.integers(0, 9))


@settings(max_examples=25)
@given(st.lists(STEP, max_size=10))
def test_reverting_every_correction_leaves_just_what_was_logged(companion, steps):
    shutil.rmtree(companion.folder, ignore_errors=True)
    companion("games add Darts", "start darts Ann Bob", "log Ann=0")
    book, logged = Book(companion.folder), ["round Ann=0"]
    for number, (action, place) in enumerate(steps, start=1):
        now, new = list(book.sessions.find(None).entries), f"round Ann={number}"
        if action == "log" or not now:
            logged.append(changes.log(Request(book), new).card.entries[-1])
        elif action == "fix":
            corrections.fix(Request(book), place % len(now) + 1, new)
        elif action == "remove":
            corrections.remove(Request(book), place % len(now) + 1)
        else:
            now.insert(place, new)
            sheet = "\n".join(["game: darts", "players: Ann, Bob", *now[1:]])
            assert editing.edit(Request(book), sheet, "sheet").card.entries == now[1:]
    while companion.run("revert").code == 0:
        pass
    assert companion.json("show")["entries"] == logged


@pytest.mark.parametrize(
    ("table", "theirs", "ours", "is_same"),
    [
        ("poo Ann Bob Cy", "Bob 7", "draw b 7 caller=Ann", True),
        ("poo Ann Bob Cy", "Bob 7", "Cy 7", False),
        ("hearts Ann Bob Cy", "13 13 0", "Cy=0 Bob=rest Ann=10+3", True),
        ("hearts Ann Bob Cy", "13 13 0", "13 0 13", False),
        ("wizard Ann Bob Cy", "bid Ann=1", "bid Bob=1", False),
        ("overlord Ann Bob Cy Di", "Ann 7 Bob 3", "Bob 3 Ann 7", True),
    ],
)
def test_a_repeat_is_known_by_its_meaning(companion, table, theirs, ours, is_same):
    companion(f"start {table}")
    changes.log(Request(Book(companion.folder), device="phone"), theirs)
    if is_same:
        assert companion.refusal(f"log {ours}") == (1, "entry.repeat")
    saved = companion.json(f"log {ours} {'--force' if is_same else ''}")
    assert (len(saved["entries"]), saved["forced"]) == (2, False)


def test_the_same_round_a_minute_later_is_a_new_one_unless_it_was_waiting(companion, monkeypatch):
    companion("start war Ann Bob", "log Ann")
    book = Book(companion.folder)
    monkeypatch.setattr("companion.scoring.clock.seconds_since", lambda stamp: 90)
    with pytest.raises(Doubt):
        changes.log(Request(book, device="phone", on_doubt="ask", age=80), "Ann")
    assert changes.log(Request(book, device="phone", on_doubt="ask"), "Ann").problems == []


def test_start_warns_of_a_player_at_another_live_table(companion):
    companion("start poo Ann Bob")
    assert "Bob is still in a live game of Poo" in companion("start war Bob Cy").said


@pytest.mark.parametrize(
    ("table", "lines", "rows"),
    [
        ("poo Ann Bob", ["Ann 7", "Bob 2 caller=Ann", "end"], {"1": [7, None], "2": [None, 2]}),
        ("war Ann Bob", ["Bob wars=1"], {"1": [-6, 6]}),
        (
            "wizard Ann Bob Cy",
            ["1 0 1", "1 0 0", "bid Ann=1"],
            {"1": [30, 20, -10], "2": [None] * 3},
        ),
        ("hearts Ann Bob Cy", ["13 13 0", "0 26 0"], {"1": [13, 13, 0], "2": [26, 0, 26]}),
    ],
)
def test_the_pad_has_what_each_round_added(companion, table, lines, rows):
    companion(f"start {table}", *(f"log {line}" for line in lines))
    pad = companion.json("show")["pad"]
    assert {row["label"]: row["values"] for row in pad["rows"]} == rows
    assert pad["sides"] == [[name] for name in table.split()[1:]]


def test_a_terminal_draws_the_pad_in_seat_order_whatever_the_table(companion):
    names = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "小明", "W" * 60]
    companion(["start", "poo", *names], "log Bob 7 '# [red]oh'", "log Ann 3")
    drawn = companion.drawn("show").plain
    rows = [line.split() for line in drawn.splitlines()]
    assert names[:9] in [row[:9] for row in rows]
    assert ["Total", "3", "7"] in [row[:3] for row in rows]
    assert "[red]oh" in drawn


def test_a_revert_that_ends_the_game_sooner_says_so(companion):
    companion("games add Golf --target 50", "start golf Ann Bob", "log 30 10", "log 30 10")
    companion("fix 1 3 10", "log 1 1")
    said = companion.run("revert").said
    assert "the game was over sooner" in said and "companion undo" in said
    outcome = corrections.revert(Request(Book(companion.folder), on_doubt="go on"))
    assert outcome.card.verdict == "Ann wins with 60 points."


def test_a_fix_that_leaves_no_tie_offers_to_drop_the_play_off(companion):
    companion("start briscola Ann Bob", "log 60 60", "log tiebreak Bob")
    assert "companion fix last --remove" in companion.run("fix 1 70 50").said
    outcome = corrections.fix(Request(Book(companion.folder), on_doubt="go on"), 1, "70 50")
    assert outcome.card.entries == ["score Ann=70 Bob=50"]


def test_undo_after_another_devices_fix_asks_which_is_meant(companion):
    companion("start poo Ann Bob Cy", "log Bob 7", "log Ann 3", "fix 1 Bob 9")
    with pytest.raises(Doubt, match="has just made a correction"):
        changes.undo(Request(Book(companion.folder), device="phone", on_doubt="ask"))


@pytest.mark.parametrize(
    ("game", "rounds", "late", "is_asked"),
    [
        ("briscola", ["70 50"], "Bob=70 Ann=50", True),
        ("golf", ["30 1", "30 2"], "30 2", True),
        ("golf", ["30 1", "30 2"], "4 5", False),
    ],
)
def test_a_last_round_is_not_logged_again_in_the_rematch(companion, game, rounds, late, is_asked):
    companion("games add Golf --target 50", f"start {game} Ann Bob")
    companion(*(f"log {each}" for each in rounds))
    book = Book(companion.folder)
    starting.rematch(Request(book))
    with pytest.raises(Doubt, match="finished the game before") if is_asked else nullcontext():
        changes.log(Request(book, device="phone"), late)
    assert len(companion.json("status")["entries"]) == (0 if is_asked else 1)


def test_a_fix_says_when_it_turns_a_play_off_against_somebody_else(companion):
    companion("start hearts Ann Bob Cy Di --rule target=20", "log 20 0 0 6", "log tiebreak Bob")
    assert "the play-off also counts against Di" in companion("fix 1 20 0 6 0").said


def test_a_fix_that_a_later_entry_stands_against_leads_to_edit(companion):
    session = companion.json("start uno Ann Bob Cy")["id"]
    companion("log Ann", "log 0 20 30")
    assert f"companion edit {session[:6]}" in companion.run("fix 1 Bob").said
