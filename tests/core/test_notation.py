import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from companion.core.common_verbs import verbs_of
from companion.core.game import Definition
from companion.core.names import fold
from companion.core.replay import replay
from companion.core.seating import seat
from companion.core.suggestions import suggestions, with_due_verb
from companion.core.words import quote
from companion.games import built_in, built_in_games, own_game
from tests.support.strategies import names
from tests.support.table import play

OWN = own_game(Definition("own", "Own"))


@pytest.mark.parametrize(
    ("game", "players", "typed", "canonical"),
    [
        ("poo", 3, "b 7", "draw Bob 7"),
        ("poo", 3, "  DRAW   bob=KING  Caller=a  # slow!", "draw Bob 10 caller=Ann"),
        ("poo", 3, "Bob 7h", "draw Bob 7"),
        ("poo", "Zoë Bob", "zoe ace", "draw Zoë 1"),
        ("poo", "Al Alan", "al 2", "draw Al 2"),
        ("poo", "O'Neil Bob", "o’n 2", "draw O'Neil 2"),
        ("poo", '"Mary Ann" Bob', "“mary ann” 2", 'draw "Mary Ann" 2'),
        ("poo", '"Mary Jo" Bob', "mary jo 3", 'draw "Mary Jo" 3'),
        ("poo", '"End" Bob', '"end" 2', 'draw "End" 2'),
        ("poo", '"A ""B"" #1" Bob', "a 2", 'draw "A ""B"" #1" 2'),
        ("briscola", 4, "Cy 11+10+4", "score Ann=25"),
        ("briscola", 4, "Ann+Cy = 67.0, Di 50 + 3 tricks=6, 4", "score Ann=67 Bob=53 tricks=6,4"),
        ("briscola", 2, "trump king-other", "trump 10o"),
        ("briscola", 2, "trump 10under", "trump 10u"),
        ("overlord", 4, "a 7 b=3 why=sub", "prison Ann 7 Bob 3 why=subjugated"),
        (OWN, 2, "Ann -5 Bob=21,7", "round Ann=-5 Bob=21.7"),
        (OWN, 2, "result Ann=0--0-3 winners=none", "result Ann=-3 winners=none"),
    ],
)
def test_an_entry_is_stored_in_one_form(game, players, typed, canonical):
    assert play(game, players, [typed]).replay.entries == (canonical,)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("", "entry.empty"),
        ("Zed 7", "player.unknown"),
        ("A 7", "player.ambiguous"),
        ("Bob", "entry.incomplete"),
        ("Bob 7 7", "entry.extra"),
        ("Bob 11", "card.unknown"),
        ('"Bob 7', "entry.quote"),
        ("Bob 7 caller=Ann caller=Al", "entry.twice"),
        ("score Ann=1.5 Al=1 Bob=1", "number.fraction"),
        ("score Ann=-4 Al=1 Bob=1", "number.range"),
        ("score Ann=1,200 Al=1 Bob=1", "number.ambiguous"),
        ("score Ann=x Al=1 Bob=1", "number.unknown"),
        ("score Ann=1 Ann=2 Al=1 Bob=1", "score.twice"),
        ("score Ann+Bob=4 Al=1", "side.unknown"),
        ("result places=1,2", "result.places"),
        ("! Zed 7", "player.unknown"),
        ("Bob " + "7" * 1000, "limit.entry"),
    ],
)
def test_what_is_not_understood_is_invalid(typed, code):
    assert play("poo", "Ann Al Bob", [typed]).problems == [("invalid", code)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("drwa Bob 7", "mean: draw Bob 7"),
        ("Bob leave", "mean: leave Bob"),
        ("Ann=1 Bob=2 Cy=3", "mean: score Ann"),
        ("Bob 7 calller=Ann", "mean: Bob 7 caller=Ann"),
        ("Bbo 7", "mean Bob?"),
    ],
)
def test_a_typo_is_named(typed, meant):
    assert f"Did you {meant}" in play("poo", 3, [typed]).advice


@given(names, names)
def test_any_name_round_trips_in_every_place_that_a_name_can_stand(first, second):
    assume(fold(first) != fold(second))
    one, other = (quote(name, {fold(name)}) for name in (first, second))
    cases = [
        ("poo", [f"{one} 7 caller={other}", f"result {one}=3 winners={one},{other}"]),
        ("briscola", ["trump h", f"trick {other} 3h 5m winner={other}", f"score {other}=67"]),
    ]
    for key, entries in cases:
        table = seat(built_in(key), ((first,), (second,)), {})
        played = replay(built_in(key), table, entries)
        assert played.problems == ()
        again = replay(built_in(key), table, played.entries)
        assert [step.entry for step in again.steps] == [step.entry for step in played.steps]


@given(st.data())
def test_any_words_give_a_problem_or_an_entry_and_never_a_traceback(data):
    game = data.draw(st.sampled_from([OWN, *built_in_games()]))
    verbs = verbs_of(game).values()
    pieces = [
        "Ann",
        "Bob",
        "Cy",
        "7",
        "0",
        "40",
        "-1",
        "7h",
        "Qd",
        "none",
        "=",
        "+",
        ",",
        '"',
        "!",
        "#",
        "9" * 13,
    ]
    pieces += [verb.name for verb in verbs] + [
        f"{field.name}=" for verb in verbs for field in verb.fields
    ]
    word = st.sampled_from(pieces) | st.text(max_size=4)
    line = st.lists(word | st.just(" "), max_size=9).map("".join) | st.lists(word, max_size=5).map(
        " ".join
    )
    for typed in data.draw(st.lists(line, min_size=10, max_size=20)):
        played = play(game, game.players[0], [typed]).replay
        assert played.steps or played.stopped
        assert all(problem.message and problem.fix for problem in played.problems)


def test_suggestions_follow_the_entry_and_leave_out_what_cannot_come():
    at = play(
        "poo", 'Ann "Mary Ann" Bob', "Bob 7; Bob 7; Bob 7; Bob 7; leave Ann", "dealt=1,2,3"
    ).replay.position
    assert suggestions(at, [], "") == [
        '"Mary Ann"',
        "Bob",
        "draw",
        "score",
        "winner",
        "end",
        "leave",
        "tiebreak",
    ]
    assert suggestions(at, ["b"], "") == ["4", "5", "6", "8", "9", "10"]
    assert suggestions(at, ["b", "4"], "") == ["caller="]
    assert suggestions(at, ["b", "4"], "caller=m") == ['caller="Mary Ann"']


def test_a_played_card_is_not_suggested():
    at = play("briscola", 2, "trump h; trick 3h 3m").replay.position
    assert suggestions(at, ["trick"], "3") == ["3u", "3o"]


def test_the_verb_that_is_due_is_supplied_only_where_nothing_else_fits():
    at = play("briscola", 2, "trump h").replay.position
    assert [with_due_verb(at, line) for line in ("3h 5m", "Ann 67", "oops")] == [
        "trick 3h 5m",
        "Ann 67",
        "oops",
    ]
