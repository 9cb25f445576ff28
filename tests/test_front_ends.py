"""The same cases by every way in, which must all give the same answer."""

import pytest

from tests.support.front_ends import AT_A_TABLE, FRONT_ENDS, FullScreen, PhonePage


@pytest.fixture(params=FRONT_ENDS)
def user(request, companion):
    return request.param(companion)


@pytest.fixture(params=AT_A_TABLE)
def at_table(request, companion):
    return request.param(companion)


@pytest.fixture
def entries(companion):
    return lambda: companion.json("show last")["entries"]


def test_a_title_of_two_words_seats_nobody(user, companion):
    user.start("skull king", "Ann Bob")
    session = companion.json("show last")
    assert (session["game"], session["pad"]["sides"]) == ("skull-king", [["Ann"], ["Bob"]])


def test_a_score_is_not_a_name(user, companion):
    assert '"Ann=67" is not a name' in user.start("briscola", "Ann=67 Bob")
    assert companion.json("history")["sessions"] == []


def test_a_number_as_a_name_is_doubted(user, companion):
    assert "7 looks like a score" in user.start("poo", "Bob 7")
    assert companion.json("show last")["pad"]["sides"] == [["Bob"], ["7"]]


def test_a_name_close_to_a_known_one_is_doubted(user, companion):
    companion("record war Matteo=30 Priya=10")
    assert "Is matt the same as Matteo?" in user.start("poo", "matt Bob")


@pytest.mark.parametrize(
    ("game", "lines", "saved"),
    [
        ("briscola", ["trump h", "3h 5m"], "trick 3h 5m"),
        ("wizard", ["1 0 1", "1 0 rest"], "tricks Ann=1 Bob=0 Cy=0"),
        ("poo", ["b king"], "draw Bob 10"),
    ],
)
def test_the_verb_that_is_due_may_be_left_out(user, companion, entries, game, lines, saved):
    companion(f"start {game} Ann Bob {'Cy' if game == 'wizard' else ''}")
    for line in lines:
        user.log(line)
    assert entries()[-1] == saved


def test_two_scores_in_one_box_are_ambiguous(user, companion, entries):
    companion("start briscola Ann Bob")
    assert "67-53" in user.log("Ann=67-53")
    assert entries() == []


def test_an_error_is_kept_only_by_force(user, companion, entries):
    companion("start poo Ann Bob --rule dealt=1,2")
    assert "The 2s were dealt" in user.log("Bob 2")
    assert entries() == []
    user.log("Bob 2", force=True)
    assert entries() == ["! draw Bob 2"]


def test_ending_with_nothing_scored_is_doubted(user, companion, entries):
    companion("start hoarder Ann Bob")
    assert "Nothing has been scored" in user.log("end")
    assert entries() == ["end"]


def test_corrections_are_taken_back_in_turn_and_later_entries_stay(user, companion, entries):
    companion("start poo Ann Bob")
    user.log("Ann 1 # first blood")
    user.log("Bob 2")
    user.fix(1, "Ann 5")
    user.remove(2)
    user.log("Bob 3")
    assert entries() == ["draw Ann 5", "draw Bob 3"]
    user.do("revert")
    assert entries() == ["draw Ann 5", "draw Bob 2", "draw Bob 3"]
    user.do("revert")
    assert "no correction" in user.do("revert")
    user.do("undo")
    assert entries() == ["draw Ann 1", "draw Bob 2"]
    user.do("redo")
    assert companion.json("show last")["comments"] == ["first blood", "", ""]


def test_an_entry_after_the_finish_is_not_offered_to_be_forced(user, companion, entries):
    companion("start war Ann Bob", "log score Ann=25")
    said = user.log("Bob")
    assert "already finished" in said and "anyway" not in said
    assert entries() == ["score Ann=25"]


def test_a_half_logged_round_is_asked_about_before_it_is_dropped(user, companion, entries):
    companion("start wizard Ann Bob Cy", "log 1 0 1")
    assert "ending now would drop it" in user.log("end", force=False)
    assert (entries()[-1] == "end") == isinstance(user, FullScreen | PhonePage)  # which say yes


def test_a_rematch_follows_a_game_with_its_players_and_rules(at_table, companion):
    companion("start poo Ann Bob --rule dealt=1,2 --friendly", "log Bob 7", "end")
    at_table.play_on()
    rematch, first = companion.json("history")["sessions"]
    assert rematch["status"] == "live"
    assert [rematch[key] for key in ("game", "rules", "friendly")] == ["poo", first["rules"], True]


def test_the_next_round_follows_an_events_table_and_never_a_rematch(at_table, companion):
    companion("events add Cup war Ann Bob --rounds 2", "events next", "log score Ann=25")
    at_table.play_on()
    rounds = companion.json("events show Cup")["rounds"]
    assert len(rounds) == len(companion.json("history")["sessions"]) == 2


@pytest.mark.parametrize(
    ("game", "first", "fix", "saved"),
    [
        ("yahtzee", "twos Ann=6", "Ann=4", "twos Ann=4"),
        ("cribbage", "hand Bob=8", "Bob=12", "hand Bob=12"),
        ("cribbage", "hand Bob=8", "crib Bob=12", "crib Bob=12"),
    ],
)
def test_a_fix_stays_in_its_box_unless_it_names_another(
    user, companion, entries, game, first, fix, saved
):
    companion(f"start {game} Ann Bob", f"log {first}")
    user.fix(1, fix)
    assert entries() == [saved]
