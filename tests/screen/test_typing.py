"""The line: what is typed or pasted is saved in order, and what is refused is not lost."""

import asyncio

from textual.events import Key

POO = "start poo Ann Bob Cy --rule dealt=1,2,3"


def test_lines_typed_in_one_breath_are_saved_in_order(screen_after):
    screen = screen_after(POO)
    screen.type("a 4\rb 5\rc 6\rundo\rc 7\rend\ragain\rb 9\rquit\ra 8\r")
    assert [each.entries for each in screen.sessions] == [
        ("draw Ann 4", "draw Bob 5", "draw Cy 7", "end"),
        ("draw Bob 9",),
    ]


def test_a_refused_line_stays_to_be_mended(screen_after):
    screen = screen_after(POO)
    assert '"11" is not a card. Not saved.' in screen.enter("a 11")
    assert "│ a 11" in screen.text
    screen.press("backspace")
    screen.type("0\r")
    assert (screen.entries, screen.line) == (["draw Ann 10"], "")
    assert "Not saved" not in screen.text


def test_a_space_adds_to_a_refused_line(screen_after):
    screen = screen_after(POO)
    screen.type("a\r 7\r")
    assert screen.entries == ["draw Ann 7"]


def test_a_refusal_that_is_typed_over_unread_is_said_again(screen_after, monkeypatch):
    screen = screen_after(POO)
    monkeypatch.setattr("companion.screen.line_feed.READING_SECONDS", 3600)
    screen.type("x 7\rb 5\rc 6\r")
    assert screen.entries == ["draw Bob 5", "draw Cy 6"]
    assert "Not saved earlier: x 7" in screen.said


def test_a_paste_waits_at_a_refusal_and_then_goes_on(screen_after):
    screen = screen_after(POO)
    screen.paste("a 4\r\nb\t55\r\nc 6\r\n\r\na 7\r\nb ")
    assert (screen.entries, screen.line) == (["draw Ann 4"], "b 55")
    screen.press("backspace", "enter")
    assert screen.entries == ["draw Ann 4", "draw Bob 5", "draw Cy 6", "draw Ann 7"]
    assert screen.line == "b "


def test_escape_drops_the_rest_of_a_paste(screen_after):
    screen = screen_after(POO)
    screen.paste("x 4\nb 5\n")
    assert "1 pasted line" in screen.said
    screen.press("escape")
    screen.type("c 6\r")
    assert screen.entries == ["draw Cy 6"]


def test_a_paste_carries_on_into_a_rematch_but_not_into_a_dialog(screen_after):
    screen = screen_after(POO)
    screen.paste("a 4\nend\nagain\nb 5\nnew\nc 6\n")
    assert "What shall we play?" in screen.text
    screen.press("escape", "enter")
    assert screen.sessions[-1].entries == ("draw Bob 5",)


def test_what_the_rules_refuse_can_be_kept_by_a_key(screen_after):
    screen = screen_after(POO)
    screen.enter("b 1")
    assert "press Ctrl-K" in screen.said
    screen.press("ctrl+k")
    assert (screen.entries, screen.line) == (["! draw Bob 1"], "")


def test_tab_completes_and_goes_round_the_choices(screen_after):
    screen = screen_after("start poo Christine Christopher 'Mary Jo'")
    screen.type("chr")
    assert "Tab: Christine  Christopher" in screen.text
    screen.type("\t\t")
    assert screen.line == "Christopher"
    screen.press("escape")
    screen.type('"mary \t')
    assert screen.line == '"Mary Jo" '


def test_the_arrows_go_to_a_past_entry_and_keep_what_was_being_typed(screen_after):
    screen = screen_after(POO, "log a 4 '# slow'", "log b 5", "log c 6")
    screen.type("a 9")
    screen.press("up", "up")
    assert "─ Bob cleans 5 poos" in screen.text
    screen.press("up")
    screen.type("\r\r8\r")
    assert screen.entries == ["draw Ann 8", "draw Bob 5", "draw Cy 6"]
    assert (screen.line, screen.sessions[0].standing[0].comment) == ("a 9", "slow")


def test_a_cell_is_fixed_by_a_click_and_a_number(screen_after):
    screen = screen_after("games add Golf", "start golf Ann Bob Cy", "log 5 37 2", "log 1 2 3")
    screen.click("37")
    screen.type("73\r")
    assert screen.entries == ["round Ann=5 Bob=73 Cy=2", "round Ann=1 Bob=2 Cy=3"]


def test_a_fix_reaches_the_entry_that_was_chosen_whatever_happens_elsewhere(
    companion, screen_after
):
    screen = screen_after(POO, "log a 4", "log b 5", "log c 6")
    screen.press("up", "up")
    companion("fix 1 remove")
    screen.look_at_book()
    screen.type("\r\r9\r")
    assert screen.entries == ["draw Bob 9", "draw Cy 6"]


def test_the_pad_holds_still_while_undo_is_typed(companion, screen_after, monkeypatch):
    monkeypatch.setattr("companion.screen.entry_line.TYPING_SECONDS", 3600)
    screen = screen_after(POO, "log a 4")
    screen.type("und")
    companion("log b 5")
    screen.look_at_book()
    screen.type("o\r")
    assert screen.entries == ["draw Bob 5"]


def test_news_from_elsewhere_leaves_a_refusal_in_view(companion, screen_after, monkeypatch):
    monkeypatch.setattr("companion.screen.entry_line.TYPING_SECONDS", 0)
    screen = screen_after(POO)
    screen.enter("a 11")
    companion("log b 5")
    screen.look_at_book()
    assert "not a card" in screen.said
    assert "Elsewhere: Bob cleans 5 poos" in screen.said


def test_a_line_for_a_game_that_has_had_its_rematch_gets_no_stale_advice(companion, screen_after):
    screen = screen_after("start briscola Ann Bob")
    screen.type("70 5")
    companion("play", stdin="70 50\nagain\n")
    screen.type("0\r")
    assert "that game is over" in screen.said and "undo" not in screen.said
    assert screen.entries == []


def test_keys_undo_redo_and_note(screen_after):
    screen = screen_after(POO, "log a 4")
    screen.press("ctrl+z")
    assert screen.entries == []
    screen.press("ctrl+y", "ctrl+o")
    screen.type("Cy brought cake\r")
    assert screen.entries == ["draw Ann 4"]
    assert "Cy brought cake" in screen.rows[0]


def test_a_typed_fix_asks_when_that_row_of_the_pad_is_another_entry(screen_after):
    screen = screen_after(POO, "log Ann 4", "log join Ed", "log Bob 5", "log Cy 6")
    assert "Row 3 is #4. #3 is: Bob cleans 5 poos." in screen.enter("fix 3 c 7")
    assert screen.entries[2:] == ["draw Bob 5", "draw Cy 6"]
    screen.press("escape", "up", "up")
    screen.type("\r\r8\r")
    assert screen.entries[2:] == ["draw Bob 8", "draw Cy 6"]


def test_a_latecomer_whose_name_is_close_to_a_known_one_is_asked_about(screen_after):
    screen = screen_after("record war Matteo=30 Di=10", POO)
    assert "Is Matt the same as Matteo?" in screen.enter("join Matt")
    assert screen.entries == []
    screen.press("ctrl+k")
    assert "out of the pile" in " ".join(screen.text.split())


def test_a_round_after_the_end_is_offered_a_rematch_and_not_force(screen_after):
    screen = screen_after(POO, "log Ann 4")
    screen.enter("end")
    assert "type again" in screen.enter("b 5")
    assert "Rematch" in screen.text and "Keep it" not in screen.text


def test_ctrl_c_stops_a_long_paste_and_leaves_the_screen_open(screen_after, monkeypatch):
    screen = screen_after("games add Golf", "start golf Ann Bob")
    table, obey = screen.app.table, screen.app.table.scorer.obey

    def interrupted_at_the_third(command):
        if len(table.card.session.entries) == 2:
            asyncio.get_running_loop().call_soon(screen.app.post_message, Key("ctrl+c", None))
        return obey(command)

    monkeypatch.setattr(table.scorer, "obey", interrupted_at_the_third)
    screen.paste("".join(f"{number} 0\n" for number in range(1, 50)))
    assert (len(screen.entries), screen.app.return_code) == (3, None)
