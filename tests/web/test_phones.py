"""The real server on loopback, in a real browser at the size of a phone."""

import json
import subprocess

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.commands import PROGRAM, needs_program

WIDTH = 360
expect.set_options(timeout=30_000)


@pytest.fixture
def links():
    with subprocess.Popen(
        [*PROGRAM, "serve", "--port", "0", "--json"], stdout=subprocess.PIPE
    ) as server:
        yield json.loads(server.stdout.readline())
        server.terminate()


@pytest.fixture
def phone(links):
    """Opens a link on a new phone. Any script error, or request to elsewhere, fails the test."""
    chromium, faults = needs_program("chromium"), []

    def open_link(link):
        page = browser.new_page(viewport={"width": WIDTH, "height": 740})
        page.on("pageerror", faults.append)
        page.on(
            "request",
            lambda request: (
                request.url.startswith("http://127.0.0.1:") or faults.append(request.url)
            ),
        )
        page.goto(link)
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield open_link
        browser.close()
    assert faults == []


def tap(page, name, role="button"):
    # A tap within half a second of a change would be taken for the second half of a double tap.
    page.wait_for_function("() => performance.now() > 500")
    page.get_by_role(role, name=name, exact=True).first.click()


def log_round(page, player, card):
    page.get_by_role("radio", name=player).first.check()
    tap(page, card)


def assert_accessible(page):
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert [violation["id"] for violation in Axe().run(page).response["violations"]] == [], (
            page.url
        )
    assert page.evaluate("document.documentElement.scrollWidth") <= WIDTH, page.url


def test_two_phones_and_the_command_line_keep_one_score(companion, links, phone):
    first, second, television = phone(links["url"]), phone(links["url"]), phone(links["watch_url"])
    tap(first, "New game", "link")
    first.get_by_role("link", name="Poo").click()
    for seat, name in enumerate(["Ann", "Bob", "Cy"], start=1):
        first.get_by_label(f"Seat {seat}", exact=True).fill(name)
    tap(first, "Start")
    log_round(first, "Bob", "7")
    expect(second.locator("#latest")).to_have_text("#1 Bob cleans 7 poos.")
    log_round(second, "Ann", "7")
    expect(second.locator("#latest")).to_contain_text("#2")
    companion("log Cy 7", "log Cy 7")
    for page in (first, second):
        expect(page.get_by_role("button", name="7", exact=True)).to_be_disabled()

    second.get_by_role("radio", name="Ann").first.check()
    log_round(first, "Ann", "2")
    expect(second.locator("#latest")).to_contain_text("#5")
    tap(second, "2")
    expect(second.get_by_role("alert")).to_contain_text("#5 Ann cleans 2 poos.")
    assert_accessible(second)
    tap(second, "Log “draw Ann 2” anyway")
    expect(second.locator("#latest")).to_contain_text("#6")
    tap(second, "Undo")
    expect(second.locator("#latest")).to_contain_text("#5")

    tap(second, "Fix entry 1", "link")
    assert_accessible(second)
    tap(second, "3")
    expect(first.locator("#entries")).to_contain_text("draw Bob 3")
    tap(first, "End")
    expect(television.locator(".verdict")).to_have_text("Bob wins with 3 poos.")
    entries = ["draw Bob 3", "draw Ann 7", "draw Cy 7", "draw Cy 7", "draw Ann 2", "end"]
    assert companion.json("status")["entries"] == entries


def test_a_double_tap_on_a_one_tap_entry_records_once(companion, links, phone):
    companion("start war Ann Bob")
    page = phone(links["url"])
    page.get_by_role("button", name="Ann", exact=True).first.dblclick()
    expect(page.locator("#latest")).to_contain_text("#1")
    assert companion.json("status")["entries"] == ["battle Ann"]


def test_a_trick_is_tapped_in_card_by_card(companion, links, phone):
    companion("start briscola Ann Bob", "log trump h")
    page = phone(links["url"])
    for name in ("1 middle", "2 human", "Log trick"):
        tap(page, name)
    expect(page.locator("#latest")).to_have_text("#2 Bob takes trick 1, worth 11 points.")
    assert_accessible(page)


def test_the_thrower_keeps_its_secret_until_it_is_shown(companion, links, phone):
    companion("start samurai Ann Bob --rule throws=sword,run,bite")
    page = phone(links["watch_url"])
    tap(page, "Thrower", "link")
    tap(page, "bite")
    assert "bite" not in page.inner_text("body")
    tap(page, "Show my throw")
    expect(page.get_by_role("dialog")).to_contain_text("bite")
    assert_accessible(page)


def test_every_page_is_accessible_and_fits_a_phone(companion, links, phone):
    page = phone(links["url"])
    assert_accessible(page)
    companion.copy_sample_book()
    companion(f"start overlord Ann Bob Cy {'W' * 60}", "log Ann 7", "end")
    paths = [
        "",
        "new/",
        "new/poo",
        "rules/?q=steal",
        "rules/briscola/?q=king",
        "rules/samurai/throw",
        "rules/chess/",
    ]
    for path in [
        *paths,
        "leaderboard/?season=*",
        "leaderboard/?season=*&game=poo&by=rating",
        "players/",
        "players/?name=Ann",
    ]:
        page.goto(links["url"] + path)
        assert_accessible(page)
    companion(f"start overlord Ann Bob Cy {'W' * 60}")
    page.goto(links["url"])
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert_accessible(page)
