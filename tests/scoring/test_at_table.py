import re

import pytest

from tests.support.commands import use_home


def test_a_night(companion):
    started = companion("start poo Ann Bob Cy Di")
    assert "The other 24 cards are the pile" in started.said
    assert "companion log Bob 7" in started.said
    companion("log Bob 7", "log Cy king")
    assert "Took back: Cy cleans 10 poos" in companion("undo").said
    assert "Ann, Cy and Di win" in companion("end").said
    refused = companion.run("record briscola Ann+Cy=67 Bob+Di=54")
    assert (refused.code, refused.out) == (1, "")
    assert refused.said == (
        "Ann+Cy 67 and Bob+Di 54 make 121, but the deck holds 120 points. Nothing was saved. "
        "Recount: it is 67-53 or 66-54. To keep it anyway, add --force."
    )
    assert companion.rows("place", "played", "wins") == [
        ("Ann", 1, 1, 1),
        ("Cy", 1, 1, 1),
        ("Di", 1, 1, 1),
        ("Bob", 4, 1, 0),
    ]


def test_a_session_as_json(companion):
    session = companion.json("record briscola Ann=67 Bob=53 Cy Di --date 2026-03-14")
    assert re.fullmatch("[a-z0-9]{12}", session["id"])
    assert [session[key] for key in ("game", "date", "status", "entries", "problems")] == [
        *("briscola", "2026-03-14", "finished", ["score Ann=67 Bob=53"], [])
    ]
    assert [
        [side[key] for key in ("players", "score", "place", "winner")]
        for side in session["standings"]
    ] == [
        [["Ann", "Cy"], 67, 1, True],
        [["Bob", "Di"], 53, 2, False],
    ]
    assert companion.json(f"show {session['id'][:4].upper()}")["standings"] == session["standings"]


@pytest.mark.parametrize(
    ("line", "exit_code", "code"),
    [
        ("log Bob 1", 1, "poo.rank-dealt"),
        ("log Zed 7 --force", 2, "player.unknown"),
        ("log Bob 7 --forse", 2, "usage"),
        ("log", 2, "usage"),
        ("lgo Bob 7", 2, "usage"),
        ("log Bob 7 --id zzz", 2, "session.unknown"),
        ("show ../../x", 2, "session.unknown"),
        ("redo", 2, "redo.nothing"),
        ("fix 2 Bob 7", 2, "fix.number"),
        ("restore last", 2, "session.unknown"),
        ("start po Ann Bob", 2, "game.ambiguous"),
        ("start chess Ann Bob", 2, "game.unknown"),
        ("start poo Ann ann", 2, "table.twice"),
        ("start poo Ann Bob dealt=1,2", 2, "table.not-a-name"),
        ("start poo Ann ''", 2, "name.empty"),
        ("start poo Ann 'B\x1b[2J'", 2, "name.unprintable"),
        ("start briscola Ann Bob Cy Di Ed", 1, "table.players"),
        ("start poo Ann Bob --rule speed=9", 2, "rule.unknown"),
        ("start poo Ann Bob --rule pile", 2, "rule.form"),
        ("start poo Ann Bob --rule pile=heap", 2, "choice.unknown"),
        ("start poo Ann Bob --date 2026-02-30", 2, "date.unknown"),
        (f"start poo Ann {'B' * 61}", 2, "limit.player-name"),
        (f"start lion {' '.join(f'P{number}' for number in range(31))}", 2, "limit.players"),
        ("record war Ann Bob", 2, "record.no-result"),
        ("record war Ann=30 Bob=10 --winner Bob", 2, "record.winner"),
        ("record war Ann=30 Bob=10 --with left=1", 2, "record.field"),
        ("record briscola Ann=67 Bob=53 deals=3", 2, "record.rule"),
        ("record briscola Ann=67 Bob=53 --rule deals=3", 2, "record.unfinished"),
        ("record pool-sumo Ann Bob --winner Ann --force", 1, "table.do-not-play"),
    ],
)
def test_a_refusal_has_its_exit_code_and_changes_nothing(companion, line, exit_code, code):
    companion("start poo Ann Bob Cy --rule dealt=1,2,3", "log Bob 7")
    assert companion.refusal(line) == (exit_code, code)


def test_reading_and_refusals_never_create_a_book(companion):
    for line in (
        "leaderboard",
        "history",
        "games",
        "players",
        "seasons",
        "house",
        "check",
        "book",
        "export",
    ):
        companion(line)
    for line in (
        "status",
        "log Bob 7",
        "undo",
        "start poo Ann",
        "players rename Ann Bo",
        "seasons remove x",
    ):
        assert companion.run(line).code in (1, 2)
    assert not companion.folder.exists()


def test_a_forced_entry_is_marked_wherever_it_is_shown(companion):
    companion("record briscola Ann=67 Bob=54 --force")
    assert companion.json("show last")["entries"] == ["! score Ann=67 Bob=54"]
    for line in ("status", "show last", "history", "leaderboard", "export --format csv"):
        assert "forced" in companion(line).said


def test_force_keeps_an_impossible_table_as_an_unchecked_result(companion):
    assert companion.json("record war Ann=9 Bob=5 Cy=1 --force")["entries"] == [
        "result Ann=9 Bob=5 Cy=1"
    ]
    companion("check")


@pytest.mark.parametrize("fields", ["--with left=3 --with last=Bob", "left=3 last=b"])
def test_record_takes_the_fields_of_a_score(companion, fields):
    assert companion.json(f"record hoarder Ann=22 Bob=15 {fields}")["entries"] == [
        "score Ann=22 Bob=15 left=3 last=Bob"
    ]


def test_a_winner_beside_level_scores_is_a_play_off(companion):
    assert (
        companion.json("record briscola Ann=60 Bob=60 --winner Bob")["entries"][1] == "tiebreak Bob"
    )


def test_an_argument_that_the_shell_kept_together_is_one_word(companion):
    companion("games add Golf", "start golf 'Mary Ann' 'Bob, Jr' '\"End\"'")
    entries = companion.json("log 'mary ann' -5 'Bob, Jr=2' '\"End\"' 1")["entries"]
    assert entries == ['round "Mary Ann"=-5 "Bob, Jr"=2 "End"=1']


def test_a_new_player_is_announced_with_any_near_match(companion):
    companion("record war Ann=30 Bob=10")
    said = companion("start war Anne bob").said
    assert "New player: Anne. Is Anne the same as Ann?" in said


def test_fix_checks_the_later_entries_again(companion):
    companion("start poo Ann Bob Cy", "log Ann 1", *["log Bob 7"] * 4)
    refused = companion.run("fix 1 Ann 7")
    assert refused.code == 1 and "Entry 5: That would be the 5th 7" in refused.said
    assert companion.json("fix 1 Ann 7 --force")["entries"][-1] == "! draw Bob 7"
    assert companion.json("fix 1 --remove")["entries"] == ["draw Bob 7"] * 4


def test_undo_and_redo_walk_back_and_forth_until_something_new_is_logged(companion):
    companion("start poo Ann Bob", "log Ann 1", "log Bob 2", "end")
    assert companion.json("undo")["status"] == "live"
    assert companion.json("undo")["entries"] == ["draw Ann 1"]
    assert companion.json("redo")["entries"] == ["draw Ann 1", "draw Bob 2"]
    companion("log Bob 3")
    assert companion.refusal("redo") == (2, "redo.nothing")


def test_undo_bins_a_recorded_session_and_reopens_an_abandoned_one(companion):
    companion("record war Ann=30 Bob=10", "undo")
    assert companion.rows() == []
    companion("redo", "start poo Ann Bob", "log Ann 1", "abandon")
    assert companion.rows("played") == [("Ann", 1), ("Bob", 1)]
    assert companion.refusal("log Ann 2") == (2, "session.abandoned")
    assert companion.json("undo")["entries"] == ["draw Ann 1"]


def test_the_example_after_a_restore_is_for_the_game_that_came_back(companion):
    restored = companion.json("start war Ann Bob")["id"]
    companion("delete last", "start war Bob Ann")
    example = companion("restore last").out.partition("For example: companion ")[2]
    assert companion.json(example.strip())["id"] == restored


def test_delete_and_restore_move_the_standings(companion):
    session = companion.json("record war Ann=30 Bob=10")["id"]
    companion("delete last")
    assert (companion.rows(), companion.json("history")["sessions"]) == ([], [])
    assert [each["id"] for each in companion.json("history --bin")["sessions"]] == [session]
    assert companion.refusal(f"end --id {session}") == (2, "session.binned")
    companion(f"restore {session}")
    assert companion.rows("wins") == [("Ann", 1), ("Bob", 0)]


def test_several_sessions_can_be_live_and_record_does_not_take_over(companion):
    first = companion.json("start poo Ann Bob")["id"]
    second = companion.json("start war Cy Di")["id"]
    companion("record war Ann=30 Bob=10")
    assert companion.json("log Cy")["id"] == second
    assert first[:6] in companion(f"log Bob 7 --id {first[:6]}").out
    assert first[:6] in companion("status").out
    assert {first[:6], second[:6]} <= set(re.findall(r"\w+", companion("leaderboard").out))


def test_on_another_machine_the_only_live_session_is_the_current_one(
    companion, monkeypatch, tmp_path
):
    first = companion.json("start poo Ann Bob")["id"]
    use_home(tmp_path / "second", monkeypatch)
    assert companion.json("log Bob 7")["id"] == first
    companion("start war Cy Di")
    use_home(tmp_path / "third", monkeypatch)
    assert companion.refusal("log Cy") == (2, "session.which")
    assert len(companion.json("status")["live"]) == 2


def test_a_session_keeps_the_house_rules_that_it_began_with(companion):
    companion("house briscola deals=3", "start briscola Ann Bob", "house briscola deals=default")
    assert companion.json("log Ann=70")["status"] == "live"
    assert companion.json("start briscola Ann Bob")["rules"]["deals"] == "1"
    assert companion.refusal("house briscola deals=many") == (2, "number.unknown")


def test_history_filters(companion):
    companion(
        "record war Ann=30 Bob=10 --date 2025-01-01",
        "record war Cy=30 Bob=10",
        "record briscola Ann=70 Di",
    )

    def games(options):
        return [session["game"] for session in companion.json(f"history {options}")["sessions"]]

    assert games("--player ann") == ["briscola", "war"]
    assert games("--game guerra --player Cy") == games("--season 2025") == ["war"]
    assert games("--limit 1") == ["briscola"]


def test_players_and_scores_as_people_type_them(companion):
    assert companion.json("record briscola Ann 67 Bob 53")["entries"] == ["score Ann=67 Bob=53"]
    assert "Ann, Mary Jo and Bob" in companion("start poo Ann, Mary Jo, Bob").said
    companion("log Ann 1", "log Bob 2", "fix last Bob 3")
    assert (
        companion.json("fix 1 remove")["entries"]
        == companion.json("show")["entries"]
        == ["draw Bob 3"]
    )


def test_a_date_in_the_future_is_questioned(companion):
    assert "in the future" in companion("record war Ann=30 Bob --date 2999-01-01").said


def test_reopening_an_abandoned_session_leaves_nothing_old_to_redo(companion):
    companion("start poo Ann Bob", "log Ann 1", "undo", "abandon", "undo")
    assert companion.refusal("redo") == (2, "redo.nothing")


def test_logging_to_a_finished_session_points_to_one_that_is_live(companion):
    live = companion.json("start poo Ann Bob")["id"]
    companion("start war Ann Bob", "end")
    assert f"--id {live[:6]}" in companion.run("log Bob 7").said
