"""Forgetting a person and emptying the bin: the two things that destroy data."""

import json
import shutil
from pathlib import Path

import pytest

from companion.book import Book
from companion.book.records.roster import Alias
from tests.support.commands import ROOT, contents
from tests.support.laptops import Laptops

NAMES = ("zuzana", "suzy", "zuzka", "susanne", "zizi")


def forget(companion, *words):
    """Returns the name that takes their place."""
    return json.loads(companion(["players", "forget", *words, "--yes", "--json"]).out)["now"]


def traces(tmp_path, *names):
    """Every file of the book, or of this computer's memory of it, whose bytes or name hold one."""
    paths = [
        *(tmp_path / "home").rglob("*"),
        *tmp_path.glob("book/**/*"),
        *tmp_path.glob("one/**/*"),
    ]
    return [
        path
        for path in paths
        for text in [
            path.name + (path.read_bytes().decode(errors="ignore") if path.is_file() else "")
        ]
        if any(name in text.lower() for name in names)
    ]


@pytest.fixture
def everywhere(capsys, monkeypatch):
    """A book that holds one person's five names in every place that it can."""
    Path("zuzana.csv").write_text("Date,Zuzana,Bob\n2020-01-01,1,2\n2020-01-02,3,1\n", "utf-8")
    Path("page.md").write_text("## Rules\n- Zuzana deals.\n", "utf-8")
    Path("sheet.txt").write_text("game: golf\nplayers: Ann, Bob\nAnn=1 Bob=2\nend\n", "utf-8")
    before = [
        "games add Golf --page page.md",
        "import zuzana.csv --game Darts",
        "record war Susanne=30 Ann=10 --note 'Zuzana’s birthday'",
        "record war Susanne=30 Zuzana=10",
        "delete last",
        "players merge Susanne Zuzana",
        "players nickname Zuzana Suzy",
        "players nickname Zuzana Zizi",
        "record briscola Zuzana+Ann=67 Bob+Cy=53",
        "record golf Zuzana=1 Bob=2 --note 'ZUZÁNA was late'",
        "edit last --from sheet.txt",
        "events add 'Zuzana Cup' briscola Zuzana+Ann Bob+Cy",
        "events next",
        "seasons add 'Zuzana year' --from 2020-01-01 --to 2020-12-31",
        "seasons change Zuzana --name Old",
        "house poo --note 'Suzy may peek'",
        "players rename Zuzana Zuzka",
        "start golf Ann Bob",
        "log join Suzy 0",
        "log Ann=1 Bob=2 Suzy=3 '# Zizi again'",
        "fix 2 Ann=1 Bob=2 Suzy=4",
        "log Suzy=9",
        "undo",
    ]
    first, second = (
        ["log Suzy=1", "players nickname Zuzka Z"],
        ["log Suzy=2 --id last", "players nickname Bob Z"],
    )
    one = Laptops("sync", capsys, monkeypatch).diverge(before, first, second)
    one("check --repair", "rules golf")
    Book(one.folder).outside_ids.put(Alias("0c6f", "Zuzana", merge=False))
    (one.folder / "played" / ".abc.json.0a1b.tmp").write_text("Zuzana", "utf-8")
    (one.folder / "set-aside" / "played" / "abc.0a1b.json").write_text('{"Zuzana', "utf-8")
    Book(one.folder).local.write("summaries-1.0", "Zuzana")
    return one


def test_no_byte_of_the_book_or_its_cache_holds_any_of_their_names(everywhere, tmp_path):
    one = everywhere
    rows = one.rows("played", "wins", "points")
    assert {path.parent.name for path in traces(tmp_path, *NAMES)} >= {
        *("played", "players", "aliases", "events", "seasons", "house", "games", "outside-ids")
    }
    stand_in = forget(one, "suzy", "--notes")
    assert traces(tmp_path, *NAMES) == []
    renamed = [(stand_in if name == "Zuzka" else name, *rest) for name, *rest in rows]
    assert sorted(one.rows("played", "wins", "points")) == sorted(renamed)
    assert one.codes() == [] and traces(tmp_path, *NAMES) == []
    for session in one.json("history --bin")["sessions"]:
        assert not [each for each in session["problems"] if each["level"] != "warning"]
    one("undo", "revert", f"log '{stand_in}'=5", "events show someone")
    assert one.json("import zuzana.csv --game Darts")["already_there"] == 2
    assert "Zuzana" not in one("players").out


def test_a_zip_from_before_brings_none_of_their_names_back(everywhere, tmp_path):
    one = everywhere
    one("export -o old.zip")
    forget(one, "suzy", "--notes")
    rows, binned = one.rows("played", "points"), one.json("history --bin")
    done = one.json("import old.zip")
    assert "stays forgotten" in done["message"] and done["repairs"] == []
    assert traces(tmp_path, *NAMES) == [] and one.codes() == []
    assert (one.rows("played", "points"), one.json("history --bin")) == (rows, binned)


def test_a_friends_book_is_cleaned_on_the_way_in_and_must_forget_before_it_joins(
    capsys, monkeypatch, tmp_path
):
    laptops = Laptops("zip", capsys, monkeypatch)
    one, two = laptops.one, laptops.two
    one("record war Zuzana=30 Bob=10")
    laptops.part()
    stand_in = forget(one, "Zuzana")
    two("players rename Zuzana Suzy", "record war Suzy=30 Cy=10 --note Suzy", "export -o two.zip")
    one("import two.zip", "export -o one.zip")
    assert dict(one.rows("wins")) == {stand_in: 2, "Bob": 0, "Cy": 0}
    assert not [data for data in contents(one.folder).values() if b"Suzy" in data or b"Zuz" in data]
    assert two.refusal("import one.zip") == (2, "zip.forgotten")
    assert forget(two, "Zuzana", "--notes") == stand_in
    assert two.json("import one.zip")["repairs"] == [] and two.rows("wins") == one.rows("wins")


def test_someone_who_was_edited_into_a_forgotten_seat_is_not_taken_for_them(capsys, monkeypatch):
    laptops = Laptops("zip", capsys, monkeypatch)
    one, two = laptops.one, laptops.two
    one("record war Zuzana=30 Bob=10")
    laptops.part()
    forget(one, "Zuzana")
    Path("sheet.txt").write_text("game: war\nplayers: Cy, Bob\nscore Cy=30 Bob=10\n", "utf-8")
    two("edit last --from sheet.txt", "record war Cy=30 Di=10", "export -o two.zip")
    one("import two.zip")
    assert "Cy" in dict(one.rows("wins"))


def test_notes_are_listed_and_can_be_cleaned_afterwards(companion, tmp_path):
    companion("record war Zuzana=30 Bob=10 --note 'Zuzana and Zuzanas'")
    [session] = companion.json("history")["sessions"]
    assert companion.json("players forget Zuzana --yes")["notes"] == [
        f"session {session['id'][:6]}"
    ]
    assert [path.parent.name for path in traces(tmp_path, "zuzana")] == ["played"]
    companion("players forget Zuzana --notes --yes")
    assert companion.json("show last")["note"] == "someone and Zuzanas"


def test_cleaning_afterwards_is_asked_for_each_name_that_they_had(companion):
    companion("record war Zuzana=30 Bob=10 --note 'Zuz won'", "players nickname Zuzana Zuz")
    assert "each of Zuz and Zuzana" in companion("players forget Zuzana --yes").said
    companion("players forget Zuz --notes --yes")
    assert companion.json("show last")["note"] == "someone won"


def test_it_needs_a_yes_and_a_whole_name(companion):
    companion("record war Ann=30 Anna=10", "players nickname Ann Ace")
    assert companion.refusal("players forget Ann") == (2, "needs-yes")
    said = companion.run("players forget Ann").said
    assert "Ann (also known as Ace) will become Former player " in said and "1 session" in said
    assert "git's history" in said and "--yes" in said
    stand_in = forget(companion, "Ann")
    assert companion.refusal("players forget Ann --yes") == (2, "player.unknown")
    assert companion.refusal(f"players forget '{stand_in}' --yes") == (2, "player.forgotten")
    second = forget(companion, "Anna")
    companion("record war Ann=30 Bob=10")
    assert dict(companion.rows("wins")) == {stand_in: 1, second: 0, "Ann": 1, "Bob": 0}


@pytest.mark.parametrize(("answer", "is_kept"), [("y", False), ("", True), ("n", True)])
def test_a_terminal_asks(companion, monkeypatch, answer, is_kept):
    companion("record war Ann=30 Bob=10")
    monkeypatch.setattr("companion.cli.asking.can_ask", lambda: True)
    ran = companion.run("players forget Ann", stdin=f"{answer}\n")
    assert "cannot be undone" in ran.said and (ran.code != 0) == is_kept
    assert ("Ann" in dict(companion.rows("wins"))) == is_kept


@pytest.mark.parametrize("name", ["7", "end", "round", 'Al "Ace" Jr', "A+B", "美咲", "O'Neil"])
def test_a_name_that_looks_like_notation_takes_nothing_else_with_it(companion, name):
    typed = '"' + name.replace('"', '""') + '"'
    companion("games add Golf", ["start", "golf", typed, "Bob"])
    companion(["log", f"{typed}=7", "Bob=7"], ["log", f"{typed}=1", "Bob=7"], "undo")
    stand_in = forget(companion, typed)
    companion("redo", "end", "check")
    rounds = [f'round "{stand_in}"={score} Bob=7' for score in (7, 1)]
    assert companion.json("show last")["entries"] == [*rounds, "end"]


def test_a_guest_stays_off_the_leaderboard(companion, tmp_path):
    companion("record war Zuzana=30 Bob=10", "players guest Zuzana")
    Path("night.txt").write_text(
        "game: war\nplayers: Suzy, Bob\nguests: Suzy\nscore Suzy=30 Bob=10\n", "utf-8"
    )
    companion("import night.txt")
    companion("players forget Zuzana --yes", "players forget Suzy --yes")
    assert companion.rows("played") == [("Bob", 2)] and traces(tmp_path, *NAMES) == []


def _sheet(day, score):
    return f"game: war\ndate: {day}\nplayers: Zuzana, Bob\nscore Zuzana={score}\n"


GROWING_FILES = {
    "a column each": ("Date,Zuzana,Bob\n2026-03-01,30,10\n", "2026-03-08,25,15\n"),
    "a row each": (
        "Date,Player,Score\n2026-03-01,Zuzana,30\n2026-03-01,Bob,10\n",
        "2026-03-08,Bob,15\n2026-03-08,zuzana,25\n",
    ),
    "sheets": (_sheet("2026-03-01", 30), _sheet("2026-03-08", 25)),
}


@pytest.mark.parametrize(("first", "more"), GROWING_FILES.values(), ids=GROWING_FILES)
def test_a_file_that_has_grown_does_not_bring_the_name_back(companion, tmp_path, first, more):
    Path("war.txt").write_text(first, "utf-8")
    companion("import war.txt --game Guerra --yes")
    stand_in = forget(companion, "Zuzana")
    Path("war.txt").write_text(first + more, "utf-8")
    said = companion.run("import war.txt --game Guerra --yes").said
    assert f"{stand_in} stays forgotten" in said
    assert companion.json("import war.txt --game Guerra --yes")["already_there"] == 2
    assert companion.rows("played", "wins") == [(stand_in, 2, 2), ("Bob", 2, 0)]
    assert traces(tmp_path, *NAMES) == []


def test_a_corrected_row_is_updated_without_the_name(companion, tmp_path):
    rows = "Date,Zuzana,Bob\n2026-03-01,30,10\n2026-03-08,{},{}\n"
    Path("war.csv").write_text(rows.format(25, 15), "utf-8")
    companion("import war.csv --game Guerra")
    stand_in = forget(companion, "Zuzana")
    Path("war.csv").write_text(rows.format(15, 25), "utf-8")
    companion("import war.csv --game Guerra --update")
    assert sorted(companion.rows("played", "wins")) == [("Bob", 2, 1), (stand_in, 2, 1)]
    assert traces(tmp_path, *NAMES) == []


CHANGED_FILES = {
    "a pad": ("Round,Ann,Zuzana\n1,20,15\n2,5,30\n", "3,40,10\n", "--layout pad --date 2026-03-01"),
    "a sheet": ("game: poo\nplayers: Zuzana, Ann\ndate: 2026-03-01\nZuzana 7\n", "Ann 3\n", ""),
    "a row": ("Date,Ann,Bob,Zuzana\n2026-03-01,10,20,\n2026-03-08,15,25,5", "0\n", ""),
}


@pytest.mark.parametrize(("first", "more", "flags"), CHANGED_FILES.values(), ids=CHANGED_FILES)
def test_it_asks_where_their_only_session_has_changed(companion, tmp_path, first, more, flags):
    command = f"import night.txt --game Rummy --yes {flags}"
    Path("night.txt").write_text(first, "utf-8")
    companion(command)
    forget(companion, "Zuzana")
    Path("night.txt").write_text(first + more, "utf-8")
    assert companion.refusal(command) == (2, "import.forgotten-seat")
    done = companion.json(f"{command} --update")
    assert (done["imported"], done["updated"], traces(tmp_path, *NAMES)) == (0, 1, [])


def test_a_newcomer_in_their_seat_can_be_somebody_else(companion):
    companion("record war Zuzana=30 Bob=10 --date 2026-03-01")
    forget(companion, "Zuzana")
    Path("war.csv").write_text("Date,Cy,Bob\n2026-03-01,5,35\n", "utf-8")
    assert companion.json("import war.csv --game Guerra --as-new")["new_players"] == ["Cy"]


@pytest.mark.parametrize("export", ["old.bgsplay", "old.txt", "old.csv"])
def test_an_earlier_export_leaves_no_trace(companion, tmp_path, export):
    companion("record war Zuzana=30 Bob=10 --note 'at Zuzana'", f"export -o {export}")
    forget(companion, "Zuzana", "--notes")
    done = companion.json(f"import {export} --update")
    assert (done["already_there"], traces(tmp_path, *NAMES)) == (1, [])


def test_taking_an_import_back_and_making_it_again_keeps_them_forgotten(companion, tmp_path):
    Path("war.csv").write_text(GROWING_FILES["a column each"][0], "utf-8")
    companion("import war.csv --game Guerra")
    forget(companion, "Zuzana")
    companion("import --undo last")
    assert companion.json("import war.csv --game Guerra")["imported"] == 1
    assert traces(tmp_path, *NAMES) == []


def test_somebody_who_has_come_back_gets_the_new_rows(companion):
    first, more = GROWING_FILES["a column each"]
    Path("war.csv").write_text(first, "utf-8")
    companion("import war.csv --game Guerra")
    stand_in = forget(companion, "Zuzana")
    companion("record war Zuzana=21 Bob=19 --date 2026-03-07")
    Path("war.csv").write_text(first + more, "utf-8")
    companion("import war.csv --game Guerra")
    assert sorted(companion.rows("played")) == [("Bob", 3), (stand_in, 1), ("Zuzana", 2)]


@pytest.mark.parametrize("source", ["sessions", "tests/book/format-1", "tests/book/format-2"])
def test_everyone_can_be_forgotten_in_a_book_of_any_format(companion, tmp_path, source):
    shutil.copytree(next((ROOT / source).rglob("played")).parent, companion.folder)
    figures = sorted(row[1:] for row in companion.rows("played", "wins", "points"))
    codes = companion.run("check").code
    for player in companion.json("players")["players"][:2]:
        companion(["players", "forget", player["name"], "--notes", "--yes"])
        assert not [
            path
            for path, data in contents(companion.folder).items()
            if f'"{player["name"]}"'.encode() in data
        ]
    assert sorted(row[1:] for row in companion.rows("played", "wins", "points")) == figures
    assert companion.run("check").code == codes


@pytest.mark.parametrize("spoilt", ["{}.json", "{} 2.json"])
def test_a_file_that_cannot_be_read_stops_it(companion, spoilt):
    companion("record war Ann=30 Bob=10")
    [path] = companion.folder.glob("played/*")
    path.with_name(spoilt.format(path.stem)).write_bytes(path.read_bytes()[:-9])
    assert companion.refusal("players forget Ann --yes")[0] == 3


def test_emptying_the_bin_leaves_nothing_of_what_was_in_it(capsys, monkeypatch, tmp_path):
    before = [
        "games add Golf",
        "record war Ann=30 Bob=10 --note secret",
        "delete last",
        "start golf Ann Bob",
    ]
    one = Laptops("sync", capsys, monkeypatch).diverge(
        before, ["log Ann=1 Bob=2", "end"], ["log Ann=9 Bob=9 '# secret'"]
    )
    one("check --repair")
    assert len(traces(tmp_path, "secret")) == 3
    assert one.refusal("delete --empty-bin") == (2, "needs-yes")
    said = one.run("delete --empty-bin").said
    assert all(each["id"][:6] in said for each in one.json("history --bin")["sessions"])
    assert one.json("delete --empty-bin --yes")["removed"] == 2
    assert traces(tmp_path, "secret") == [] and one.codes() == []
    assert one.rows("wins") == [("Bob", 1), ("Ann", 0)]
    assert json.loads(one("delete --empty-bin --json").out)["removed"] == 0


@pytest.mark.parametrize("line", ["delete", "delete last --empty-bin --yes"])
def test_delete_takes_a_session_or_the_bin(companion, line):
    companion("record war Ann=30 Bob=10")
    assert companion.refusal(line) == (2, "usage")
