import random
import signal

import pytest

from tests.support import dealing
from tests.support.commands import PROGRAM
from tests.support.terminal import Terminal

NAMES = ["Ann", "Bob", "Cy", "Di"]


def test_a_whole_poo_game_with_a_typo_an_undo_and_a_kill(companion):
    draws = dealing.poo(random.Random(1), NAMES)

    def log(terminal, numbers):
        for number in numbers:
            name, rank = draws[number - 1]
            terminal.send(f"{name[0].lower()} {rank}\r")
            terminal.wait_for(f" {number} ")
            terminal.wait_for(f"{name} cleans {rank} poo")

    with Terminal([*PROGRAM, "play"], rows=24) as terminal:
        terminal.wait_for("What shall we play?")
        terminal.send("po\r")
        terminal.wait_for("Who plays Poo?")
        terminal.send("Ann, Bob, Cy, Di\r\r")
        terminal.wait_for("The other 24 cards are the pile")
        terminal.send("x 7\r")
        terminal.wait_for('There is no player "x"')
        terminal.send("d 1\r")
        terminal.wait_for("Di cleans 1 poo")
        terminal.send("undo\r")
        terminal.wait_for("Took back: Di cleans 1 poo")
        log(terminal, range(1, 13))
        terminal.child.kill(signal.SIGKILL)
    with Terminal([*PROGRAM, "play"]) as terminal:
        terminal.wait_for("12 cards in the pile")
        log(terminal, range(13, 25))
        terminal.wait_for("What next?")
        terminal.send("\x04")
        terminal.wait_for("Total")
        assert terminal.child.expect([terminal.child.delimiter]) == 0
    session = companion.json("show last")
    assert session["status"] == "finished"
    assert session["entries"] == [f"draw {name} {rank}" for name, rank in draws]


def test_tab_completes_and_entries_made_elsewhere_show_by_themselves(companion):
    companion("start poo 'Mary Ann' Bob --rule dealt=1,2")
    with Terminal([*PROGRAM, "play"]) as terminal:
        terminal.wait_for("Press Enter to answer")
        terminal.send("m\t")
        terminal.wait_for('│ "Mary Ann"')
        terminal.send("1\t\r")
        terminal.wait_for("Mary Ann cleans 10 poos")
        companion("log Bob 5")
        terminal.wait_for("Elsewhere: Bob cleans 5 poos")
        terminal.send("\x03")
        terminal.wait_for("is saved. Resume with")


@pytest.mark.parametrize(("flags", "term"), [(["--plain"], "xterm-256color"), ([], "dumb")])
def test_the_line_prompt_is_there_for_screen_readers_and_dumb_terminals(companion, flags, term):
    with Terminal([*PROGRAM, "play", "poo", "Ann", "Bob", *flags], TERM=term) as terminal:
        terminal.wait_for("Who was slowest")
        terminal.send("b 7\r")
        terminal.wait_for("Poos: Ann 0, Bob 7")
        assert "> b 7" in terminal.text


def test_lines_typed_before_the_screen_opens_are_saved(companion):
    with Terminal([*PROGRAM, "play", "poo", "Ann", "Bob"]) as terminal:
        terminal.send("b 7\ra 3\rquit\r")
        terminal.wait_for("is saved. Resume with")
    assert companion.json("status")["entries"] == ["draw Bob 7", "draw Ann 3"]


def test_piped_lines_use_every_command(companion):
    lines = [
        "b 1",
        "keep",
        "a 7",
        "fix 1 c 9",
        "undo",
        "redo",
        "rules tie",
        "help",
        "show",
        "end",
    ]
    ran = companion.run(
        "play poo Ann Bob Cy --rule dealt=1,2,3",
        stdin="\n".join([*lines, "again", "b 4", "quit", "b 5"]),
    )
    for said in (
        "type: keep",
        "#1 ! Bob cleans 1 poo",
        "share the win",
        "fix N ENTRY",
        "Bob wins",
    ):
        assert said in ran.said
    rematch, first = companion.json("history")["sessions"]
    assert (first["entries"], rematch["entries"]) == (
        ["draw Cy 9", "draw Ann 7", "end"],
        ["draw Bob 4"],
    )
    assert rematch["rules"] == first["rules"]


def test_piped_entries_for_a_game_that_could_not_start_go_to_no_other(companion):
    ran = companion.run("play poo Ann Bob Cy", stdin="b 7\nnew\npoo\nAnn\nAnn 2\n")
    assert ran.code == 1 and "not 1" in ran.said
    assert companion.json("status")["entries"] == ["draw Bob 7"]


def test_enter_takes_the_last_table(companion):
    companion("record briscola Ann=70 Bob Cy Di", "play", stdin="poo\n\nc 7\n")
    assert "Ann, Bob, Cy and Di" in companion("status").said


def test_play_with_an_id_makes_that_session_current(companion):
    first = companion.json("start poo Ann Bob")["id"]
    companion("start war Ann Bob", f"play --id {first}")
    assert companion.json("status")["id"] == first


def test_an_overlong_line_is_refused_whole(companion):
    ran = companion.run("play war Ann Bob", stdin="Ann" + " " * 2000 + "Bob\nBob\n")
    assert ran.code == 2 and "1,000 characters" in ran.said
    assert companion.json("status")["entries"] == ["battle Bob"]


@pytest.mark.parametrize(
    ("lines", "code"), [("b 7", 0), ("b 1\nb 7", 1), ("b 1\nx 7\nb 7", 2), ("b 1\nkeep", 0)]
)
def test_a_pipe_gets_the_worst_code_of_any_line_that_was_not_saved(companion, lines, code):
    assert companion.run("play poo Ann Bob --rule dealt=1,2", stdin=lines).code == code


def test_options_for_a_new_game_are_never_lost_to_one_that_is_live(companion):
    live = companion.json("start war Cy Di")["id"]
    companion("play --friendly --note Late --rule pile=deck", stdin="poo Ann Bob\nb 7")
    new = companion.json("status")
    assert (new["friendly"], new["note"], new["rules"]["pile"]) == (True, "Late", "deck")
    assert companion.run(f"play --id {live} --friendly").code == 2


def test_options_for_a_new_game_do_not_resume_the_live_one(companion):
    companion("start poo Ann Bob", "log Bob 7")
    with Terminal([*PROGRAM, "play", "--friendly"]) as terminal:
        terminal.wait_for("What shall we play?")
        terminal.send("war Cy Di\r")
        terminal.wait_for("Who won the battle?")
    assert companion.json("status")["friendly"]


@pytest.mark.parametrize("line", ["again", "new uno Ann Bob"])
def test_piped_lines_after_a_game_that_did_not_start_do_not_go_to_the_last(companion, line):
    companion("games add Golf")
    ran = companion.run("play golf Ann Bob", stdin=f"10 3\n{line}\n1 20\nend\n")
    assert (ran.code, companion.json("status")["entries"]) == (2, ["round Ann=10 Bob=3"])
