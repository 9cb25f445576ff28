import pytest

SPRING = "seasons add Spring --from 2020-03-01 --to 2020-05-31"


def test_both_end_days_count_and_the_default_is_the_latest_sessions_season(companion):
    companion(
        SPRING,
        *(f"record war Ann=30 Bob=10 --date 2020-{day}" for day in ("02-29", "03-01", "05-31")),
    )
    assert (companion.json("leaderboard")["season"], companion.rows("played", options="")[0]) == (
        "Spring",
        ("Ann", 2),
    )
    companion("record war Ann=30 Bob=10 --date 2020-06-01")
    assert companion.json("leaderboard")["season"] == "2020"
    assert companion.rows("played", options="--season 2020")[0] == ("Ann", 4)
    assert companion.rows("played", options="--season spr")[0] == ("Ann", 2)


def test_a_season_keeps_its_own_scoring_and_names_its_champion(companion):
    companion(f"{SPRING} --points 3,2,1 --by average --min-played 2")
    for line in (
        "overlord Ann=1 Bob=5 Cy=5 Di=9",
        "war Cy=30 Di=10",
        "war Bob=30 Di=10",
        "war Di=30 Bob=10",
    ):
        companion(f"record {line} --date 2020-04-01")
    assert companion.rows("points", "qualified", options="") == [
        *[("Cy", 4.5, True), ("Bob", 6.5, True), ("Di", 7, True), ("Ann", 3, False)]
    ]
    assert "Champion: Cy" in companion("leaderboard").out
    assert companion.json("seasons")["seasons"][0]["champions"] == ["Cy"]


def test_a_season_that_is_not_over_has_no_champion(companion):
    companion("seasons add Always --from 2020-01-01 --to 2999-01-01", "record war Ann=30 Bob=10")
    assert companion.json("leaderboard")["champions"] == []


def test_a_season_can_be_renamed_and_its_old_name_used_again(companion):
    companion(SPRING, "seasons change spring --name May --from 2020-05-01")
    companion("seasons add Spring --from 2020-03-01 --to 2020-04-30")
    assert [season["name"] for season in companion.json("seasons")["seasons"]] == ["Spring", "May"]
    companion("seasons remove may")
    assert [season["name"] for season in companion.json("seasons")["seasons"]] == ["Spring"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("seasons add Summer --from 2020-05-31 --to 2020-08-31", "season.overlap"),
        ("seasons add SPRING --from 2021-03-01 --to 2021-05-31", "season.taken"),
        ("seasons change Spring --to 2020-02-01", "season.backwards"),
        ("seasons change Spring --points 1,2,3", "season.points"),
        ("leaderboard --season Winter", "season.unknown"),
    ],
)
def test_refusals(companion, line, code):
    companion(SPRING)
    assert companion.refusal(line) == (2, code)
