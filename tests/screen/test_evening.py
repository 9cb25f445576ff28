"""Everything around the scoring: starting, other tables, the rules, the standings and phones."""

import socket

import pytest
import zxingcpp
from PIL import Image

from companion.games import find_game
from companion.scoring.starting import NewGame
from companion.web import server


def test_a_game_is_picked_and_its_players_are_ticked(screen_after):
    screen = screen_after("record briscola Ann=70 Bob Cy Di", "record briscola Ann=70 Bob")
    screen.type("poo\r")
    screen.click("Di")
    screen.click("Ann")
    screen.click("Start with 2 players")
    session = screen.sessions[-1]
    assert (session.game, session.sides) == ("poo", (("Bob",), ("Di",)))


def test_a_whole_start_can_be_typed_ahead_with_a_game_from_the_shelf(screen_after):
    screen = screen_after()
    screen.type("hearts\rAnn, Mary Jo, Cy\r\r13 5 8\r")
    assert screen.entries == ['points Ann=13 "Mary Jo"=5 Cy=8']


def test_house_rules_and_a_friendly_are_set_in_the_dialog(screen_after):
    screen = screen_after(new_game=NewGame(find_game("poo")))
    screen.type("Ann\rBob\r")
    assert "House rules: as usual" in screen.text and "standings" not in screen.text
    screen.press("down", "enter", "down", "enter", "down", "down", "enter")
    screen.type("1,2\r\r")
    assert "House rules: dealt 1,2, a friendly" in screen.text
    screen.press("enter")
    [session] = screen.sessions
    assert (session.friendly, session.rules["dealt"]) == (True, "1,2")


def test_a_name_with_a_space_is_one_player_unless_both_halves_are_known(screen_after):
    screen = screen_after("record war Bob=30 Cy=10", new_game=NewGame(find_game("poo")))
    screen.type("Mary Ann\rcy bob\rDi Ed")
    screen.press("down", "enter", "enter")
    assert screen.sessions[-1].result.players == ["Mary Ann", "Cy", "Bob", "Di", "Ed"]


def test_players_are_unseated_and_moved_with_arrows_and_enter(screen_after):
    screen = screen_after(new_game=NewGame(find_game("poo")))
    screen.type("Ann, Bob, Cy, Di\r")
    screen.press("up", "left", "left", "up", "enter", "down", "down", "down", "enter")
    assert screen.sessions[-1].result.players == ["Di", "Bob", "Cy"]


def test_the_rules_key_leaves_the_line_free_for_the_next_score(screen_after):
    screen = screen_after("start poo Ann Bob")
    screen.press("ctrl+r")
    screen.type("b 7\r")
    assert screen.entries == ["draw Bob 7"]


def test_each_near_match_is_asked_about_before_anything_is_saved(screen_after):
    new_game = NewGame(find_game("poo"), ["matt", "sar", "pryia"])
    screen = screen_after("record poo Matteo=5 Sarah=6 Priya=7 early=yes", new_game=new_game)
    assert "Is matt the same as Matteo?" in screen.text
    screen.press("down", "enter", "enter")
    assert len(screen.sessions) == 1
    screen.press("down", "enter")
    assert screen.sessions[-1].result.players == ["Matteo", "sar", "Priya"]


def test_a_house_rule_that_would_let_the_game_start_is_a_button(screen_after, companion):
    companion("house poo pile=rest")
    screen = screen_after(
        new_game=NewGame(find_game("poo"), [f"P{letter}" for letter in "abcdefghij"])
    )
    assert screen.sessions == []
    screen.press("down", "enter")
    assert screen.sessions[0].rules["pile"] == "deck"


def test_a_rematch_that_cannot_be_played_opens_the_dialog_filled_in(screen_after):
    screen = screen_after("start briscola Ann Bob --friendly", "log leave Bob", session_id="last")
    screen.press("ctrl+g")
    assert "not 1" in screen.text
    screen.type("Zoe\r\r")
    first, second = screen.sessions
    assert (second.result.players, second.friendly) == (["Ann", "Zoe"], True)
    assert screen.app.book.sessions.latest_at_table(first) == second


def test_too_many_for_one_table_are_split(screen_after):
    screen = screen_after(new_game=NewGame(find_game("war"), ["Ann", "Bob", "Cy", "Di"]))
    screen.click("Split into tables")
    screen.click("Start 2 tables")
    screen.click("Table 2")
    assert [len(each.result.players) for each in screen.sessions] == [2, 2]
    assert screen.rows[2].split() == screen.sessions[1].result.players


def test_a_line_goes_to_the_table_that_is_on_the_screen(screen_after):
    screen = screen_after("start poo Ann Bob", "start poo Ann Cy")
    screen.type("a 3")
    screen.press("ctrl+t", "enter")
    screen.type("a 7\r")
    assert [each.entries for each in screen.sessions] == [("draw Ann 7",), ()]


def test_the_tables_of_an_event_are_listed_by_their_numbers(companion, screen_after):
    companion("events add Cup briscola Ann Bob Cy Di --table 2")
    _, second = (table["id"] for table in companion.json("events next")["tables"])
    screen = screen_after(session_id=second)
    screen.press("ctrl+t")
    assert "Cup, round 1, table 1 · " in screen.text
    assert "Cup, round 1, table 2 · Brrr-iscola (you are here)" in screen.text


def test_a_table_of_an_event_leads_to_the_next_round(companion, screen_after):
    companion("events add Cup briscola Ann Bob Cy Di --table 2 --rounds 2")
    first, second = (table["id"] for table in companion.json("events next")["tables"])
    screen = screen_after(session_id=first)
    screen.enter("70 50")
    screen.press("ctrl+g")
    assert "still playing round 1, at table 2" in screen.said
    companion(f"log 70 50 --id {second}")
    screen.press("ctrl+g")
    assert "Cup, round 2, table 1" in screen.rows[0]
    tables = companion.json("events show Cup")["rounds"][1]["tables"]
    assert screen.app.table.card.session.id == tables[0]["id"]


def test_a_question_is_answered_beside_the_pad(screen_after):
    screen = screen_after("start poo Ann Bob")
    screen.press("ctrl+r", "ctrl+k")
    screen.type("what if there is a tie\r")
    assert "share the win" in screen.text
    assert screen.rows[2].split()[:2] == ["Ann", "Bob"]


def test_what_the_table_decides_answers_the_question_next_time(companion, screen_after):
    screen = screen_after("start poo Ann Bob")
    screen.enter("rules may I wear oven gloves")
    screen.press("ctrl+k")
    screen.type("Only Bob may\r")
    assert "Only Bob may" in companion("rules poo may I wear oven gloves").said
    assert "Your table's rule" in screen.text


def test_a_large_terminal_keeps_the_standings_in_view(screen_after):
    screen = screen_after("start poo Ann Bob", "log b 7", size=(160, 45))
    screen.wait_for("No finished sessions yet.")
    screen.enter("end")
    assert screen.text.count(": 1 session") == 2


def test_a_pane_that_covers_the_pad_gives_way_to_an_entry(screen_after):
    players = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
    screen = screen_after(f"start poo {' '.join(players)}")
    screen.enter("help")
    screen.press(*["pagedown"] * 5)
    assert "Light or dark" in screen.text and "Flo" not in screen.rows[2]
    screen.enter("b 7")
    assert screen.rows[2].split() == players


def test_the_counter_is_a_key_that_the_line_names(screen_after):
    screen = screen_after("start briscola Ann Bob")
    assert "F2 Count cards · F3 Who takes it?" in screen.text
    screen.press("f2")
    assert "Take one back" in screen.text


def test_leaving_the_first_dialog_starts_nothing(companion, screen_after):
    screen = screen_after()
    screen.press("enter", "escape", "escape")
    assert screen.app.return_code == 0
    assert not companion.folder.exists()


@pytest.fixture
def servers(monkeypatch):
    """Those that the screen starts. They listen on this computer alone, and serve nothing."""
    started, listen = [], server.listen

    def on_loopback(book, *, lan, port):
        started.append(listen(book, lan=False, port=port)._replace(run=lambda: None))
        return started[-1]

    monkeypatch.setattr(server, "listen", on_loopback)
    monkeypatch.setattr(server, "DEFAULT_PORT", 0)
    return started


def scanned(screen):
    halves = ({"█", "▀"}, {"█", "▄"})
    dots = [[255 * (sign in lit) for sign in row[:44]] for row in screen.rows for lit in halves]
    image = Image.new("L", (44, len(dots)))
    image.putdata([dot for row in dots for dot in row])
    large = image.resize((image.width * 8, image.height * 8), Image.Resampling.NEAREST)
    return [code.text for code in zxingcpp.read_barcodes(large)]


def test_phones_are_let_in_only_when_asked_and_the_codes_fit(screen_after, servers):
    screen = screen_after("start poo Ann Bob")
    screen.press("ctrl+p")
    assert servers == []
    screen.press("enter")
    [links] = servers[0].links
    assert scanned(screen) == [links.score]
    screen.press("escape", "ctrl+p", "tab")
    assert (scanned(screen), len(servers)) == ([links.watch], 1)


def test_a_port_that_is_taken_can_be_stepped_round(screen_after, servers, monkeypatch):
    screen = screen_after("start poo Ann Bob")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(server, "DEFAULT_PORT", taken.getsockname()[1])
        screen.press("ctrl+p", "enter")
        assert "If companion serve is running" in screen.text
        screen.click("Use another port")
    assert scanned(screen) == [servers[0].links[0].score]


def test_a_game_that_is_not_listed_is_added_and_started(companion, screen_after):
    screen = screen_after()
    screen.type("Ticket to Ride\r\r")
    screen.press("down", "enter")
    screen.type("lots\r")
    assert "lots" in screen.text and "What is it called?" in screen.text
    screen.press("enter", "down", "enter")
    screen.type("50\rAnn, Bob\r\r60 7\r")
    session = companion.json("show last")
    assert (session["title"], session["status"]) == ("Ticket to Ride", "finished")
    assert session["standings"][0]["players"] == ["Bob"]


def test_the_picker_reads_a_title_of_two_words_and_folds_rare_games_away(screen_after):
    screen = screen_after()
    screen.press("up", "up")
    assert "More games…" in screen.text and "Mao" not in screen.text
    screen.type("skull king Ann Bob\r")
    assert (screen.sessions[0].game, screen.sessions[0].result.players) == (
        "skull-king",
        ["Ann", "Bob"],
    )


def test_a_game_that_only_holds_the_letters_is_not_taken_for_the_one_named(screen_after):
    screen = screen_after("games add Golf")
    screen.type("Go Fish\r")
    assert "What is it called?" in screen.text and "Go Fish" in screen.text


def test_a_table_of_the_wrong_size_stays_seated_and_can_learn_the_game(screen_after):
    screen = screen_after("record poo Ann=5 Bob=6 Cy=7 early=yes")
    screen.type("overlord\r\r")
    assert "Start with 3 players" in screen.text and "not 3" in screen.text
    screen.choose("Learn to play")
    assert "1 of" in screen.text
