"""Each game on the shelf scores by its published rules, and refuses what cannot happen."""

import pytest

from companion.core.asking import next_question
from companion.core.box_records import BoxRecord, box_records
from tests.support.table import play

SCOPA_DEAL = "22 18; 6 4; Ann; Bob; sweeps Ann=1"
UPPER_63 = "ones 3; twos 6; threes 9; fours 12; fives 15; sixes 18"
LOWER = "triple 20; quad 0; house 25; small 30; large 0; yahtzee 50; chance 9"


def nobody_bids(rounds, players, cards=lambda number: number, then=""):
    """Rounds in which everyone bids 0 and the first player takes every trick."""
    others = " 0" * (players - 1)
    return "; ".join(f"0{others}; {cards(n)}{others}{then}" for n in range(1, rounds + 1))


@pytest.mark.parametrize(
    ("game", "players", "rules", "entries", "scores", "is_over"),
    [
        ("scopa", 2, "", SCOPA_DEAL, [4, 1], False),
        ("scopa", 4, "target=4", SCOPA_DEAL, [4, 1], True),
        ("scopa", 2, "", "20 20; 5 5; Bob; primiera; sweeps", [0, 1], False),
        ("scopa", 3, "", "15 15 10; 3 3 4; Cy; Ann; sweeps", [1, 0, 2], False),
        ("scopa", 2, "target=2", "22 18; 4 6; Bob; Ann; sweeps", [2, 2], False),
        ("tressette", 4, "", "7 4; Ann=3; 11 0; declared", [21, 4], True),
        ("tressette", 2, "target=7", "7 4; Bob=3", [7, 7], False),
        ("hearts", 4, "", "13 5 8 0; Cy=26", [39, 31, 8, 26], False),
        ("hearts", 3, "target=20", "Ann=20 Bob=rest", [20, 6, 0], True),
        ("spades", 4, "", "4 5; 7 6; Bob=1", [43, 151], False),
        ("spades", 4, "", "1 7; 7 6; nil; 2 3; 7 6; nil; 2 3; 10 3; nil", [-31, -7], False),
        ("spades", 4, "target=60", "6 7; 6 7; nil", [60, 70], True),
        ("oh-hell", 3, "cards=2", "1 1 0; 2 0 0; 1 0 0; 1 0 0; 0 2 1; 0 2 0", [23, 22, 20], True),
        ("wizard", 3, "", "1 0 1; 1 0 0; 2 0 0; 0 2 0", [10, 0, 10], False),
        ("wizard", 6, "", nobody_bids(10, 6), [-550, *[200] * 5], True),
        ("wizard", 5, "", nobody_bids(11, 5), [-660, *[220] * 4], False),
        ("skull-king", 3, "", "1 0 1; 1 0 0; Ann=30", [50, 10, -10], False),
        ("skull-king", 2, "", "0 0; 1 0; Ann=30", [-10, 10], False),
        ("skull-king", 2, "kraken=yes", "0 1; 0 0; bonus", [10, -10], False),
        (
            "skull-king",
            8,
            "",
            nobody_bids(10, 8, lambda number: min(number, 8), "; bonus"),
            [-520, *[520] * 7],
            True,
        ),
        ("yahtzee", 1, "", UPPER_63, [98], False),
        ("yahtzee", 1, "", UPPER_63.replace("ones 3", "ones 2"), [62], False),
        ("yahtzee", 1, "", f"{UPPER_63}; {LOWER}; extra 2", [432], True),
    ],
)
def test_scores(game, players, rules, entries, scores, is_over):
    session = play(game, players, entries, rules)
    assert (session.problems, session.scores, session.is_over) == ([], scores, is_over)


@pytest.mark.parametrize(
    ("game", "players", "rules", "entries", "code", "said"),
    [
        ("scopa", 2, "", "cards 22 19", "box.total", "41 cards, and round 1 has 40"),
        ("scopa", 2, "", "coins 6 5", "box.total", "1 too many"),
        ("scopa", 2, "", "coins 8 2; cards 5 35", "box.check", "Ann has cards 5 and coins 8"),
        ("scopa", 2, "", "coins 10 0; settebello Bob", "box.check", "Bob has coins 0"),
        ("scopa", 2, "", "settebello", "box.total", "1 too few"),
        ("scopa", 2, "", "settebello Ann Bob", "box.total", "2 settebello"),
        ("scopa", 2, "", "primiera Ann Bob", "box.check", "Only one side"),
        ("scopa", 2, "", "cards 36 4; sweeps Bob=3", "box.check", "cards 4 and sweeps 3"),
        ("scopa", 5, "", [], "table.players", "not 5"),
        ("tressette", 2, "", "points 7 5", "box.total", "12 points, and round 1 has 11"),
        ("tressette", 2, "", "declared Ann=5", "box.check", "3 or 4"),
        ("tressette", 2, "", "declared 16 9", "box.check", "at most 21"),
        ("tressette", 2, "", "join Cy", "join.full", "2 or 4 players"),
        ("hearts", 4, "", "13 12 0 0", "box.total", "25 points"),
        ("hearts", 4, "", "12 12 2 0", "box.check", "queen of spades"),
        ("hearts", 3, "", "Ann=13 Bob=17 Cy=-4", "box.range", "Cy has -4"),
        ("hearts", 3, "", "score 30 -4 0", "box.final", "Bob has -4"),
        ("spades", 4, "", "bid 14 2", "box.range", "0 to 13"),
        ("spades", 4, "", "tricks 7 7", "box.total", "14 tricks"),
        ("spades", 4, "", "nil Ann=3", "box.range", "-2 to 2"),
        ("spades", 4, "", "bid 4 5; nil Ann=2", "box.check", "bid 4 and nil 2"),
        ("spades", 4, "", "tricks 0 13; nil Ann=-1", "box.check", "tricks 0 and nil -1"),
        ("spades", "Ann+Bob+Cy Di", "", [], "table.teams", "two teams of 2"),
        ("oh-hell", 3, "", "bid 8 0 0", "box.range", "in round 1 can be 0 to 7"),
        ("oh-hell", 3, "hook=yes", "bid 3 2 2", "box.check", "Ann 3, Bob 2 and Cy 2"),
        ("oh-hell", 3, "", "3 2 2; 3 2 2; 0 0 0; 3 2 2", "box.total", "round 2 has 6"),
        ("oh-hell", 7, "cards=8", [], "box.table", "7 players and cards 8"),
        ("wizard", 3, "", "bid 2 0 0", "box.range", "0 or 1"),
        ("wizard", 3, "", "1 0 1; 1 1 0", "box.total", "These make 2 tricks, and round 1 has 1."),
        ("wizard", 3, "", "tricks Ann=1 Bob=1", "box.total", "already make 2 tricks"),
        ("wizard", 3, "hook=yes", "Ann=1; Bob=0; Cy=0", "box.check", "may not add up"),
        ("wizard", 3, "", "bid 1 0 1; bid Bob=1", "box.filled", "Bob has 0"),
        ("wizard", 3, "", "score 15 20 30", "box.final", "Ann has 15"),
        ("skull-king", 3, "", "tricks 0 0 0", "box.total", "1 too few"),
        ("skull-king", 3, "kraken=yes", "tricks 1 1 0", "box.total", "1 too many"),
        ("skull-king", 3, "", "bonus Ann=15", "box.check", "tens"),
        ("yahtzee", 2, "", "sixes Ann=13", "box.range", "0, 6, 12, 18, 24 or 30"),
        ("yahtzee", 2, "", "house Ann=30", "box.range", "0 or 25"),
        ("yahtzee", 2, "", "chance Ann=4", "box.range", "5 to 30"),
        ("yahtzee", 2, "", "triple Ann=4", "box.check", "at least 5"),
        ("yahtzee", 2, "", "quad Ann=31", "box.range", "0 to 30"),
        ("yahtzee", 2, "", "extra Ann=1; yahtzee Ann=0", "box.check", "only with 50"),
        ("yahtzee", 2, "", "ones Ann=3; ones Ann=2", "box.filled", "Ann has 3"),
        ("yahtzee", 2, "", "score 2500 200", "box.final", "1,575"),
    ],
)
def test_refusals(game, players, rules, entries, code, said):
    session = play(game, players, entries, rules)
    assert session.problems == [("error", code)] and said in session.advice


def test_level_leaders_given_as_totals_get_a_warning():
    assert play("scopa", 2, "score 12 12").problems == [("warning", "box.final")]


@pytest.mark.parametrize(
    ("game", "players", "entries", "hint", "ask"),
    [
        # Neither pad can tell who deals, after a drawn hand or one that was thrown in.
        (
            "gin-rummy",
            2,
            "knock",
            "Round 2. Play to 100.",
            "Who knocked or went gin? Name nobody for a drawn hand",
        ),
        ("euchre", 4, [], "Round 1. Play to 10.", "Who made trumps?"),
        ("wizard", 3, [], "Round 1 of 20. Ann deals.", "How many tricks does each bid?"),
        (
            "oh-hell",
            3,
            "3 2 2; 3 2 2; 1 1 1; Bob=2",
            "Round 2 of 13. Bob deals. Cards each: 6.",
            "How many tricks did each take? This is for Ann and Cy. They make 6 in all.",
        ),
        (
            "scopa",
            4,
            f"{SCOPA_DEAL}; {SCOPA_DEAL}; 20 20; 5 5",
            "Round 3. Cy deals. Play to 11.",
            "Who has the seven of coins?",
        ),
        (
            "yahtzee",
            1,
            f"{UPPER_63}; triple 9; quad 0; small 0; large 0; chance 9",
            "",
            "Full house: 25?",
        ),
        (
            "yahtzee",
            2,
            "ones 1 1; twos 2 2; threes 3 3; fours 4 4; fives 5 5; sixes 6 6; chance Ann=9",
            "",
            "Which box is next for Bob, and what goes in it?",
        ),
    ],
)
def test_the_round_the_dealer_and_the_next_box_are_shown(game, players, entries, hint, ask):
    session = play(game, players, entries)
    assert (" ".join(session.hints), next_question(session.replay.position).ask) == (hint, ask)


def test_a_round_shares_a_row_of_the_pad_and_bids_are_noted():
    played = play("wizard", 3, "1 0 1; 1 0 0; Cy=2").replay
    game, steps = played.position.game, [(step.before, step.entry) for step in played.steps]
    assert [game.pad_label(*step) for step in steps] == ["1", "1", "2"]
    assert [game.pad_notes(*step) for step in steps[1:]] == [{}, {2: "bid 2"}]
    assert [game.turn(at) for at, _ in steps] == [0, 0, 1]
    assert played.steps[1].told.endswith("Round 1 scores Ann 30, Bob 20 and Cy -10.")


def test_a_players_boxes_are_averaged_over_rounds_and_not_sessions():
    sessions = ["1 0 1; 1 0 0; 2 0 0; 2 0 0; Ann=3", "0 0 0; 0 1 0"]
    figures = [play("wizard", 3, each).replay.result.standings[0].figures for each in sessions]
    assert box_records(figures) == [BoxRecord("bid", 1, None, 3), BoxRecord("tricks", 1, 2, 3)]
