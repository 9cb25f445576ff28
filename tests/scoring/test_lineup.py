"""Words are read as a game and its players in one way, wherever they are typed."""

import json

import pytest

from companion.book import Book
from companion.scoring.lineup import read_lineup


@pytest.mark.parametrize(
    ("typed", "game", "players"),
    [
        ("poo Ann Bob", "poo", ["Ann", "Bob"]),
        ("skull king Ann Bob", "skull king", ["Ann", "Bob"]),
        ("skull k", "skull k", []),
        ("the war of the monsters Ann Bob", "the war of the monsters", ["Ann", "Bob"]),
        ("poo deluxe Ann Bob", "poo deluxe", ["Ann", "Bob"]),
        ("oh Hell Ann Bob", "oh", ["Hell", "Ann", "Bob"]),
        ("war Grandma Jo=25 Ann=15", "war", ["Grandma Jo=25", "Ann=15"]),
        ("spades Ann+Grandma Jo Bob+Cy", "spades", ["Ann+Grandma Jo", "Bob+Cy"]),
        ("poo Ann Bob Cy", "poo", ["Ann", "Bob", "Cy"]),
    ],
)
def test_a_title_or_a_known_name_may_have_several_words(companion, typed, game, players):
    companion("games add 'Poo Deluxe'", "start poo Ann Bob 'Ann Bob' 'Grandma Jo' Hell")
    assert read_lineup(Book(companion.folder), typed.split()) == (game, players)


@pytest.mark.parametrize(("new", "is_doubted"), [("Ida", False), ("Mya", True), ("Cathy", True)])
def test_only_a_likely_slip_is_taken_for_a_known_player(companion, new, is_doubted):
    companion("record war Mia=30 Kathy=10")
    assert ("the same as" in companion(f"start poo {new} Bob").said) == is_doubted


@pytest.mark.parametrize(
    ("words", "sides"),
    [
        ("Mary Ann=5, Bob=3", {"Mary Ann": 5, "Bob": 3}),
        ("Mary Ann = 5,5, Cy=4 and Bob=3", {"Mary Ann": 5.5, "Cy": 4, "Bob": 3}),
        ("'Mary Ann=5, Bob=3'", {"Mary Ann": 5, "Bob": 3}),
        ("Ann=10 and Bob=2", {"Ann": 10, "Bob": 2}),
        ("Mary Ann 10, Bob 2", {"Mary Ann": 10, "Bob": 2}),
        ("Ann=10,Bob=2", {"Ann": 10, "Bob": 2}),
        ("Ann=21,7 'Bob, Jr=3'", {"Ann": 21.7, "Bob, Jr": 3}),
        ("Ann,Bob --winner Ann", {"Ann": None, "Bob": None}),
        ("Ann, Mary Jo --winner Ann", {"Ann": None, "Mary Jo": None}),
    ],
)
def test_commas_part_the_sides_of_a_recorded_game(companion, words, sides):
    companion("games add Golf")
    standings = companion.json(f"record golf {words}")["standings"]
    assert {side["players"][0]: side["score"] for side in standings} == sides


def test_a_known_name_keeps_its_comma(companion):
    companion(["record", "war", '"Lee,J"=30', "Bob=10"])
    assert companion.json("start war Lee,J Bob")["pad"]["sides"] == [["Lee,J"], ["Bob"]]


def test_house_takes_a_title_without_quotes(companion):
    assert companion.json("house gin rummy target=50")["rules"] == {"target": "50"}
    assert companion.json("house gin rummy")["game"] == "gin-rummy"


@pytest.mark.parametrize("words", ["Ann Bob", "Ann=12 Bob=3"])
@pytest.mark.parametrize(("kind", "ways"), [("--together", 2), ("--winner-only", 1)])
def test_record_takes_its_own_advice_where_nothing_is_scored(companion, kind, ways, words):
    companion(f"games add Test {kind}")
    [problem] = json.loads(companion.run(f"record test {words} --json").out)["problems"]
    assert "Give scores" not in problem["fix"] and len(problem["remedies"]) == ways
    for way, is_won in zip(problem["remedies"], (True, False), strict=False):
        recorded = companion.json(f"record test Ann Bob --{way['name']} {way['values'][0]}")
        assert recorded["standings"][0]["winner"] is is_won


def test_an_events_list_may_end_with_and(companion):
    added = companion.json("events add Cup uno Ann, Bob, Cy and Di")
    assert added["players"] == ["Ann", "Bob", "Cy", "Di"]


def test_a_seated_name_of_two_words_is_one_player_beside_its_second(companion):
    companion("start yahtzee Ann 'Mary Ann'")
    assert companion.json("log large Mary Ann")["entries"] == ['large "Mary Ann"=40']


@pytest.mark.parametrize("words", ["Ann, Bob,Cy, Di", "Ann,Bob, Cy,Di", "Ann,Bob,Cy, Di"])
def test_a_list_may_lack_the_space_after_some_commas(companion, words):
    sides = companion.json(f"start hearts {words}")["pad"]["sides"]
    assert sides == [["Ann"], ["Bob"], ["Cy"], ["Di"]]
