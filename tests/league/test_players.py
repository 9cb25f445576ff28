from itertools import count

import pytest

from companion.book.folders import Drawer
from companion.core.problems import BookError


def test_a_players_record(companion):
    for line in (
        "briscola Ann+Cy=70 Bob+Di",
        "briscola Ann+Cy=90 Bob+Di",
        "briscola Ann+Di=50 Bob+Cy",
        "war Ann=20 Bob",
        "war Ann=30 Bob",
    ):
        companion(f"record {line}")
    ann = companion.json("players show ann")
    assert [
        (game["game"], game["played"], game["wins"], game["best"]) for game in ann["games"]
    ] == [
        ("briscola", 3, 2, 90),
        ("war", 2, 1, 30),
    ]
    assert ann["head_to_head"][0] == {"opponent": "Bob", "ahead": 3, "level": 1, "behind": 1}
    assert (ann["best_partner"]["partner"], ann["current_streak"], ann["longest_streak"]) == (
        "Cy",
        1,
        2,
    )


def test_a_record_counts_draws_and_takes_no_best_from_a_forced_score(companion):
    for scores in ("Ann=20 Bob=20", "Ann=25 Bob=15", "Ann=99 Bob=1 --force"):
        companion(f"record war {scores}")
    [war] = companion.json("players show Ann")["games"]
    assert (war["played"], war["draws"], war["best"]) == (3, 1, 25)


def test_someone_renamed_again_and_again_has_one_row_under_the_latest_name(companion):
    companion("record war Ann=30 Bob=10", "players rename Bob Rob", "players rename Rob Bert")
    companion("players rename Bert Robert", "record war Ann=30 Robert=10")
    assert companion.rows("played") == [("Ann", 2), ("Robert", 2)]


def test_a_rename_shows_everywhere_keeps_the_old_name_and_can_be_taken_back(companion):
    companion("start poo Ann Bob", "log Bob 7", "players rename Bob Robert")
    assert companion.json("log rob 1")["entries"] == ["draw Robert 7", "draw Robert 1"]
    companion("end", "record war Bob=30 Ann=10", "record war Robert=30 Ann=10")
    assert companion.rows("played") == [("Robert", 3), ("Ann", 3)]
    assert companion.refusal("players rename Ann Bob") == (2, "player.taken")
    assert companion.refusal("start war Bob Robert") == (2, "table.twice")
    companion("players rename Robert Bob")
    assert companion.rows("played") == [("Bob", 3), ("Ann", 3)]
    companion("players rename Bob BOB", "players rename BOB Robert", "check")
    assert companion.rows("played") == [("Robert", 3), ("Ann", 3)]


def test_a_merge_can_be_taken_back(companion):
    companion("record war Ann=30 Bob=10", "record war Anne=30 Bob=10")
    apart = companion.rows("played")
    companion("players merge Anne Ann")
    assert companion.rows("played") == [("Ann", 2), ("Bob", 2)]
    companion("players unmerge Anne")
    assert companion.rows("played") == apart


def test_two_who_sat_in_one_session_cannot_be_merged(companion):
    companion("record war Ann=30 Bob=10", "record war Anne=30 Cy=10", "players merge Ann Anne")
    assert companion.refusal("players merge Bob Anne") == (2, "player.sat-together")


def test_a_guest_takes_a_place_but_no_row(companion):
    companion(
        "record overlord Di=1 Ann=2 Bob=3 Cy=4", "players guest Di", "players rename Di Diana"
    )
    assert [(name, round(points, 1)) for name, points in companion.rows("points")] == [
        ("Ann", 6.7),
        ("Bob", 3.3),
        ("Cy", 0),
    ]
    companion("players guest Diana --undo")
    assert companion.rows()[0] == ("Diana",)


def test_merging_a_guest_into_a_regular_keeps_the_regular_in_the_standings(companion):
    companion(
        "record war Ann=30 Bob=10",
        "record war Visitor=30 Bob=10",
        "players guest Visitor",
        "players merge Visitor Ann",
    )
    assert companion.rows("wins")[0] == ("Ann", 2)


def test_a_nickname_finds_its_player_everywhere_and_can_always_be_freed(companion):
    companion("record war Matteo=30 Bob=10", "players nickname matteo Teo")
    assert "New player" not in companion("start poo teo Bob").said
    assert companion.json("log Teo 7")["entries"] == ["draw Matteo 7"]
    companion("end", "record war Teo=30 Bob=10")
    assert companion.json("players show teo")["played"] == 3
    assert len(companion.json("history --player Teo")["sessions"]) == 3
    assert companion.json("players")["players"][1]["also"] == ["Teo"]
    assert companion.refusal("start war Teo Matteo") == (2, "table.twice")
    companion("players nickname Matteo teo --remove", "record war Teo=30 Bob=10", "check")
    assert dict(companion.rows("played")) == {"Matteo": 3, "Teo": 1, "Bob": 4}


def test_a_nickname_follows_a_rename_and_belongs_to_one_player(companion):
    companion(
        "record war Matteo=30 Bob=10", "players nickname Matteo Teo", "players rename Matteo Mat"
    )
    assert companion.json("players show Teo")["player"] == "Mat"
    assert "already" in companion("players nickname Mat teo").said
    for taken in ("Teo", "Mat", "Matteo"):
        assert companion.refusal(f"players nickname Bob {taken}") == (2, "player.taken")
    assert companion.refusal("players nickname Bob Teo --remove") == (2, "nickname.unknown")
    assert companion.refusal("players nickname Mat Mat --remove") == (2, "nickname.unknown")
    assert companion.refusal("players nickname Zed Z") == (2, "player.unknown")


def test_an_old_name_is_freed_only_if_no_session_or_event_uses_it(companion):
    companion("record war Ann=30 Bob=10", "players rename Bob Bbo", "events add Cup war Ann Bbo")
    companion("players rename Bbo Robert", "delete last")
    assert companion.refusal("players nickname Robert Bob --remove") == (2, "nickname.in-use")
    assert companion.refusal("players nickname Robert Bbo --remove") == (2, "nickname.in-use")
    companion("events remove Cup", "restore last", "players nickname Robert Bbo --remove")
    companion("record war Bbo=30 Ann=10")
    assert dict(companion.rows("wins")) == {"Ann": 1, "Bbo": 1, "Robert": 0}


def test_freeing_a_guests_old_name_leaves_the_same_guest(companion):
    companion("players guest Dii", "players rename Dii Di", "players nickname Di Dii --remove")
    [di] = companion.json("players")["players"]
    assert (di["name"], di["guest"], di["also"]) == ("Di", True, [])
    companion("record war Dii=30 Di=10")
    assert companion.rows() == [("Dii",)]


def test_a_record_has_the_average_and_best_of_each_box(companion):
    rounds = ["log bid 1 1 0", "log tricks 2 0 0", "log bid 0 1 0", "log tricks 0 1 0"]
    for options in ("", "--friendly"):
        companion(f"start oh-hell Ann Bob Cy --rule cards=2 {options}", *rounds, "end")
    companion("record war Ann=30 Bob=10")
    oh_hell, war = companion.json("players show Ann")["games"]
    assert war["boxes"] == []
    assert oh_hell["boxes"] == [
        {"box": "bid", "rounds": 2, "average": 0.5, "best": None},
        {"box": "tricks", "rounds": 2, "average": 1, "best": 2},
    ]
    assert (
        "Oh Hell, box by box Box Rounds Average Best Bid 2 0.5 Tricks 2 1 2"
        in companion("players show Ann").said
    )


@pytest.mark.parametrize("failing", range(6))
def test_freeing_a_name_can_fail_at_any_write_and_be_run_again(companion, monkeypatch, failing):
    companion("players guest Dii", "players nickname Dii D", "players rename Dii Di")
    writes = count()

    def unreliable(write):
        def attempt(*arguments, **options):
            if next(writes) == failing:
                raise BookError("book.unavailable", "The disk is full.", fix="Make room.")
            return write(*arguments, **options)

        return attempt

    for name in ("put", "remove"):
        monkeypatch.setattr(Drawer, name, unreliable(getattr(Drawer, name)))
    assert companion.run("players nickname Di Dii --remove").code == 3
    [di] = companion.json("players")["players"]
    assert (di["name"], di["guest"], sorted(di["also"])) == ("Di", True, ["D", "Dii"])
    companion("players nickname Di Dii --remove", "check")
    [di] = companion.json("players")["players"]
    assert (di["name"], di["guest"], di["also"]) == ("Di", True, ["D"])


def test_wins_against_the_game_itself_make_no_streak_or_partnership(companion):
    companion("games add Test --together")
    for winner in ("Ann", "none", "Ann", "none", "Ann"):
        companion(f"record test Ann Bob --winner {winner}")
    record = companion.json("players show Ann")
    assert (record["wins"], record["longest_streak"], record["best_partner"]) == (3, 0, None)
    assert companion.json("awards")["awards"] == []
