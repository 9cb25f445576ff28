"""What a game file can say beyond whole rounds and totals."""

from decimal import Decimal
from fractions import Fraction

import pytest

from companion.core.asking import next_question
from companion.core.box_records import BoxRecord, box_records
from companion.core.cards import Face
from companion.core.common_verbs import for_everyone
from companion.scoring.pad import rows_of
from tests.games.files.test_game_files import file_with, game, game_from, refusal_of
from tests.support.table import play

POKER = game(
    "out - buyin - rebuy",
    "rounds = 1",
    "[box.buyin]\ndecimals = 2\n[box.rebuy]\nadds = true\ndecimals = 2\n"
    '[box.out]\ndecimals = 2\ntotal = "sum(all_buyin) + sum(all_rebuy)"',
)
TOGETHER = game_from('title = "Test"\nwins = "together"')
NAMED = game_from('title = "Test"\nwins = "named"\nplayers = [4, 5]\nteams = [4, 5]')


def test_rebuys_add_up_and_cents_are_exact():
    bought = "20 20; rebuy Ann=10.10; rebuy Ann=2.40"
    session = play(POKER, 2, f"{bought}; Ann=0.30; Bob=rest")
    assert (session.problems, session.scores, session.winners) == ([], [-32.2, 32.2], ["Bob"])
    short = play(POKER, 2, f"{bought}; 0.30 52")
    assert "These make 52.30 for out, and the pad has 52.50" in short.advice


def test_the_money_of_someone_who_has_left_is_still_part_of_the_total():
    session = play(POKER, 3, "20 20 20; Bob=30; leave Bob; Ann=25 Cy=rest")
    assert (session.problems, session.scores, session.is_over) == ([], [5, 10, -15], True)


@pytest.mark.parametrize("typed", ["-$1.25", "$-1.25", "-1.25€"])
def test_a_currency_sign_may_stand_either_side_of_a_minus(typed):
    losses = game("won", "", '[box.won]\nmin = "none"\ndecimals = 2')
    assert play(losses, 2, f"{typed} 0").scores == [-1.25, 0]


def test_money_is_taken_and_shown_with_its_own_places():
    played = play(POKER, 2, "$20 20€; rebuy Bob=$10.1").replay
    assert (played.entries[1], played.steps[1].told) == (
        "rebuy Bob=10.10",
        "Rebuy: Bob adds 10.10.",
    )
    assert play(POKER, 2, "rebuy Ann=0.205").problems == [("invalid", "number.fraction")]


def test_an_addition_after_a_later_box_is_warned_of():
    assert play(POKER, 3, "9 9 9; Ann=5; rebuy Bob=5").problems == []
    assert play(POKER, 3, "9 9 9; Ann=5; rebuy Ann=5").problems == [("warning", "box.late")]


def test_a_box_answers_to_its_label_and_a_name_alone_gives_its_only_score():
    said = "Full House Ann; three of a kind Bob 21; small straight Ann=0; yahtzee Bob"
    session = play("yahtzee", 2, said)
    assert (session.problems, session.scores) == ([], [25, 71])
    assert play("yahtzee", "Straight Bob", "small straight 30").scores == [30, 0]


def test_a_late_addition_is_checked_and_only_a_full_pad_takes_one():
    assert play(POKER, 2, "20 20; 30 10; rebuy Ann=5").problems == [("error", "box.total")]
    assert play(POKER, 2, "20 20; end; rebuy Ann=5").problems == [("error", "entry.finished")]


def test_an_added_box_belongs_to_the_round_in_hand():
    fines = game("a - fine", rest="[box.a]\n[box.fine]\nadds = true\nmax = 3")
    assert play(fines, 2, "fine Ann=1; fine Ann=2; 9 9; 1 1; fine Bob=3; 0 0").scores == [7, 7]
    assert play(fines, 2, "fine Ann=2; fine Ann=2").problems == [("error", "box.range")]


def test_a_box_without_decimals_refuses_them():
    assert play(game(), 1, "52.50").problems == [("invalid", "number.fraction")]


def test_a_box_is_asked_only_of_the_sides_for_which_its_when_is_true():
    doubled = game("a + b", rest='[box.a]\n[box.b]\nwhen = "a > 5"')
    assert play(doubled, 2, "1 2; 9 3; 4").scores == [14, 5]
    assert play(doubled, 2, "9 3; 4 0").scores == [13, 3]
    for entries in ("9 3; b 4 1", "b 4 1; 9 3"):
        assert play(doubled, 2, entries).problems == [("error", "box.unasked")]


def test_a_fixed_number_of_rounds_gives_each_side_that_many_turns():
    darts = game(top='turns = "in order"\nrounds = 2')
    session = play(darts, 2, "1; 2; 3; 4")
    assert (session.scores, session.winners) == ([4, 6], ["Bob"])
    assert play(darts, 2, "1; 2; 3; Ann=3").problems == [("error", "box.last-turn")]


def test_a_check_on_one_box_says_nothing_of_a_turn_in_another():
    either = game("a + b", 'turns = "any order"', '[box.a]\n[box.b]\n[[check]]\nthat = "b > 0"')
    assert play(either, 2, "a Ann=1").problems == []
    assert play(either, 2, "b Ann=0").problems == [("error", "box.check")]


def test_turns_share_a_row_until_a_side_goes_again():
    played = play("farkle", 3, "500; 0; 600; Bob=500; Bob=50; Cy=50").replay
    rows = [(row.label, [cell.value for cell in row.cells]) for row in rows_of(played)]
    assert rows == [("1", [500, 0, 600]), ("2", [None, 500, None]), ("3", [None, 50, 50])]


def test_a_box_of_turns_is_averaged_over_its_own_entries():
    played = play("cribbage", 2, "peg Ann=2; hand Ann=8; peg Ann=1; hand Ann=12").replay
    records = box_records([played.result.standings[0].figures])
    assert records == [BoxRecord("peg", 1.5, 2, 2), BoxRecord("hand", 10, 12, 2)]


def test_a_hint_gives_each_sides_own_value_where_they_differ():
    meld = '[let]\nmeld = "50 if total < 1500 else 90"\n[box.a]'
    canasta = game(top='dealer = false\nhint = "Open with {meld}."', rest=meld)
    assert play(canasta, 2).hints == ["Round 1. Open with 50."]
    assert play(canasta, 2, "1500 0").hints == ["Round 2. Open with 90 (Ann) and 50 (Bob)."]


def test_a_number_past_its_list_of_words_is_shown_as_it_is():
    trumps = game(
        top='dealer = false\nhint = "{round}!"', rest='[words]\nround = ["Cups"]\n[box.a]'
    )
    assert [play(trumps, 1, each).hints for each in ([], "1")] == [
        ["Round 1. Cups!"],
        ["Round 2. 2!"],
    ]


@pytest.mark.parametrize(("entry", "winners"), [("won", ["Ann+Bob+Cy"]), ("lost", [])])
def test_everyone_wins_or_loses_together(entry, winners):
    session = play(TOGETHER, 3, entry)
    assert (session.problems, session.is_over, session.winners) == ([], True, winners)
    assert not session.replay.result.is_draw
    assert next_question(play(TOGETHER, 3).replay.position) == ("Have you won or lost?", "won")


def test_everyone_wins_together_by_reaching_the_end_in_time():
    fireworks = game(top='wins = "together"\nrounds = 2\nends = "total >= 9"')
    assert play(fireworks, 2, "5; 4").winners == ["Ann+Bob"]
    assert play(fireworks, 2, "5; won").winners == ["Ann+Bob"]
    lost = play(fireworks, 2, "5; 3")
    assert (lost.is_over, lost.winners) == (True, [])


def test_teams_with_only_a_winner_need_no_plus_and_may_be_uneven():
    session = play(NAMED, 5, "Di")
    assert (session.winners, session.scores) == (["Bob+Di"], [None, None])
    assert play(NAMED, "Ann Bob+Cy+Di+Ed").problems == [("error", "table.teams")]


def test_naming_every_side_asks_whether_it_is_a_draw_or_a_win_for_all(companion):
    companion("games add Pandemic", "start pandemic Ann Bob")
    assert companion.refusal("log winner Ann Bob") == (1, "own.all-named")
    offered = companion.run("log winner Ann Bob").err.splitlines()[1].partition(": ")[2]
    assert "Ann and Bob win." in companion(f"log {offered}").said
    assert "A draw." in companion("undo", "log winner Ann Bob --force").said


@pytest.mark.parametrize("is_won", [True, False])
def test_a_result_for_everyone_is_neither_a_draw_nor_a_contest(is_won):
    fields = for_everyone(play(game(), 3).replay.position.table, is_won=is_won)
    session = play(game(), 3, " ".join(["result Ann=3 Bob=2 Cy=2", *fields]))
    assert (session.each("winner"), session.scores) == ([is_won] * 3, [3, 2, 2])
    assert not (session.replay.result.is_draw or session.replay.result.is_contest)


def test_cards_are_listed_with_exact_values():
    values = '[cards.values]\nAce = { value = "1/3", also = ["1"], copies = 2 }\n7 = 0.5'
    cards = game(rest=f'[box.a]\n[cards]\nbox = "a"\ncopies = 4\n{values}').card_list
    assert cards.box == "a"
    assert cards.faces == (Face("ace", Fraction(1, 3), 2, ("1",)), Face("7", Fraction(1, 2), 4))


def grid_of(name, players, entries=(), rules=""):
    at = play(name, players, entries, rules).replay.position
    return at.game.grid(at)


def test_the_grid_says_which_boxes_are_ticks_and_which_are_known_together():
    scopa = [(box.name, box.step, box.tick) for box in grid_of("scopa", 2).boxes]
    assert scopa == [
        ("cards", 1, ""),
        ("coins", 1, ""),
        ("settebello", 1, "one"),
        ("primiera", 1, "at most one"),
        ("sweeps", 1, ""),
    ]
    assert grid_of("scopa", 2, rules="napola=yes").boxes[-1].label == "Napola"
    assert [box.step for box in grid_of("wizard", 3).boxes] == [1, 2]


def test_a_cell_of_the_grid_is_limited_by_its_boxs_total():
    grid = grid_of("wizard", 3, "0 0 0; 1 0 0; 1 1 1; Ann=2")
    assert (grid.round, grid.due, grid.boxes[1].total) == (2, "tricks", 2)
    assert grid.boxes[1].cells[:2] == (
        (2, False, 0, 2, None, (0, 1, 2)),
        (None, True, 0, 2, None, (0, 1, 2)),
    )


def test_a_single_pad_shows_its_subtotals_and_keeps_its_cells_when_it_is_full():
    grid = grid_of("yahtzee", 2, "sixes Ann=30; fives Ann=25; threes Ann=9")
    assert (grid.round, grid.turn, grid.boxes[2].cells[0].value) == (None, 1, 9)
    assert grid.lines[:2] == (("Upper", "sixes", (64, 0)), ("Bonus", "sixes", (35, 0)))
    full = grid_of(POKER, 1, "2.5; 2.5")
    assert [(box.cells[0].value, box.cells[0].is_open) for box in full.boxes] == [
        (Decimal("2.5"), False),
        (None, True),
        (Decimal("2.5"), False),
    ]


CARDS = "[box.a]\n[cards.values]\n"
BAD_FILES = [
    (file_with(top='turns = "yes"'), '"in order" or "any order"'),
    (file_with(top="last_turn = true"), "needs turns and ends"),
    (file_with(top='turns = "in order"', rest="[box.a]\ntotal = 3"), "a turn scores at once"),
    (file_with(top='rank = "a"'), "rank: a cannot be known here"),
    (file_with(top="end_bonus = 5"), "needs ends"),
    (file_with(top='wins = "named"'), "has no boxes"),
    (file_with(top='wins = "lowest if a"'), "wins: a cannot be known here"),
    (file_with(top='together = ["b"]'), 'together: there is no name "b"'),
    (file_with(top='together = "a"'), "a list of texts"),
    (file_with(rest="[box.a]\nadds = true"), "neither adds nor when"),
    (file_with(rest='[box.a]\n[box.b]\nwhen = "c"\n[box.c]'), "box.b.when: c cannot be known"),
    (file_with(rest="[box.a]\ndecimals = 4"), "places up to 3"),
    (file_with(rest='[box.a]\n[words]\nround = ["x"]'), "Write {round} in the hint"),
    (file_with(top='hint = "{round}"', rest=f"[box.a]\n[words]\nround = {['x'] * 101}"), "is 100"),
    (file_with(rest=f'[box.a]\n[remarks]\n{"x" * 31} = "a"'), "is 30 characters"),
    (file_with(rest="[box.a]\n[remarks]\n" + "".join(f"r{n} = 1\n" for n in range(41))), "is 40"),
    (file_with(rest="[box.a]\n[cards]"), "cards.values: this is missing"),
    (file_with(rest=f'{CARDS}ace = "1/0"'), 'a fraction such as "1/3"'),
    (file_with(rest=f"{CARDS}ace = {{value = 1, copies = 0}}"), "from 1 to"),
    (file_with(rest=f'{CARDS}ace = {{value = 1, also = ["2"]}}\n2 = 2'), "share a name"),
    (file_with(rest=CARDS + "".join(f"{n} = 1\n" for n in range(101))), "100 kinds of card"),
    (file_with(rest=f"{CARDS}ace = 1\n[cards]\nbest_of_each_suit = true"), "unless a deck"),
    (file_with(rest=f'{CARDS}ace = 1\n[cards]\nbox = "b"'), "cards.box"),
]


@pytest.mark.parametrize(("text", "said"), BAD_FILES, ids=[said for _, said in BAD_FILES])
def test_a_bad_file_is_refused_with_the_key_and_the_cause(text, said):
    assert said in refusal_of(text)
