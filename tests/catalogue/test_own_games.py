import tomllib
from pathlib import Path

import pytest

from companion.book import Book
from companion.catalogue.finding import game_with_key
from companion.catalogue.own_games import define
from companion.core.problems import Invalid
from companion.games import built_in_games, page_text, shelf_game


def test_changing_or_removing_a_game_leaves_its_sessions_whole(companion):
    companion("games add Golf --lowest-wins --target 50", "start golf Ann Bob", "log Ann=10")
    companion("games change golf --highest-wins --target none --name Links", "games remove links")
    assert companion.json("log Ann=40")["standings"][0]["players"] == ["Bob"]
    assert companion.rows("wins", options="--game golf") == [("Bob", 1), ("Ann", 0)]
    assert companion.refusal("start golf Ann Bob") == (2, "game.unknown")
    companion("check")


def test_a_latecomer_joins_the_roster_or_keeps_their_spelling(companion):
    companion("record war Zoë=30 Bob=10", "games add Golf", "start golf Ann")
    assert companion.json("log join zoe")["entries"] == ["join Zoë"]
    assert "New player: Kit" in companion("log join Kit 4").said


def test_its_page_feeds_the_rules(companion):
    Path("golf.md").write_text("# Golf\n\n## Play\n\n1. Swap a card\n   or knock.\n")
    companion("games add Golf --page golf.md --url https://example.org/é")
    assert "1. Swap a card or knock." in companion("rules golf knock").out
    assert companion.json("rules golf")["qr"] == "https://example.org/%C3%A9"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("games add Rubamazzo", "game.taken"),
        ("games add GOLF", "game.taken"),
        ("games remove poo", "game.built-in"),
        ("games remove scopa", "game.built-in"),
        ("games show poo", "game.built-in"),
        ("games add --file darts.toml --target 5", "game.has-file"),
        ("games add Darts --url javascript:alert(1)", "url.form"),
        ("games add Darts --page missing.md", "file.unavailable"),
        (f"games add {'x' * 201}", "limit.game-name"),
    ],
)
def test_refusals(companion, line, code):
    companion("games add Golf")
    assert companion.refusal(line) == (2, code)


@pytest.mark.parametrize(
    ("name", "key"), [("Scrabble", "our-scrabble"), ("../Up", "up"), ("麻将", "game-")]
)
def test_any_name_gets_a_safe_key_of_its_own(companion, name, key):
    assert companion.json(f"games add {name}")["key"].startswith(key)


def test_what_five_can_play(companion):
    games = {
        game["key"]: game["needs_deck"] for game in companion.json("games --players 5")["games"]
    }
    assert (games["poo"], games["samurai"]) == (True, False)
    assert not {"briscola", "war", "mao"} & set(games)
    assert len(companion.json("games --all")["games"]) == len(built_in_games())


LADDER = """title = "Échelle"  # a comment
score = "2 * steps"
rules = '''
## Play
Climb a rung.
'''

[box.steps]
\tmax = 5
"""


def add_ladder(companion, text=LADDER, command="add", encoding="utf-8"):
    Path("ladder.toml").write_bytes(text.encode(encoding))
    return companion.json(f"games {command} --file ladder.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad_reads_like_any_other(companion, encoding):
    assert (
        add_ladder(companion, LADDER.replace("\n", "\r\n"), encoding=encoding)["key"] == "echelle"
    )
    assert companion("games show echelle").out == LADDER.expandtabs(4)


def test_a_file_copied_from_a_web_page_may_hold_no_break_spaces(companion):
    add_ladder(companion, LADDER.replace(" =", "\N{NO-BREAK SPACE}="))
    assert companion("games show echelle").out == LADDER.expandtabs(4)


def test_a_session_keeps_the_file_that_it_began_with(companion):
    add_ladder(companion)
    companion("start echelle Ann Bob", "log 1 2")
    add_ladder(companion, LADDER.replace("2 *", "10 *"), "change echelle")
    assert companion.json("log 1 2")["standings"][0]["score"] == 8
    companion("end", "start echelle Ann Bob", "games remove echelle")
    assert companion.json("log 1 2")["standings"][0]["score"] == 20
    companion("check")


def test_a_bad_file_changes_nothing(companion):
    Path("bad.toml").write_text(LADDER.replace("2 *", "2 **"), encoding="utf-8")
    assert companion.refusal("games add --file bad.toml") == (2, "game-file.formula")
    assert not companion.folder.exists()
    add_ladder(companion)
    assert companion.refusal("games change echelle --file bad.toml") == (2, "game-file.formula")
    assert companion.refusal("games change echelle --target 5") == (2, "game.has-file")
    assert companion("games show echelle").out == LADDER.expandtabs(4)


def test_a_file_from_the_shelf_can_be_passed_on_with_its_rules(companion):
    Path("ours.toml").write_text(companion("games show scopa").out, encoding="utf-8")
    page = page_text(shelf_game("scopa"))
    assert tomllib.loads(Path("ours.toml").read_text(encoding="utf-8")).get("rules", "") == page
    assert companion.json("games add Scopone --file ours.toml")["own"]
    companion("start scopone Ann Bob Cy Di")
    assert companion.refusal("log cards 20 21") == (1, "box.total")


def test_a_game_made_with_flags_can_become_a_file(companion):
    companion("games add Golf --lowest-wins --round-total 9 --target 12")
    Path("golf.toml").write_text(companion("games show golf").out, encoding="utf-8")
    companion("games change golf --file golf.toml", "start golf Ann Bob", "log Ann=9")
    assert companion.refusal("log 5 5") == (1, "own.round-total")
    finished = companion.json("log 10 -1")
    assert (finished["status"], finished["standings"][0]["players"]) == ("finished", ["Bob"])


def test_the_shelf_never_takes_a_name_that_finds_another_game(companion):
    assert companion.json("start wiz Ann Bob Cy")["title"] == "Wizard"
    companion("games add Hearts", "games add 'Wizards of the Deep'")
    for name, title in [("hearts", "Hearts"), ("wiz", "Wizards of the Deep")]:
        assert companion.json(f"start {name} Ann Bob")["title"] == title
    assert companion.json("start wizard Ann Bob Cy")["title"] == "Wizard"
    assert companion.json("start scr Ann Bob")["game"] == "scrabble"
    listed = companion.json("games")
    assert [game["key"] for game in listed["shelf"] if game["hidden"]] == ["hearts"]
    assert "scopa" not in [game["key"] for game in listed["games"]]
    assert "queen of spades" in companion("games show hearts --shelf").out


def test_a_game_made_with_flags_is_unchanged_by_the_file_that_it_shows(companion):
    Path("golf.md").write_text("## Play\n\nSwap a card.\n")
    companion("games add Golf --target 9 --page golf.md --url https://example.org/golf")
    shown = companion("games show golf").out
    Path("golf.toml").write_text(shown, encoding="utf-8")
    companion("games change golf --file golf.toml", "games add Links --file golf.toml")
    for key in ("golf", "links"):
        companion(f"start {key} Ann Bob")
        assert companion.json("log round Ann=9.1234")["standings"][0]["score"] == 9.1234
        assert companion(f"games show {key}").out == shown.replace("Golf", key.title(), 1)
    companion("games change golf --target 20")


def test_a_whole_name_beats_a_prefix_and_a_groups_own_game_wins(companion):
    companion("record scrabble Ann Bob --winner Ann", "games add Scrabble", "games add Uno")
    for name in ("Scrabble", "scrabble"):
        assert companion.json(f"record {name} Ann=300 Bob=310")["game"] == "our-scrabble"
    assert companion.rows("wins", options="--game Scrabble") == [("Bob", 2), ("Ann", 0)]
    assert companion.json("start 'Mount Scrabble' Ann Bob")["game"] == "scrabble"
    assert game_with_key(Book(companion.folder), "scrabble").title == "Mount Scrabble"
    assert companion.json("start uno Ann")["title"] == "Uno"


@pytest.mark.parametrize("scores", ["Ann Bob Cy", "Ann=3 Bob=2 Cy=2"])
@pytest.mark.parametrize(("named", "wins"), [(["none"], 0), (["Ann", "Bob", "Cy"], 1)])
def test_a_win_or_a_loss_for_all_is_no_draw_and_earns_no_points(companion, scores, named, wins):
    winners = " ".join(f"--winner {name}" for name in named)
    companion("games add Pandemic", f"record pandemic {scores} {winners}", "check")
    rows = companion.rows("played", "wins", "draws", "points")
    assert {row[1:] for row in rows} == {(1, wins, 0, 0)}


def test_a_game_without_scores_is_added_and_changed_with_flags(companion):
    companion("games add Pandemic --together", "games change pandemic --name Plague")
    [side] = companion.json("record plague Ann Bob --winner none")["standings"]
    assert (side["players"], side["winner"]) == (["Ann", "Bob"], False)
    assert companion.refusal("games change plague --target 5") == (2, "game.wins")
    companion("games change plague --winner-only", "start plague Ann Bob")
    assert companion.json("log Bob")["standings"][0]["players"] == ["Bob"]
    companion("games change plague --lowest-wins --target 5", "start plague Ann Bob")
    assert companion.json("log 5 1")["standings"][0]["players"] == ["Bob"]
    companion("check")


def test_phase_10_is_recorded_with_its_winner(companion):
    assert companion.refusal("record phase-10 Ann=0 Bob=90") == (1, "box.totals-do-not-decide")
    first = companion.json("record phase-10 Ann=0 Bob=90 --winner Bob")["standings"][0]
    assert (first["players"], first["score"]) == (["Bob"], 90)


def test_the_same_answers_define_one_game_and_never_hide_another(companion):
    book = Book(companion.folder)
    for wins in ("lowest", "together"):
        games = [define(book, f" Our  {wins}", wins, "50") for _ in range(2)]
        assert games[0].definition == games[1].definition
    assert [each.target for each in book.definitions()] == ["50", None]
    for name in ("Our lowest", "UNO", "Poo", ""):
        with pytest.raises(Invalid):
            define(book, name, "highest")
    assert len(list(book.definitions())) == 2


def test_the_list_says_how_to_get_back_a_shelf_game_that_an_import_hid(companion):
    companion("games add Hearts", "record hearts Ann=3 Bob=2")
    assert "games remove" not in companion("games").out
    book = Book(companion.folder)
    with book.locked():
        book.own_games.put(book.own_games.get("hearts")._replace(imported="abc"))
    assert "companion games remove hearts" in companion("games").out
    companion("games remove hearts", "start hearts Ann Bob Cy")
    assert companion.refusal("log Ann=27") == (1, "box.range")
    assert companion.rows("played", options="--game hearts") == [("Ann", 1), ("Bob", 1)]


def test_the_list_for_a_table_gives_lengths_and_a_game_to_start_with(companion):
    listed = companion.json("games --players 4")
    assert [game["key"] for game in listed["games"] if game["good_first"]] == ["poo"]
    assert {game["key"]: game["length"] for game in listed["shelf"]}["wizard"] == "15 rounds"


def test_the_file_of_a_renamed_game_has_its_new_title(companion):
    Path("p.toml").write_text('title = "Plunder"\nscore = "tricks"\n[box.tricks]\n', "utf-8")
    companion("games add --file p.toml", "games change plunder --name Pirates")
    Path("p.toml").write_text('wins = "lowest"\n' + companion("games show pirates").out, "utf-8")
    changed = companion.json("games change pirates --file p.toml")
    assert (changed["title"], changed["lowest_wins"]) == ("Pirates", True)


def test_an_event_plays_on_by_the_rules_of_a_game_that_was_removed(companion):
    companion("games add Golf --lowest-wins", "events add Cup golf Ann Bob", "events next")
    companion("log score Ann=3 Bob=9", "games remove golf", "events next --final")
    companion("log score Ann=1 Bob=50")
    assert companion.json("events show Cup")["champions"] == ["Ann"]
