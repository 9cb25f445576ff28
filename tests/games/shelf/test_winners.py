"""Who wins the shelf's games, under each house rule, and what they refuse along the way."""

import json

import pytest

from companion.core.game import Definition
from companion.games import own_game, page_text, shelf_games
from companion.games.shelf import shelf_title
from companion.scoring.pad import rows_of
from tests.support.commands import ROOT
from tests.support.table import play

GIN_TO_100 = "knock Bob; 5 4; knock Ann; 0 80"
SCOPA_DEAL = "22 18; 6 4; Ann; Bob; sweeps"
FULL_PAD = (
    "ones 3; twos 6; threes 9; fours 12; fives 15; sixes 18; "
    "triple 20; quad 0; house 25; small 30; large 0; yahtzee 50; chance 9"
)


def case(game, players, rules, entries, *expected):
    return pytest.param(
        game, players, rules, entries, *expected, id=f"{game} {rules} {entries}"[:70]
    )


@pytest.mark.parametrize(
    ("game", "players", "rules", "entries", "scores", "winners"),
    [
        case("skyjo", 3, "", "10 10 30; Ann", [20, 10, 30], None),
        case("skyjo", 2, "", "9 10; Ann; -2 -5; Ann", [7, 5], None),
        case("skyjo", 2, "", "50 40; Ann", [100, 40], ["Bob"]),
        case("uno", 3, "", "Bob; 300 0 200", [0, 500, 0], ["Bob"]),
        case("uno", 3, "own=yes", "Bob; 500 0 20", [500, 0, 20], ["Bob"]),
        case("flip-7", 3, "", "100 100 90; 100 100 90", [200, 200, 180], None),
        case("flip-7", 3, "", "100 100 90; 100 100 90; 0 5 30", [200, 205, 210], ["Cy"]),
        case("phase-10", 3, "phases=2", "0 50 5; Ann Bob; 5 0 5; Bob", [5, 50, 10], ["Bob"]),
        case("phase-10", 2, "phases=2", "0 50; Ann Bob; 5 0; Ann Bob", [5, 50], ["Ann"]),
        case("phase-10", 2, "", "0 5; Ann; 0 5; Ann; 90 0; Bob; end", [90, 10], ["Ann"]),
        case("five-crowns", 2, "", "; ".join(["0 3"] * 11), [0, 33], ["Ann"]),
        case("gin-rummy", 2, "", "knock Ann; 4 20; knock Ann; 0 9", [50, 0], None),
        case("gin-rummy", 2, "", "knock Ann; 7 7; knock Ann; 7 2", [0, 55], None),
        case("gin-rummy", 2, "", "knock Ann; 0 0; knock; knock Bob; 3 1", [25, 2], None),
        case("gin-rummy", 2, "", GIN_TO_100, [230, 26], ["Ann"]),
        case("gin-rummy", 2, "gin=20 line=20 shutout=yes", GIN_TO_100, [220, 21], ["Ann"]),
        case("gin-rummy", 2, "shutout=yes", "knock Ann; 0 80", [330, 0], ["Ann"]),
        case(
            "gin-rummy", 2, "big_gin=31", "knock Ann; 0 9; big Ann; knock Bob; 5 4", [40, 1], None
        ),
        case(
            "gin-rummy", 2, "game=0 line=200", f"knock Bob; 5 4; {GIN_TO_100}", [305, 402], ["Ann"]
        ),
        case("cribbage", 2, "target=9", "peg Bob=8; peg Ann=2; hand Ann=7", [9, 8], ["Ann"]),
        case("cribbage", 4, "target=9", "hand Cy=8 Di=12", [8, 12], ["Bob+Di"]),
        case("farkle", 3, "target=1000", "500; 1000; 0", [500, 1000, 0], None),
        case("farkle", 3, "target=1000", "500; 1000; 0; 550", [1050, 1000, 0], ["Ann"]),
        case("farkle", 3, "target=1000", "500 1000 0; leave Ann", [500, 1000, 0], ["Bob"]),
        case("farkle", 2, "opening=0", "50; 0", [50, 0], None),
        case("euchre", 4, "", "Ann; alone; 3 2; Ann; alone; 5 0; Ann; alone; 2 3", [3, 2], None),
        case("euchre", 4, "target=5", "Bob; Bob; 1 4; Bob; Bob; 0 5", [0, 5], ["Bob+Di"]),
        case("hearts", 3, "moon_off=yes", "Ann=26", [-26, 0, 0], None),
        case("hearts", 3, "jack=yes", "Ann=26; Bob; 13 13 0; Ann", [3, 29, 26], None),
        case("scopa", 2, "napola=yes", f"{SCOPA_DEAL}; run Bob=4", [3, 5], None),
        case("spades", 4, "", "13 0; 13 0; nil", [130, 200], None),
        case("spades", 4, "", "10 0; 11 2; nil Bob=0", [101, 2], None),
        case("spades", 4, "", "4 5; 5 8; nil Ann=-1", [-59, 53], None),
        case("spades", 4, "nil_helps=no", "4 5; 5 8; nil Ann=-1; 2", [-138, 53], None),
        case("spades", 4, "sandbags=no", "1 1; 12 1; nil", [21, 10], None),
        case("spades", 4, "blind_nil=yes", "4 9; 4 9; nil Ann=1; blind Ann=1", [240, 90], None),
        case("skull-king", 2, "", "0 0; 0 0; bonus", [10, 10], None),
        case("skull-king", 3, "", "0 0 0; 1 0 0; bonus Ann=-20", [-30, 10, 10], None),
        case("yahtzee", 1, "", f"extra 1; {FULL_PAD}; extra 1", [432], []),
        case("yahtzee", 1, "", FULL_PAD, [232], []),
    ],
)
def test_scores_and_winners(game, players, rules, entries, scores, winners):
    session = play(game, players, entries, rules)
    assert (session.problems, session.scores) == ([], scores)
    assert (session.winners if session.is_over else None) == winners


@pytest.mark.parametrize(
    ("game", "players", "rules", "entries", "code", "said"),
    [
        case("skyjo", 2, "", "-18 3", "box.range", "-17 to 140"),
        case("skyjo", 2, "", "out Ann Bob", "box.total", "1 too many"),
        case("uno", 2, "", "Ann; 5 20", "box.check", "Ann has a tick for Out and points 5"),
        case("uno", 2, "", "out", "box.total", "1 too few"),
        case("flip-7", 2, "", "172 0", "box.range", "0 to 171"),
        case("phase-10", 2, "", "0 12", "box.check", "Bob has points 12"),
        case("phase-10", 3, "", "0 0 5", "box.check", "Exactly one"),
        case("phase-10", 2, "", "5 5", "box.check", "Exactly one"),
        case("phase-10", 2, "", "0 5; Bob", "box.check", "Ann has points 0 and no tick for Made"),
        case("phase-10", 2, "", "score 0 50", "box.totals-do-not-decide", "Say who won"),
        case("five-crowns", 2, "", "3 4", "box.check", "Someone went out"),
        case("five-crowns", 2, "", "0 2", "box.check", "Bob has points 2"),
        case("five-crowns", 2, "", "0 151", "box.range", "in round 1 can be 0 to 150"),
        case("gin-rummy", 2, "", "Ann; 11 20", "box.check", "a tick for Knock and deadwood 11"),
        case("gin-rummy", 2, "", "Ann Bob", "box.check", "Only one"),
        case("gin-rummy", 2, "", "deadwood 3 20; knock", "box.unasked", "look again at knock"),
        case("cribbage", 2, "", "hand Ann=19", "box.check", "Ann has hand 19"),
        case("cribbage", 2, "", "crib Bob=26", "box.check", "Bob has crib 26"),
        case("cribbage", 2, "", "Ann 19", "box.check", "a hand or a crib"),
        case("cribbage", 2, "", "hand Ann=30", "box.range", "0 to 29"),
        case("cribbage", 2, "target=8", "hand Ann=8; hand Bob=16", "entry.finished", "finished"),
        case("cribbage", 2, "", "score 121 129", "box.final", "as soon as"),
        case("farkle", 2, "", "525", "box.check", "fifties"),
        case("farkle", 2, "opening=400", "350", "box.check", "It takes 400 in one turn"),
        case("farkle", 3, "target=500", "500; 0; Ann=50", "box.last-turn", "Still to play: Cy"),
        case("euchre", 4, "", "tricks 3 3", "box.total", "6 tricks"),
        case("euchre", 4, "", "Ann; Bob", "box.check", "no tick for Maker and a tick for Alone"),
        case("euchre", 4, "", "score 10 11", "box.final", "only one reaches"),
        case("scopa", 2, "", "run Ann=3", "box.unasked", "napola"),
        case("scopa", 2, "napola=yes", "coins 6 4; run Bob=5", "box.check", "Bob 5"),
        case("spades", 4, "", "0 9; 3 10; nil Ann=-1", "box.check", "two nils"),
        case("skull-king", 3, "", "0 0 0; 1 0 0; bonus Ann=500", "box.range", "-20 to 400"),
        case("skull-king", 3, "", "1 0 0; 1 0 0; bonus Ann=200", "box.check", "So few tricks"),
        case("skull-king", 3, "", "1 0 0; 1 0 0; bonus Ann=-20", "box.check", "bid is missed"),
        case("skull-king", 3, "", "1 1 0; 1 0 0; bonus Bob=-10", "box.check", "Rascal"),
        case(
            "skull-king",
            3,
            "",
            "0 0 0; 1 0 0; bonus; 0 0 0; 1 1 0; bonus Ann=-10 Bob=-20",
            "box.check",
            "Rascal",
        ),
        case(
            "skull-king",
            3,
            "kraken=yes",
            "0 0 0; 0 0 0; bonus; 0 0 0; 0 0 0; bonus; 0 0 0; 0 0 0",
            "box.total",
            "1 too few",
        ),
        case("tressette", 2, "", "declared 23 0", "box.range", "0 to 19"),
        case("yahtzee", 2, "", "score 3 200", "box.final", "Ann has 3"),
    ],
)
def test_refusals(game, players, rules, entries, code, said):
    session = play(game, players, entries, rules)
    assert session.problems == [("error", code)] and said in session.advice


def test_two_hands_in_one_entry_may_not_hide_who_counted_out_first():
    assert play("cribbage", 2, "hand 8 16", "target=8").problems == [("invalid", "box.turn-order")]


@pytest.mark.parametrize(
    ("game", "players", "rules", "entries"),
    [
        case("skyjo", 3, "target=20", "5 5 10; Cy"),
        case("uno", 3, "own=yes target=50", "Ann; 0 9 20; Bob; 9 0 30"),
        case("phase-10", 3, "phases=2", "0 5 5; Ann Bob; 5 0 5; Ann Bob"),
        case("five-crowns", 3, "hands=1", "0 0 9"),
        case("farkle", 3, "target=500", "500; 500; 0"),
    ],
)
def test_a_level_finish_is_shared_until_a_play_off(game, players, rules, entries):
    assert play(game, players, entries, rules).winners == ["Ann", "Bob"]
    assert play(game, players, f"{entries}; tiebreak Bob", rules).winners == ["Bob"]


@pytest.mark.parametrize(
    ("game", "players", "rules", "entries", "winner"),
    [
        case("cribbage", 2, "target=9", "hand 8 8; peg Bob=1", "Bob"),
        case(
            "euchre", 4, "target=2", "Ann; alone; 3 2; Bob; alone; 2 3; Bob; alone; 2 3", "Bob+Di"
        ),
        case("gin-rummy", 2, "target=9", "Ann; 1 9; Bob; 9 1; Bob; 2 1", "Bob"),
    ],
)
def test_sides_that_are_level_at_the_brink_are_parted_by_the_next_score(
    game, players, rules, entries, winner
):
    assert play(game, players, entries, rules).winners == [winner]


@pytest.mark.parametrize(
    ("game", "rules", "entries", "hint"),
    [
        ("five-crowns", "", "; ".join(["0 3"] * 9), "Cards each: 12. Queens are wild."),
        ("phase-10", "", "0 5; Ann", "a run of 4 (Ann) and phase 1, two sets of 3 (Bob)."),
        ("farkle", "target=500", "500", "One last turn for Bob."),
    ],
)
def test_hints(game, rules, entries, hint):
    assert play(game, 2, entries, rules).hints[0].endswith(hint)


def test_a_round_that_deserves_a_name_gets_it_in_words_and_on_the_pad():
    played = play("hearts", 3, "Bob=26; 13 13 0; Bob=26; join Di").replay
    told = [step.told.endswith("Bob shot the moon.") for step in played.steps]
    noted = [row.cells[1].note == "shot the moon" for row in rows_of(played)]
    assert told == noted == [True, False, True, False]


@pytest.mark.parametrize("game", shelf_games(), ids=lambda game: game.key)
def test_its_file_is_named_after_its_title(game):
    assert shelf_title(game.key) == game.title


def stored_definitions(document):
    if isinstance(document, dict) and document.get("file") and "key" in document:
        yield Definition(**document)
    elif isinstance(document, dict):
        for part in document.values():
            yield from stored_definitions(part)


def test_a_session_played_under_an_earlier_file_is_still_the_shelfs():
    files = (ROOT / "tests" / "book" / "format-2").rglob("*.json")
    stored = [each for file in files for each in stored_definitions(json.loads(file.read_bytes()))]
    shelf = {game.key: game.definition for game in shelf_games()}
    earlier = [each for each in stored if each.key in shelf and each != shelf[each.key]]
    assert earlier
    for definition in earlier:
        assert own_game(definition).on_shelf and page_text(own_game(definition))
        assert own_game(definition._replace(file=f"{definition.file}# ours\n")).is_own


def test_gin_totals_that_either_could_have_won_with_need_the_winner(companion):
    line = "record gin-rummy Ann=225 Bob=246"
    assert companion.refusal(line) == (1, "box.final")
    assert companion.json(f"{line} --winner Ann")["standings"][0]["players"] == ["Ann"]
    assert companion.json("record gin-rummy Ann=140 Bob=246")["standings"][0]["players"] == ["Bob"]


@pytest.mark.parametrize(
    ("game", "totals"), [("cribbage", "500 3"), ("five-crowns", "9000 0"), ("uno", "900 800")]
)
def test_impossible_final_totals(game, totals):
    assert play(game, 2, f"score {totals}").problems == [("error", "box.final")]


def test_whoever_went_out_may_leave_before_the_round_is_all_written():
    session = play("five-crowns", 3, "points Ann=5 Cy=0; leave Cy; points Bob=6")
    assert (session.problems, session.scores[:2]) == ([], [5, 6])


@pytest.mark.parametrize("typed", ["nobody", "knock none"])
def test_nobody_is_an_answer(typed):
    assert play("gin-rummy", 2, typed).replay.entries == ("knock",)


def test_a_total_that_is_a_range_is_not_given_as_one_number():
    session = play(
        "skull-king", 3, "0 0 0; 1 0 0; bonus; 0 0 0; 2 0 0; bonus; 0 0 0; 0 0 0", "kraken=yes"
    )
    assert "round 3 has at least 1" in session.advice


def test_a_turn_out_of_order_is_pointed_out(companion):
    companion("start farkle Ann Bob Cy", "log Bob=500")
    assert "Warning" not in companion("log Cy=500").said
    [doubt] = companion.json("log Bob=600")["problems"]
    assert (doubt["code"], doubt["message"]) == ("box.out-of-turn", "It was Ann's turn.")


def test_no_is_as_good_an_answer_as_nobody(companion):
    companion("start spades Ann Bob Cy Di", "log bid 4 6", "log tricks 5 8", "log no")
    assert companion.json("status")["entries"][-1] == "nil"


def test_a_list_of_names_may_end_with_and(companion):
    for players in ("Ann Bob and Cy", "Ann, Bob and Cy", "Ann, Bob, and Cy"):
        assert companion.json(f"start phase-10 {players}")["pad"]["sides"] == [
            ["Ann"],
            ["Bob"],
            ["Cy"],
        ]
    companion("log 0 5 10", "log made Ann and Bob")
    assert companion.json("status")["entries"][-1] == "made Ann=1 Bob=1"


def test_a_number_after_count_is_a_card_and_no_part_of_the_title(companion):
    assert companion.json("rules phase --count 10 9")["total"] == 15
    assert companion.json("rules phase 10 --count 9")["total"] == 5


def test_a_number_before_a_plural_says_how_many_cards(companion):
    assert companion.json("rules briscola --count 3 kings")["total"] == 12
    assert companion.json("rules briscola --count 3 bones king")["total"] == 14


def test_the_next_example_can_be_logged_as_one_argument(companion):
    example = companion.json("""start flip-7 'Mary Ann' "O'Neil" """)["next"]["example"]
    assert "Mary Ann 24" in companion(["log", example]).said


def test_a_summary_that_a_house_rule_may_contradict_is_left_out(companion):
    assert "Ten bags" in companion("start spades Ann Bob Cy Di").said
    assert "Ten bags" not in companion("start spades Ann Bob Cy Di --rule sandbags=no").said
