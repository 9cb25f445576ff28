"""Each way in which two copies of a book can disagree, and what `check --repair` makes of it."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from companion.book import Book
from companion.book.records.group import House
from tests.support.commands import ROOT
from tests.support.laptops import COPY_NAMES, Laptops, files_of, git

GOLF = ["games add Golf", "start golf Ann Bob", "log Ann=1 Bob=2"]
PLAYED = ["record war Ann=30 Bob=10", "record war Cy=30 Di=10"]
SPRING = "seasons add Spring --from 2020-03-01 --to 2020-05-31"


@pytest.fixture(params=["git", "sync"])
def laptops(request, capsys, monkeypatch):
    return Laptops(request.param, capsys, monkeypatch)


@pytest.fixture
def by_git(capsys, monkeypatch):
    return Laptops("git", capsys, monkeypatch)


def repaired(laptop):
    """What a repair says, where `check` found something before and finds nothing after."""
    assert laptop.codes()
    done = laptop.json("check --repair")
    assert done["problems"] == laptop.codes() == laptop.codes("leaderboard") == []
    return done["repairs"]


def sessions(laptop, options=""):
    return [
        laptop.json(f"show {each['id']}") for each in laptop.json(f"history {options}")["sessions"]
    ]


def played(laptop):
    return dict(laptop.rows("played"))


def test_copies_that_each_gained_sessions_and_players_need_no_repair(laptops):
    Path("old.csv").write_text("Date,Ann,Bob\n2020-01-01,1,2\n", "utf-8")
    first, second = (
        [f"record war {name}=30 Cy=10", f"start poo Ann {rival}", "import old.csv --game Darts"]
        for name, rival in (("Zoë", "Ed"), ("zoe", "Flo"))
    )
    one = laptops.diverge(PLAYED[:1], first, second)
    before = files_of(one.folder)
    assert one.json("check --repair")["repairs"] == [] and files_of(one.folder) == before
    assert played(one) == {"Ann": 2, "Bob": 2, "Cy": 2, "Zoë": 2}
    assert len(one.json("status")["live"]) == 2


@pytest.mark.parametrize("is_old", [True, False])
@pytest.mark.parametrize("longer", [0, 1])
def test_where_one_extends_the_other_the_longer_is_taken(laptops, longer, is_old):
    laptops.one.is_old = laptops.two.is_old = is_old
    nights = [["log Ann=3 Bob=4"], ["log Ann=3 Bob=4"]]
    nights[longer].append("log Ann=5 Bob=6")
    one = laptops.diverge(GOLF, *nights)
    repaired(one)
    assert [side["score"] for side in one.json("status")["standings"]] == [12, 9]
    assert sessions(one, "--bin") == []


@pytest.mark.parametrize(
    "other", [["log Ann=9 Bob=9"], ["undo"], ["fix 1 Ann=9 Bob=9"], ["abandon"], ["end"]]
)
def test_where_they_have_parted_both_are_kept_and_either_can_be_chosen(laptops, other):
    one = laptops.diverge(GOLF, ["log Ann=3 Bob=4"], other)
    [theirs] = sessions(laptops.two)
    said, _ = repaired(one)
    [kept], [binned] = sessions(one), sessions(one, "--bin")
    assert {(each["status"], *each["entries"]) for each in (kept, binned)} == {
        ("live", "round Ann=1 Bob=2", "round Ann=3 Bob=4"),
        (theirs["status"], *theirs["entries"]),
    }
    for remedy in said["remedies"]:
        one.follow(remedy)
    assert [each["id"] for each in sessions(one)] == [binned["id"]] and one.codes() == []
    one(f"restore {kept['id']}")
    assert one.codes() == ["book.both-versions"]
    assert one.codes("leaderboard") == ["book.contradiction"]


def test_a_stale_copy_does_not_bring_back_what_was_undone(companion):
    companion(*GOLF, "log Ann=3 Bob=4")
    [path] = companion.folder.glob("played/*")
    shutil.copy(path, path.with_stem(f"{path.stem} 2"))
    companion("undo", "check --repair")
    assert companion.json("status")["entries"] == ["round Ann=1 Bob=2"]
    assert sessions(companion, "--bin") == []


@pytest.mark.parametrize("name", COPY_NAMES)
def test_a_conflicted_copy_in_any_folder_is_found_and_never_used(companion, name):
    companion(*PLAYED, "players guest Di")
    rows, before = companion.rows("points"), files_of(companion.folder)
    companion(
        *(*GOLF, "end", SPRING, "games add Darts", "games merge darts golf", "house poo pile=deck"),
        *("players merge Cy Ann", "players guest Bob", "events add Cup war Ann Ed"),
    )
    book = Book(companion.folder)
    book.outside_ids.put(book.aliases.all()[0])
    book.settings.put(("base-url", "http://a.test"))
    after = files_of(companion.folder)
    added = [companion.folder / each for each in after.keys() - before.keys()]
    assert len({path.parent for path in added}) == len(book.drawers) + 1
    for path in added:
        path.rename(path.with_name(name.format(path.stem)))

    assert companion.rows("points") == rows
    assert book.seasons.all() == book.own_games.all() == book.houses.all() == []
    checked = companion.run("check --json")
    codes = [problem["code"] for problem in json.loads(checked.out)["problems"]]
    assert (checked.code, codes) == (3, ["book.conflicted-copy"] * len(added))
    assert companion("check --repair").said.count("now in use") == len(added)
    assert files_of(companion.folder) == after


def test_a_folder_that_a_sync_tool_doubled_is_emptied_into_the_first(companion):
    companion(*PLAYED, SPRING)
    before = files_of(companion.folder)
    (companion.folder / "seasons").rename(companion.folder / "seasons (1)")
    assert companion.refusal("check") == (3, "book.conflicted-copy")
    companion("check --repair")
    assert files_of(companion.folder) == before


def test_a_result_that_git_blended_is_warned_of_and_worked_out_again(by_git):
    by_git.one.is_old = by_git.two.is_old = True
    rounds = ["log Ann=8", "log Ann=0", "log Ann=1 Bob=1", "log Bob=5", "end"]
    one = by_git.diverge([*GOLF[:2], *rounds], ["fix 1 Ann=6"], ["fix 4 Bob=7 --id last"])
    assert one.rows("wins") == [("Ann", 1), ("Bob", 0)]
    assert "may be wrong" in one("leaderboard").said
    assert "Bob wins with 8" in repaired(one)[0]["message"]
    assert one.rows("wins") == [("Bob", 1), ("Ann", 0)]


@pytest.mark.parametrize(
    ("first", "second", "rows"),
    [
        ("players rename Bob Rob", "record war Rob=30 Cy=10", {"Bob": 1, "Rob": 1}),
        ("players rename Bob Rob", "record war Rob=30 Bob=10", {"Bob": 2, "Rob": 1}),
        ("players nickname Bob Rob", "record war Rob=30 Cy=10", {"Bob": 1, "Rob": 1}),
        ("players rename Bob Rob", "players rename Di Rob", {"Di": 1, "Rob": 1}),
        ("players merge Bob Di", "record war Di=30 Bob=10", {"Bob": 2, "Di": 2}),
        ("players merge Bob Di", "players merge Ann Di", {"Bob": 1, "Di": 2}),
    ],
)
def test_two_people_who_became_one_are_parted(laptops, first, second, rows):
    one = laptops.diverge(PLAYED, [first], [second])
    for line in ("leaderboard", "players", "players show Ann", "recap", "awards", "seasons"):
        assert one.codes(line) == ["book.contradiction"], line
    repaired(one)
    assert rows.items() <= played(one).items()


def test_if_they_were_one_person_after_all_the_repair_says_how_to_say_so(laptops):
    one = laptops.diverge(PLAYED, ["players rename Bob Rob"], ["record war Rob=30 Cy=10"])
    for remedy in repaired(one)[0]["remedies"]:
        one.follow(remedy)
    assert played(one) == {"Ann": 1, "Cy": 2, "Di": 1, "Rob": 2} and one.codes() == []


@pytest.mark.parametrize(
    "lines",
    [
        ["players rename Bob Rob", "players rename Rob Bob", "players rename Bob Robert"],
        ["players rename Bob Rob", "players merge Rob Cy", "players unmerge Rob"],
        ["players rename Bob Rob", "players nickname Rob Bo", "players nickname Rob Bo --remove"],
        ["players rename Bob BOB", "players merge Cy Bob"],
    ],
)
def test_what_one_book_does_with_names_is_no_contradiction(companion, lines):
    assert companion(*PLAYED, *lines, "check").said.endswith("no problems.")


def test_a_session_stays_in_the_bin_while_two_of_its_players_are_merged(companion):
    companion(*PLAYED, "record war Ann=30 Cy=10", "delete last", "players merge Cy Ann", "check")
    assert companion.refusal("restore last") == (2, "player.sat-together")
    companion("players unmerge Cy", "restore last")
    assert played(companion) == {"Ann": 2, "Cy": 2, "Bob": 1, "Di": 1}


def test_one_player_with_two_new_names_stays_one(laptops):
    first, second = (
        [f"players rename Bob {name}", f"record war {name}=30 Cy=10"] for name in ("Rob", "Bobby")
    )
    one = laptops.diverge(PLAYED, first, second)
    [remedy] = repaired(one)[0]["remedies"]
    assert played(one)["Rob"] == 3
    one.follow(remedy)
    assert played(one)["Bobby"] == 3 and one.codes() == []


def test_a_name_whose_rename_was_dropped_by_hand_can_be_merged(by_git):
    second = ["players rename Bob Bobby", "record war Bobby=30 Cy=10"]
    one = by_git.diverge(PLAYED, ["players rename Bob Rob"], second)
    git(one.folder, "checkout", "--ours", "aliases")
    assert one.codes() == ["book.stranger"]
    repaired(one)
    one("players merge Bobby Rob")
    assert played(one)["Rob"] == 2


def test_a_live_side_that_was_kept_by_hand_is_found_again(by_git):
    one = by_git.diverge(GOLF, ["end"], ["log Ann=3 Bob=4"])
    git(one.folder, "checkout", "--theirs", "played")
    assert one.codes() == ["book.unmarked"]
    repaired(one)
    assert len(Book(one.folder).sessions.live()) == 1


@pytest.mark.parametrize(
    ("first", "second", "code"),
    [
        (SPRING, "seasons add Cup --from 2020-05-31 --to 2020-07-01", "book.seasons-overlap"),
        ("games change golf --name Links", "games add Links", "book.same-title"),
    ],
)
def test_what_only_the_group_can_choose_is_left_with_a_way_out(laptops, first, second, code):
    one = laptops.diverge(GOLF, [first], [second])
    ran = one.run("check --repair --json")
    [problem] = json.loads(ran.out)["problems"]
    assert (ran.code, problem["code"]) == (1, code)
    one.follow(problem["remedies"][0])
    assert one.codes() == []


def test_a_season_that_git_turned_backwards_is_found(by_git):
    by_git.one.is_old = by_git.two.is_old = True
    by_git.one(SPRING, "seasons change Spring --from 2020-05-01")
    [path] = by_git.one.folder.glob("seasons/*")
    path.write_bytes(path.read_bytes().replace(b"2020-05-31", b"2020-04-01"))
    assert by_git.one.codes() == ["book.season-backwards"]


@pytest.mark.parametrize(
    ("drawer", "first", "second"),
    [
        ("seasons", "seasons change Spring --name May", "seasons change Spring --min-played 3"),
        ("own_games", "games change golf --target 50", "games change golf --target 60"),
        ("houses", "house briscola deals=3", "house briscola deals=5"),
        ("aliases", "players nickname Ann Ace", "players nickname Bob Ace"),
        ("aliases", "players nickname Ann Ace", "players nickname Bob ACE"),
        ("events", "events add Cup war Ann Bob", "events add cup golf Ann Bob"),
    ],
)
def test_any_other_version_that_is_set_aside_can_be_preferred(laptops, drawer, first, second):
    def held(laptop):
        return getattr(Book(laptop.folder), drawer).all()

    one = laptops.diverge([*GOLF, SPRING], [first], [second])
    [remedy] = repaired(one)[0]["remedies"]
    [kept] = held(one)
    [back] = one.json(f"check {shlex.join(remedy['values'])}")["repairs"][0]["remedies"]
    [other] = held(one)
    assert kept != other and held(laptops.two)[0] in (kept, other) and one.codes() == []
    one.follow(back)
    assert held(one) == [kept]


def test_house_rules_that_do_not_clash_are_all_kept(laptops):
    one = laptops.diverge(PLAYED, ["house hearts jack=yes"], ["house hearts target=50"])
    one("check --repair")
    assert Book(one.folder).house("hearts").rules == {"jack": "yes", "target": "50"}


def test_house_notes_from_both_are_kept(laptops):
    one = laptops.diverge(PLAYED, ["house poo --note One"], ["house poo pile=deck --note Two"])
    repaired(one)
    assert Book(one.folder).house("poo") == House("poo", {"pile": "deck"}, ("Two", "One"))


def test_an_event_follows_the_version_of_its_table_that_is_chosen(laptops):
    before = ["games add Golf", "events add Cup golf Ann Bob", "events next"]
    one = laptops.diverge(before, ["log Ann=1 Bob=2", "end"], ["log Ann=2 Bob=1", "end"])
    remedies = repaired(one)[0]["remedies"]
    leader = one.json("events show Cup")["standings"][0]["player"]
    for remedy in remedies:
        one.follow(remedy)
    assert one.codes() == []
    assert one.json("events show Cup")["standings"][0]["player"] != leader


def test_where_both_seated_a_round_no_session_is_lost(laptops):
    one = laptops.diverge(["events add Cup war Ann Bob"], ["events next"], ["events next"])
    done = json.loads(one.run("check --repair --json").out)
    assert "sessions of its rounds stay" in done["repairs"][0]["message"]
    assert one.codes() == ["event.left"]
    assert len(sessions(one)) == 2 and len(one.json("events show Cup")["rounds"]) == 1


@pytest.mark.parametrize("style", ["merge", "diff3"])
@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_conflict_marks_are_read_however_git_is_set_up(by_git, style, ending):
    one = by_git.diverge(GOLF, ["log Ann=3 Bob=4"], ["log Ann=3 Bob=4", "end"])
    git(one.folder, "checkout", f"--conflict={style}", "played")
    [path] = one.folder.glob("played/*")
    path.write_bytes(path.read_bytes().replace(b"\n", ending))
    repaired(one)
    assert played(one) == {"Ann": 1, "Bob": 1}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace('"format": ', '"format": 9'),
        lambda text: f"<<<<<<< HEAD\n{text}=======\n{text[:99]}\n>>>>>>> theirs\n",
    ],
)
def test_a_version_that_may_hold_play_which_cannot_be_read_is_left_alone(companion, spoil):
    companion(*GOLF)
    [path] = companion.folder.glob("played/*")
    shutil.copy(path, path.with_stem(f"{path.stem} 2"))
    path.write_text(spoil(path.read_text("utf-8")), "utf-8")
    assert companion.refusal("check --repair")[0] == 3


def test_a_whole_copy_takes_the_place_of_a_damaged_file_which_is_kept(companion):
    companion(*GOLF)
    [path] = companion.folder.glob("played/*")
    shutil.copy(path, path.with_stem(f"{path.stem} 2"))
    path.write_bytes(b"cut sh")
    companion("check --repair", "log Ann=3 Bob=4")
    [aside] = companion.folder.glob("set-aside/played/*")
    assert aside.read_bytes() == b"cut sh"
    assert companion.refusal(f"check --prefer set-aside/played/{aside.name}")[0] == 2


@pytest.mark.parametrize("line", ["--prefer nothing.json", "--prefer played", "--repair night.txt"])
def test_a_slip_is_refused_and_no_book_is_made(companion, line):
    assert companion.refusal(f"check {line}")[0] == 2
    companion("check --repair")
    assert not companion.folder.exists()


def test_the_manuals_git_recipe_works_with_or_without_something_to_commit(by_git):
    page = (ROOT / "docs" / "taking-the-book.md").read_text("utf-8")
    first_time, _, after_a_night = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)[:3]

    def follow(laptop, recipe):
        for line in recipe.replace("REMOTE", "../remote").splitlines():
            program, *arguments = shlex.split(line)
            if program == "git":
                git(laptop.folder, *arguments, check=False)
            elif program == "companion":
                laptop(shlex.join(arguments))

    one, two = by_git.one, by_git.two
    one(*GOLF)
    git(".", "init", "--bare", "remote")
    follow(one, first_time)
    git(".", "clone", "remote", two.folder)
    for ones, twos in [(["log Ann=3 Bob=4"], []), (["log Ann=5 Bob=6"], ["end"])]:
        for laptop, lines in ((one, ones), (two, twos)):
            for line in lines:
                laptop(line)
        for laptop in (one, two, one):
            follow(laptop, after_a_night)
        assert files_of(one.folder) == files_of(two.folder) and two.codes() == []
        assert "round Ann=3 Bob=4" in sessions(two)[0]["entries"]
    assert len(sessions(one, "--bin")) == 1
    assert b".lock" not in git(one.folder, "ls-files").stdout


@pytest.mark.parametrize(("what", "names"), [("players", "Ann Cy"), ("games", "golf darts")])
def test_merges_made_opposite_ways_are_taken_back_together(laptops, what, names):
    one, other = names.split()
    before = [*PLAYED, "games add Golf", "games add Darts"]
    laptop = laptops.diverge(
        before, [f"{what} merge {one} {other}"], [f"{what} merge {other} {one}"]
    )
    laptop(f"{what} unmerge {one}")
    book = Book(laptop.folder)
    assert book.aliases.all() == book.game_aliases.all() == []


def test_one_file_that_each_imported_its_own_way_ends_up_read_one_way(laptops):
    rows = "".join(f"2020-01-{day},{day},{day + 1}\n" for day in range(10, 30, 3))
    Path("old.csv").write_text(f"Date,Ann,Bob\n{rows}", "utf-8")
    line = "import old.csv --game Darts --layout columns --no-running"
    one = laptops.diverge(PLAYED, [line], [f"{line} --lowest-wins"])
    repaired(one)
    [darts] = Book(one.folder).definitions()
    winner = "Ann" if darts.lowest_wins else "Bob"
    assert one.rows("wins", options="--all --game darts")[0] == (winner, 7)
