from tests.support.league import count_sessions_opened, record


def winners(companion, options=""):
    sessions = companion.json(f"history {options}")["sessions"]
    return [session["standings"][0]["players"][0] for session in sessions]


def test_filters_combine_and_several_players_mean_all_of_them(companion):
    for day, sides in enumerate(
        ["Ann=30 Bob=10", "Cy=30 Ann=10", "Bob=30 Ann=10", "Di=30 Bob=10"], 1
    ):
        record(companion, f"war {sides} --date 2026-03-0{day}")
    assert winners(companion, "--player Ann") == ["Bob", "Cy", "Ann"]
    assert winners(companion, "--player Ann --player Bob") == ["Bob", "Ann"]
    assert winners(companion, "--from 2026-03-02 --to 2026-03-03") == ["Bob", "Cy"]
    assert winners(companion, "--player Bob --to 2026-03-03 --limit 1") == ["Bob"]
    assert companion("history --player Cy --player Di").out == "No sessions match.\n"


def test_a_limit_opens_only_the_sessions_that_it_returns(companion, monkeypatch):
    record(companion, *["war Ann=30 Bob=10"] * 30)
    companion("history")
    opened = count_sessions_opened(monkeypatch)
    sessions = companion.json("history --limit 2")["sessions"]
    assert opened == [session["id"] for session in sessions] and len(opened) == 2


def test_a_session_of_a_game_that_is_not_known_is_refused_by_name(companion):
    record(companion, "war Ann=30 Bob=10")
    [path] = companion.folder.glob("played/*")
    path.write_bytes(path.read_bytes().replace(b'"war"', b'"peace"'))
    assert companion.refusal("history") == (2, "game.unknown")


def test_a_removed_game_goes_by_its_last_title_everywhere(companion):
    companion("games add Nertz", "record nertz Ann=5 Bob=1", "games change nertz --name Pounce")
    companion("record pounce Ann=2 Bob=3", "games remove pounce")
    for command in ("history", "recap", "players show Ann"):
        said = companion(command).out
        assert "Pounce" in said and "Nertz" not in said
