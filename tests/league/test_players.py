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
