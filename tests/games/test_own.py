import pytest

from companion.core.game import Definition
from companion.games import own_game
from tests.support.table import play

HEARTS = own_game(Definition("hearts", "Hearts", lowest_wins=True, round_total="26", target="50"))
FREE = own_game(Definition("free", "Free"))


def test_reaching_the_target_ends_it_and_the_lowest_wins():
    session = play(HEARTS, 3, "Ann=26; Ann=24 Bob=2")
    assert (session.scores, session.winners) == ([50, 2, 0], ["Cy"])


@pytest.mark.parametrize(
    ("entries", "level", "code"),
    [
        ("Ann=13 Bob=12", "error", "own.round-total"),
        ("score Ann=30 Bob=21", "error", "own.totals"),
        ("join ann", "invalid", "own.already-seated"),
    ],
)
def test_problems(entries, level, code):
    assert play(HEARTS, 2, entries).problems == [(level, code)]


def test_decimals_add_up_exactly():
    session = play(FREE, 2, "Ann 0.1; Ann 0,2 Bob -0.7; Bob 1; end")
    assert (session.scores, session.replay.result.is_draw) == ([0.3, 0.3], True)


def test_a_latecomer_gets_a_side_and_a_starting_score():
    session = play(FREE, "Ann+Bob Cy", 'Bob=4; join "Mary Ann" 3; m=2; end')
    assert (session.scores, session.winners) == ([4, 0, 5], ["Mary Ann"])


def test_one_player_alone_wins_only_when_said_to():
    assert play(FREE, 1, "score Ann=9").winners == []
    assert play(FREE, 1, "winner Ann").winners == ["Ann"]


def test_someone_forced_in_after_the_finish_is_placed_last():
    assert play(FREE, 2, "winner Bob; ! join Cy").each("place") == [2, 1, 3]
