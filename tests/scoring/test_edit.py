import re
import sys
from pathlib import Path

import pytest

from tests.support.commands import PROGRAM


@pytest.fixture
def editor_replacing(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    def use(old, new, and_then=""):
        script = tmp_path / "my editor.py"
        script.write_text(
            "import pathlib, subprocess, sys; p = pathlib.Path(sys.argv[1]); "
            f"p.write_text(p.read_text().replace({old!r}, {new!r})); {and_then}"
        )
        monkeypatch.setenv("EDITOR", f'"{sys.executable}" "{script}"')

    return use


def kept_file(refused):
    return Path(re.search(r"--from [\"']?([^\s\"']+)", refused.said)[1])


def test_an_edit_says_what_changed_and_the_standings_follow(companion, editor_replacing):
    companion("record war Ann=30 Bob=10")
    editor_replacing("Ann=30 Bob=10", "Ann=10 Bob=30")
    assert "- score Ann=30 Bob=10 + score Ann=10 Bob=30" in companion("edit last").said
    assert companion.rows("wins") == [("Bob", 1), ("Ann", 0)]
    assert "Nothing changed" in companion("edit last").said


def test_a_refused_edit_keeps_the_users_text(companion, editor_replacing):
    companion("record war Ann=30 Bob=10")
    editor_replacing("Ann=30", "Ann=31")
    refused = companion.run("edit last")
    kept = kept_file(refused)
    assert refused.code == 1 and "Ann=31" in kept.read_text()
    assert companion.json("show last")["entries"] == ["score Ann=30 Bob=10"]
    kept.write_text(kept.read_text().replace("Bob=10", "Bob=9"))
    assert companion.json(f"edit last --from '{kept}'")["entries"] == ["score Ann=31 Bob=9"]


def test_an_edit_does_not_overwrite_an_entry_made_meanwhile(companion, editor_replacing):
    companion("start war Ann Bob", "log Ann")
    log = [*PROGRAM, "log", "Bob"]
    editor_replacing("battle Ann", "battle Ann wars=1", and_then=f"subprocess.run({log!r})")
    refused = companion.run("edit last")
    assert refused.code == 2 and "Bob takes 1 card" in refused.said
    assert companion.json("status")["entries"] == ["battle Ann", "battle Bob"]
    companion(["edit", "last", "--from", kept_file(refused)])
    assert companion.json("status")["entries"] == ["battle Ann wars=1", "battle Bob"]


def test_a_kept_edit_is_refused_again_if_it_would_undo_a_correction(companion, editor_replacing):
    companion("start war Ann Bob", "log Ann")
    editor_replacing("battle Ann", "battle Zed")
    kept = kept_file(companion.run("edit last"))
    kept.write_text(kept.read_text().replace("Zed", "Ann"))
    companion("fix 1 Bob")
    assert companion.refusal(f"edit last --from '{kept}'") == (2, "session.overtaken")


def test_a_sheet_without_a_date_keeps_the_sessions_own(companion):
    session = companion.json("record war Ann=30 Bob=10 --date 2020-02-02")
    companion("edit last --from -", stdin="game: briscola\nplayers: Ann, Cy\nAnn=70")
    edited = companion.json("show last")
    assert (edited["id"], edited["date"], edited["game"]) == (
        session["id"],
        "2020-02-02",
        "briscola",
    )


def test_another_sessions_sheet_is_refused(companion):
    Path("first.txt").write_text(companion("record war Ann=30 Bob=10", "show last --sheet").out)
    companion("record war Ann=20 Bob=20")
    assert companion.refusal("edit last --from first.txt") == (2, "edit.other-session")


@pytest.mark.parametrize(("old", "new"), [("uno", "skyjo"), ("rummy", "golf"), ("rummy", "skyjo")])
def test_a_changed_game_line_scores_it_as_that_game(companion, editor_replacing, old, new):
    companion("games add Rummy", "games add Golf --lowest-wins", f"record {old} Ann=510 Bob=90")
    editor_replacing(f"game: {old}", f"game: {new}")
    edited = companion.json("edit last")
    assert (edited["title"], edited["standings"][0]["players"]) == (new.title(), ["Bob"])
    reverted = companion.json("revert")
    assert (reverted["title"], reverted["standings"][0]["players"]) == (old.title(), ["Ann"])


def test_an_edit_that_ends_the_game_sooner_does_not_advise_undo(companion, editor_replacing):
    companion("games add Golf --target 50", "start golf Ann Bob", "log 3 10", "log 1 1")
    editor_replacing("Ann=3", "Ann=70")
    said = companion.run("edit last").said
    assert "The game was over before this entry." in said and "undo" not in said


def test_a_changed_game_is_told_without_the_whole_of_its_file(companion, editor_replacing):
    companion("record uno Ann=510 Bob=90")
    editor_replacing("game: uno", "game: skyjo")
    for said in (companion("edit last").said, companion("revert").said):
        assert "skyjo" in said and said.count("\\n") < 5
