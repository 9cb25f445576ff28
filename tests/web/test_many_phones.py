"""Several devices at once, on a network that fails: each real round is saved once, at its own table."""

import esprima
from playwright.sync_api import expect

from tests.support.browser import (
    all_sent,
    control,
    draw,
    fall_behind,
    fix,
    pause,
    press,
    shows,
    tap,
)


def entries(companion, session="last"):
    return companion.json(f"show {session}")["entries"]


def has_rows(page, count):
    expect(page.locator("#entries .pad tr")).to_have_count(count + 1)


def test_each_device_stays_with_its_table_and_its_rematches(companion, server, phone):
    poo = companion.json("start poo Ann Bob")["id"]
    first, second = phone(server.score), phone(server.score)
    television, one_table = phone(server.watch), phone(f"{server.watch}table/{poo}/")
    second.goto(f"{server.score}new/war")
    for seat, name in enumerate(["Cy", "Di"], start=1):
        second.get_by_label(f"Seat {seat}", exact=True).fill(name)
    tap(second, "Start")
    tap(second, "Cy")
    shows(television, "Cy takes 1 card", "#board")
    shows(television, "Poo", "#board")

    for link in ("Standings", "Table"):
        tap(first, link, "link")
    first.reload()
    draw(first, "Bob", "7")
    shows(one_table, "Bob cleans 7 poos")
    assert companion.json("end")["id"] == poo

    tap(first, "Rematch")
    shows(one_table, "Nothing is scored yet.")
    assert companion.json("log Ann 3")["id"] != poo
    shows(first, "Ann cleans 3 poos")
    shows(second, "Cy takes 1 card")
    played = [each["entries"] for each in companion.json("history")["sessions"]]
    assert played == [["draw Ann 3"], ["battle Cy"], ["draw Bob 7", "end"]]


def test_a_second_phone_is_asked_about_the_same_round(companion, server, phone):
    companion("games add Darts", "start darts Ann Bob Cy")
    first, second = phone(server.score), phone(server.score)
    first.get_by_label("Ann", exact=True).first.fill("13")
    first.get_by_label("Cy", exact=True).first.fill("0")
    tap(first, "Save")
    has_rows(second, 1)
    second.reload()
    second.get_by_label("Ann", exact=True).first.fill("10+3")
    tap(second, "Save")
    shows(second, "has just logged the same", "#notice")
    tap(second, "Never mind")
    expect(second.get_by_label("Ann", exact=True).first).to_have_value("")
    assert companion.refusal("log Bob=0 Ann=13") == (1, "entry.repeat")
    companion("log Bob=0 Ann=13 --force", "log Bob=0 Ann=13")

    has_rows(second, 3)
    second.get_by_label("Ann", exact=True).first.fill("13")
    tap(second, "Save")
    tap(second, "Save mine anyway")
    has_rows(first, 4)


def test_quick_taps_are_all_saved_and_a_double_tap_once(companion, server, phone):
    companion("start war Ann Bob")
    page = phone(server.score)
    held = []
    page.route("**/log", lambda route: held.append(route))
    for name in ("Ann", "Bob", "Ann", "Ann"):
        tap(page, name)
    page.unroute("**/log")
    has_rows(page, 4)
    tap(page, "Bob")
    has_rows(page, 5)
    pause(page)
    control(page, "Bob").dblclick()
    has_rows(page, 6)
    all_sent(page)
    assert [entry[7:] for entry in entries(companion)] == ["Ann", "Bob", "Ann", "Ann", "Bob", "Bob"]


def test_no_button_shows_before_its_script_is_listening(companion, server, phone):
    companion("start war Ann Bob")
    page = phone(server.score)
    held = []
    page.route("**/outbox.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    page.wait_for_timeout(300)
    assert held and page.locator("button").count() == 0
    held[0].continue_()
    control(page, "Ann").dblclick()
    all_sent(page)
    assert entries(companion) == ["battle Ann"]


def test_a_late_fix_changes_the_entry_that_was_meant(companion, server, phone):
    companion("start poo Ann Bob", "log Ann 1", "log Bob 2", "log Ann 3", "log Bob 4")
    first, second, third = (phone(server.score) for _ in range(3))
    fix(first, "Ann, 3: 3")
    for page in (second, third):
        fix(page, "Bob, 2: 2")
    tap(second, "Remove it")
    shows(second, "Bob cleans 2 poos", "#notice")
    tap(third, "Remove it")
    shows(third, "already gone", "#notice")
    tap(first, "5")
    shows(third, "Now: Ann cleans 5 poos", "#entries")
    assert entries(companion) == ["draw Ann 1", "draw Ann 5", "draw Bob 4"]
    third.get_by_role("listitem").filter(has_text="Taken out").get_by_role("button").click()
    has_rows(first, 4)
    assert entries(companion) == ["draw Ann 1", "draw Bob 2", "draw Ann 5", "draw Bob 4"]


def test_undo_on_three_phones_takes_one_entry_and_stays_put(companion, server, phone):
    companion("start war Ann Bob", "log Ann", "log Ann", "log Bob")
    first, behind, caught_up = (phone(server.score) for _ in range(3))
    fall_behind(behind)
    places = [control(first, name).bounding_box() for name in ("Undo", "Ann")]
    control(first, "Undo").dblclick()
    shows(first, "Took back: Bob", "#notice")
    assert [control(first, name).bounding_box() for name in ("Undo", "Ann")] == places
    has_rows(caught_up, 2)
    tap(caught_up, "Undo")
    shows(caught_up, "has just used undo", "#notice")
    tap(behind, "Undo")
    shows(behind, "already gone", "#notice")
    assert entries(companion) == ["battle Ann", "battle Ann"]


def test_three_rematches_make_one_new_game(companion, server, phone):
    older = companion.json("start poo Ann Bob")["id"]
    table = companion.json("start poo Ann Bob Cy")["id"]
    companion("log Ann 7", "log leave Cy", "end")
    pages = [phone(f"{server.score}table/{table}/") for _ in range(3)]
    for page in pages:
        fall_behind(page)
    for page in pages:
        tap(page, "Rematch")
    for page in pages:
        shows(page, "Nothing is scored yet.")
    shown = {page.get_attribute("#page", "data-session") for page in pages}
    assert len(shown) == 1 and not shown & {older, table}
    assert len(companion.json("history")["sessions"]) == 3


def test_a_half_filled_form_stays_out_of_the_rematch_and_says_so(companion, server, phone):
    first = companion.json("start briscola Ann Bob")["id"]
    page = phone(server.score)
    page.get_by_label("Ann", exact=True).first.fill("70")
    companion("play", stdin="Ann=50\nagain\n")
    shows(page, "This is the next game. You had filled in Ann 70", "#notice")
    assert page.locator("#form-score [data-stop]").first.input_value() == ""
    assert (entries(companion, first), entries(companion)) == (["score Ann=50"], [])


def test_numbers_stay_when_another_device_fills_a_box_beside_them(companion, server, phone):
    companion("start spades Ann Bob Cy Di", "log 4 6")
    page = phone(server.score)
    press(page, "7")
    companion("log nil Bob=1")
    shows(page, "Nil")
    tap(page, "Save")
    all_sent(page)
    assert entries(companion)[-1] == "tricks Ann=7 Bob=6"


def test_a_half_filled_form_stays_out_of_the_next_round_and_says_so(companion, server, phone):
    companion("start wizard Ann Bob Cy")
    page = phone(server.score)
    press(page, "1")
    companion("log 1 0 1", "log 1 0 0")
    shows(page, "You had filled in", "#notice")
    assert page.locator("#form-bid [data-stop]").first.input_value() == ""


def test_entries_wait_for_the_network_and_for_a_restart(companion, server, phone):
    companion("start poo Ann Bob")
    page = phone(server.score)
    page.context.set_offline(True)
    draw(page, "Ann", "7")
    draw(page, "Bob", "2")
    shows(page, "Ann 7; Bob 2", "#waiting")
    shows(page, "These scores may be old", "#offline")
    page.context.set_offline(False)
    has_rows(page, 2)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/log", lose_the_answer)
    draw(page, "Ann", "3")
    shows(page, "Ann 3", "#waiting")
    has_rows(page, 3)
    server.stop()
    server.start()
    page.unroute("**/log")
    page.reload()
    all_sent(page)
    has_rows(page, 3)
    assert entries(companion) == ["draw Ann 7", "draw Bob 2", "draw Ann 3"]


def test_a_question_holds_up_the_entries_behind_it_and_loses_none(companion, server, phone):
    companion("start poo Ann Bob")
    page = phone(server.score)
    page.context.set_offline(True)
    draw(page, "Ann", "7")
    draw(page, "Bob", "2")
    companion("log Ann 7")
    page.context.set_offline(False)
    shows(page, "has just logged the same", "#notice")
    page.reload()
    shows(page, "Bob 2", "#waiting")
    page.get_by_role("radio", name="Bob").first.check()
    tap(page, "Never mind")
    shows(page, "Bob cleans 2 poos")
    expect(page.get_by_role("radio", name="Bob").first).to_be_checked()
    assert entries(companion) == ["draw Ann 7", "draw Bob 2"]


def test_undo_and_start_mean_the_same_while_they_wait(companion, server, phone):
    companion("start poo Ann Bob", "log Ann 1")
    page, starter = phone(server.score), phone(f"{server.score}new/war")
    for each in (page, starter):
        each.context.set_offline(True)
    draw(page, "Bob", "2")
    tap(page, "Undo")
    tap(starter, "Start")
    tap(starter, "Start")
    for each in (page, starter):
        each.context.set_offline(False)
        all_sent(each)
    played = [each["entries"] for each in companion.json("history")["sessions"]]
    assert played == [[], ["draw Ann 1"]]


def test_a_page_kept_by_back_and_an_old_browser_both_work(companion, server, phone):
    companion("start war Ann Bob")
    page = phone(server.score, before="delete AbortSignal.timeout")
    kept = page.context.request.get(page.url).text()
    tap(page, "Ann")
    has_rows(page, 1)
    # Safari brings a page back as it was first sent, whatever its headers say.
    page.route(page.url, lambda route: route.fulfill(body=kept, content_type="text/html"), times=1)
    page.reload()
    tap(page, "Ann")
    has_rows(page, 2)
    companion("log Bob")
    has_rows(page, 3)


def test_a_refusal_shows_in_both_tabs_and_is_answered_once(companion, server, phone):
    companion("start poo Ann Bob")
    first = phone(server.score)
    second = phone(server.score, beside=first)
    companion("log Ann 7")
    draw(first, "Ann", "7")
    for tab in (first, second):
        shows(tab, "has just logged the same", "#notice")
    # The second tab has not yet heard that the first has answered.
    second.evaluate("() => { const head = refused(); answerLate = () => keep(head); }")
    tap(first, "Save mine anyway")
    all_sent(first)
    expect(second.locator("[data-refusal]")).to_have_count(0)
    second.evaluate("answerLate(), send()")
    tap(second, "Save mine anyway")
    all_sent(second)
    assert entries(companion) == ["draw Ann 7"] * 2


def test_offline_the_tricks_follow_the_bids_and_a_mended_round_keeps_its_turn(
    companion, server, phone
):
    companion("start wizard Ann Bob Cy --rule hook=yes")
    page = phone(server.score)
    page.context.set_offline(True)
    press(page, *"100", "Save")
    shows(page, "take", "#forms form:visible .ask")
    press(page, *"01", "Save")
    shows(page, "bid", "#forms form:visible .ask")
    page.context.set_offline(False)
    shows(page, "may not add up", "#notice")
    tap(page, "Change it")
    page.get_by_role("textbox", name="Bob", exact=True).click()
    press(page, "1", "Save")
    all_sent(page)
    assert entries(companion) == ["bid Ann=1 Bob=1 Cy=0", "tricks Ann=0 Bob=1 Cy=0"]


def test_a_round_that_waited_through_a_rematch_stays_with_its_own_game(companion, server, phone):
    first = companion.json("start hearts Ann Bob Cy")["id"]
    companion("log 13 13 0")
    page = phone(server.score)
    page.context.set_offline(True)
    press(page, *"45", "Save")
    companion("end", "play --id last", stdin="again\n")
    page.context.set_offline(False)
    shows(page, "Ann 4, Bob 5", "#notice")
    shows(page, "Nothing is scored yet.")
    assert page.evaluate("unsent()") == ""
    companion(f"undo --id {first}")
    tap(page, "Try again")
    all_sent(page)
    played = [each["entries"] for each in companion.json("history")["sessions"]]
    assert played == [[], ["points Ann=13 Bob=13 Cy=0", "points Ann=4 Bob=5 Cy=17"]]


def test_a_television_needs_nothing_that_its_old_browser_lacks(companion, server, phone):
    companion("start war Ann Bob")
    newer = "Element.prototype.replaceChildren Object.fromEntries Array.prototype.flatMap"
    newer += " Array.prototype.flat Array.prototype.at String.prototype.replaceAll"
    television = phone(server.watch, "".join(f"delete {name};" for name in newer.split()))
    for address in television.evaluate("[...document.scripts].map(({ src }) => src)"):
        esprima.parseScript(television.request.get(address).text())  # it knows only ES2017
    companion("log Ann")
    shows(television, "Ann takes 1 card.")
    companion("end", "play --id last", stdin="again\n")
    shows(television, "Nothing is scored yet.")


def test_the_cursor_follows_the_turn_with_and_without_the_network(companion, server, phone):
    companion("start farkle Ann Bob Cy")
    page = phone(server.score)
    press(page, *"500", "Save")
    all_sent(page)
    companion("log Bob=600")
    shows(page, "600")
    page.context.set_offline(True)
    press(page, *"700", "Save", *"800", "Save")
    page.context.set_offline(False)
    all_sent(page)
    turns = [entry.split()[-1] for entry in entries(companion)]
    assert turns == ["Ann=500", "Bob=600", "Cy=700", "Ann=800"]


def test_numbers_typed_behind_a_waiting_round_stay_when_that_round_arrives(
    companion, server, phone
):
    companion("start hearts Ann Bob Cy")
    page = phone(server.score)
    page.route("**/log", lambda route: (route.fetch(), route.abort()))  # the answer is lost
    page.route("**/*version=*", lambda route: route.abort())
    press(page, *"45", "Save", "7")
    page.unroute("**/*version=*")
    has_rows(page, 1)
    assert page.evaluate("unsent()") == "Ann 7"


def test_a_waiting_entry_asks_once_another_device_has_undone_the_round_before(
    companion, server, phone
):
    companion("start wizard Ann Bob Cy", "log 1 0 1", "log 1 0 0")
    page = phone(server.score)
    page.context.set_offline(True)
    press(page, *"010", "Save")
    companion("undo", "undo")
    page.context.set_offline(False)
    shows(page, "Someone else got there first", "#notice")
    assert entries(companion) == []
