"""Keeping score with nothing but arrows, digits and Enter."""

import re

import pytest

from companion.games import find_game
from companion.scoring import changes
from companion.scoring.requests import Request
from companion.scoring.starting import NewGame

_ARROWS = {"→": "right", "←": "left", "↑": "up", "↓": "down", "⏎": "enter"}
POO = "start poo Ann Bob Cy"


def play(screen, keys):
    """Only the keys that anybody would try."""
    screen.press(*(key if key.isdecimal() else _ARROWS[key] for key in keys))


def something_else(screen, words):
    play(screen, "⏎")
    screen.click("Something else")
    screen.choose(words)


def row_of(screen, label):
    return next(row for row in screen.rows if label in row).partition(label)[2].split()


def whole_pile():
    """Ann draws the four threes, and Bob all that is higher."""
    return "⏎→⏎3⏎" * 4 + "".join(f"⏎←⏎{rank}⏎" * 4 for rank in range(4, 11))


@pytest.mark.parametrize(
    ("table", "keys", "is_ended", "verdict"),
    [
        ("poo Ann Bob", whole_pile(), False, "Ann wins with 12 poos"),
        ("briscola Ann Bob", "⏎53⏎⏎", False, "Bob wins with 67 points"),
        ("hoarder Ann Bob Cy", "⏎10⏎21⏎7⏎2⏎", False, "Bob wins with 21"),
        ("overlord Ann Bob Cy Di", "⏎←⏎7⏎3⏎⏎5⏎" + "⏎←⏎⏎⏎2⏎⏎", True, "Cy wins with 2"),
        ("stories Ann Bob Cy", "⏎→→⏎10⏎4⏎⏎" + "⏎→⏎10⏎⏎", True, "Bob wins with 14"),
        ("war Ann Bob", "⏎→→⏎" * 20, False, "Bob wins"),
    ],
    ids=["poo", "briscola", "hoarder", "overlord", "stories", "war"],
)
def test_a_scary_ones_game_is_played_to_its_winner(screen_after, table, keys, is_ended, verdict):
    screen = screen_after(f"start {table}")
    play(screen, keys)
    if is_ended:
        play(screen, "⏎↑")
        screen.click("End the game")
    assert f"★  {verdict}" in screen.text
    play(screen, "⏎⏎")
    assert [each.is_live for each in screen.sessions] == [False, True]


def test_a_round_of_boxes_is_one_grid_that_fills_in_the_last_number(screen_after):
    screen = screen_after("start scopa Ann Bob")
    play(screen, "⏎22⏎⏎6⏎⏎→→⏎←⏎1")
    assert (row_of(screen, "│ Cards")[:2], screen.entries) == (["22", "18"], [])
    play(screen, "⏎⏎")
    assert [each.score for each in screen.sessions[0].result.standings] == [3, 1]
    screen.press("ctrl+z")
    assert screen.entries == []


def test_a_number_that_cannot_grow_moves_on_with_or_without_enter(screen_after):
    screen = screen_after("start oh-hell Ann Bob Cy")
    play(screen, "⏎12⏎0⏎" + "⏎3⏎2⏎⏎")
    assert screen.entries == ["bid Ann=1 Bob=2 Cy=0", "tricks Ann=3 Bob=2 Cy=2"]


def test_a_single_pad_is_the_whole_card_and_any_cell_can_be_filled_or_fixed(screen_after):
    screen = screen_after("start yahtzee Ann Bob", "log threes Ann=9")
    play(screen, "⏎↓4⏎")
    assert screen.entries == ["threes Ann=9", "twos Bob=4"]
    assert (row_of(screen, "Threes"), row_of(screen, "Upper")) == (["9", "·"], ["9", "4"])
    play(screen, "⏎↓↓⏎12⏎")
    screen.click("·", in_row="Sixes")
    screen.click("18")
    assert screen.entries == ["threes Ann=12", "twos Bob=4", "sixes Bob=18"]


def test_a_refused_form_offers_its_recounts_and_comes_back_as_it_was(screen_after):
    screen = screen_after("start briscola Ann Bob")
    play(screen, "⏎67⏎54⏎")
    assert "make 121" in screen.text
    play(screen, "⏎")
    assert re.search("67 +54", screen.text)
    play(screen, "⏎⏎")
    screen.choose("Make it Ann 67 and Bob 53")
    assert screen.entries == ["score Ann=67 Bob=53"]


def test_what_the_rules_refuse_can_be_kept(screen_after):
    screen = screen_after("start briscola Ann Bob")
    play(screen, "⏎67⏎54⏎")
    screen.choose("Keep it anyway")
    assert screen.entries == ["! score Ann=67 Bob=54"]


def test_a_fix_that_breaks_a_total_goes_on_to_the_next_cell(screen_after):
    screen = screen_after("start hearts Ann Bob Cy", "log 13 5 8")
    play(screen, "↑⏎14⏎4⏎")
    assert screen.entries == ["points Ann=14 Bob=4 Cy=8"]


def test_undo_puts_back_an_entry_that_was_just_taken_out(screen_after):
    screen = screen_after(POO, "log Ann 4", "log Bob 5", "log Cy 6")
    play(screen, "↑↑⏎")
    screen.click("Take it out")
    assert screen.entries == ["draw Ann 4", "draw Cy 6"]
    something_else(screen, "Undo")
    assert screen.entries == ["draw Ann 4", "draw Bob 5", "draw Cy 6"]


def test_a_form_that_is_left_saves_nothing_and_starts_afresh(screen_after):
    screen = screen_after("start hearts Ann Bob Cy")
    play(screen, "⏎13⏎5")
    screen.press("escape")
    play(screen, "⏎↓⏎")
    assert screen.entries == [] and "Nothing is filled in" in screen.text


def test_a_round_that_a_phone_has_logged_meanwhile_is_asked_about(screen_after):
    screen = screen_after("start hearts Ann Bob Cy")
    play(screen, "⏎13⏎5⏎")
    changes.log(Request(screen.app.book, device="a phone"), "13 5 8")
    play(screen, "⏎")
    assert len(screen.entries) == 1 and "Go on all the same" in screen.text


def test_the_players_are_changed_before_the_first_entry_and_leave_no_empty_game(screen_after):
    screen = screen_after(new_game=NewGame(find_game("poo"), ["Ann", "Bob", "Cy"]))
    something_else(screen, "Change the players")
    screen.choose("Bob")
    screen.type("Mary Ann\r\r")
    [live] = [each for each in screen.sessions if not each.binned]
    assert live.result.players == screen.app.table.card.session.result.players
    assert live.result.players == ["Ann", "Cy", "Mary Ann"]


def test_a_latecomer_and_a_play_off_have_forms(screen_after):
    screen = screen_after("games add Golf", "start golf Ann Bob", "log 5 5")
    something_else(screen, "Someone joins")
    screen.type("Mary Jo\r\r")
    something_else(screen, "End the game")
    play(screen, "⏎")
    screen.choose("Play-off")
    play(screen, "→→⏎")
    assert "★  Bob wins" in screen.text and "Mary Jo joins" in screen.text


@pytest.mark.parametrize(
    ("game", "keys"),
    [("poo", "⏎"), ("poo", "⏎→⏎"), ("stories", "⏎→⏎"), ("scopa", "⏎22⏎9⏎⏎6⏎2⏎⏎→⏎")],
)
def test_enter_alone_picks_nothing(screen_after, game, keys):
    screen = screen_after(f"start {game} Ann Bob Cy")
    play(screen, keys + "⏎" * 6)
    assert screen.entries == [] and "Pick one with the arrows" in screen.text


def test_a_key_that_cannot_be_taken_says_why_and_enter_then_saves_nothing(screen_after):
    screen = screen_after(POO, *["log Ann 7"] * 4)
    play(screen, "⏎7⏎")
    assert '"7" is none of these' in screen.text
    play(screen, "→⏎→7⏎")
    assert "There is no 7 left." in screen.text and len(screen.entries) == 4


def test_ranks_that_are_typed_one_after_another_are_all_counted(screen_after):
    screen = screen_after("start briscola Ann Bob")
    play(screen, "⏎")
    screen.click("Count a pile")
    play(screen, "→⏎113109⏎⏎")
    assert screen.entries == ["count Ann 1 1 3 10 9"]


def test_going_back_to_a_refused_pile_keeps_it_to_be_mended(screen_after):
    screen = screen_after("start briscola Ann Bob")
    play(screen, "⏎")
    screen.click("Count a pile")
    play(screen, "→⏎11111⏎⏎" + "⏎⏎")
    screen.press("backspace")
    play(screen, "3⏎⏎")
    assert screen.entries == ["count Ann 1 1 1 1 3"]


def test_a_fix_with_no_total_goes_through_its_row_before_it_saves(screen_after):
    screen = screen_after("start spades Ann Bob Cy Di", "log bid 7 6")
    play(screen, "↑⏎6⏎7⏎")
    assert screen.entries == ["bid Ann=6 Bob=7"]
