"""The pages served on loopback, and a real browser at the size of a small phone."""

import shutil
import threading
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import WSGIRequestHandler, make_server

from companion.web.access import Keys
from companion.web.app import create_app
from companion.web.server import LOOPBACK, links_at
from tests.support.commands import needs_program

WIDTH, HEIGHT = 360, 640
KEYS = Keys("scorekey", "watchkey")
expect.set_options(timeout=30_000)


class _Unlogged(WSGIRequestHandler):
    def log(self, *arguments):
        pass


class Server:
    """In a thread, which saves starting Python for each test."""

    def __init__(self, folder):
        self._app, self.port = create_app(folder, KEYS), 0
        self.start()

    def start(self):
        self._server = make_server(
            LOOPBACK, self.port, self._app, threaded=True, request_handler=_Unlogged
        )
        self.port = self._server.port
        _, self.watch, self.score = links_at(LOOPBACK, self.port, KEYS)
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True)
        self._thread.start()

    def stop(self):
        self._server.shutdown()
        self._thread.join()  # it frees the port as it ends


@contextmanager
def chromium():
    """The shell has no window to set up, and so opens a page in half the time."""
    program = shutil.which("chromium-headless-shell") or needs_program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@contextmanager
def phones(browser):
    """Gives a function that opens a link on a new phone, or in a new tab `beside` another page.

    A script error, or a request to elsewhere, fails.
    """
    faults = []

    def stays_here(request):
        if not request.url.startswith("http://127.0.0.1:"):
            faults.append(request.url)

    def open_link(link, before="", beside=None, size=(WIDTH, HEIGHT)):
        viewport = dict(zip(("width", "height"), size, strict=True))
        page = (beside.context if beside else browser.new_context(viewport=viewport)).new_page()
        page.add_init_script(before)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", stays_here)
        page.goto(link)
        return page

    yield open_link
    for context in browser.contexts:
        context.close()
    assert faults == [], faults


def pause(page):
    """As if time had passed, so that the next tap is not the second half of a double tap."""
    page.evaluate("if (typeof lastTap !== 'undefined') lastTap = null")


def control(page, name, role="button"):
    return page.get_by_role(role, name=name, exact=True).first


def tap(page, name, role="button"):
    pause(page)
    control(page, name, role).click()


def press(page, *keys):
    for key in keys:
        tap(page, key)


def cell(page, name):
    return control(page, name, "textbox")


def fix(page, name):
    """Taps the pad's cell, named as in `Ann, 3: 7`."""
    tap(page, f"Fix {name}", "link")
    page.wait_for_selector(".scripted .fixing")


def all_sent(page):
    page.wait_for_function("() => outbox().length === 0")


def draw(page, player, card):
    """A round of Poo."""
    pause(page)
    page.get_by_role("radio", name=player).first.check()
    tap(page, card)


def shows(page, text, where="#latest"):
    expect(page.locator(where)).to_contain_text(text)


def fall_behind(page):
    """Its polls get no answer from now on, as when a phone has been in a pocket."""
    page.route("**/*version=*", lambda route: route.fulfill(status=204))


def assert_accessible(page):
    """In the dark, only the colours are different."""
    page.evaluate(Axe().axe_script)
    for scheme, rules in (("light", {}), ("dark", {"runOnly": ["cat.color"]})):
        page.emulate_media(color_scheme=scheme)
        options = {"resultTypes": ["violations"], **rules}
        found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
        assert not found, (page.url, [(each["id"], each["nodes"][0]["html"]) for each in found])
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= WIDTH, f"{page.url} is {width} wide"
