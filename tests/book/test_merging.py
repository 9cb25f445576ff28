import subprocess
from pathlib import Path

from tests.support.commands import needs_program


def test_two_copies_that_each_gained_sessions_and_players_merge_with_git(companion):
    def git(folder, *arguments):
        identity = ["-c", "user.name=Placeholder", "-c", "user.email=placeholder@example.org"]
        return subprocess.run(
            [needs_program("git"), "-C", folder, *identity, *arguments],
            check=True,
            capture_output=True,
        )

    def commit(folder):
        git(folder, "add", "-A")
        git(folder, "commit", "-m", "A night")

    Path("old.csv").write_text("Date,Ann,Bob\n2020-01-01,1,2\n")
    companion("--book one record war Ann=30 Bob=10")
    git("one", "init")
    commit("one")
    git(".", "clone", "one", "two")
    for book, newcomer in (("one", "Zoë"), ("two", "zoe")):
        lines = [
            f"record war {newcomer}=30 Cy=10",
            f"start poo Ann {book}",
            "import old.csv --game Darts",
            "leaderboard",
        ]
        companion(*(f"--book {book} {line}" for line in lines))
        commit(book)
    git("one", "pull", "--no-rebase", "--no-edit", "../two")

    assert b".lock" not in git("one", "ls-files").stdout
    companion("--book one check")
    rows = companion.json("--book one leaderboard --all")["rows"]
    assert {row["player"]: row["played"] for row in rows} == {"Ann": 2, "Bob": 2, "Cy": 2, "Zoë": 2}
    assert len(companion.json("--book one status")["live"]) == 2
