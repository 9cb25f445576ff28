"""Fitting one game's rules onto as few cards as will hold them."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reportlab.lib.colors import white
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph

from companion.core.phrases import shortened
from companion.rulebook import card_text, qr
from companion.rulebook.pages import Page
from companion.rulebook.printing import SMALLEST_TYPE, ink_for, plain, style

MODULE = 0.68 * mm  # four dots at 150 dpi
STRIPE = 1.1 * mm


class Size(NamedTuple):
    width: float
    height: float
    margin: float
    title_type: float
    largest_type: float
    smallest_type: float

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.margin


SIZES = {
    "a6": Size(105 * mm, 148 * mm, 5.5 * mm, 17, 9.5, 7.5),
    "poker": Size(63.5 * mm, 88.9 * mm, 3.2 * mm, 11, 7.5, SMALLEST_TYPE),
}


class Foot(NamedTuple):
    """The credit, the link and the QR code."""

    lines: list[Paragraph]
    modules: list[list[bool]]

    @property
    def code_width(self) -> float:
        """Without the quiet zone on the outer side, which the card's margin provides."""
        return (len(self.modules) - qr.QUIET_ZONE) * MODULE


class Face(NamedTuple):
    page: Page
    heading: list[Paragraph]
    body: list[Flowable]
    foot: Foot | None


def height_of(flowables: Sequence[Flowable], width: float) -> float:
    return sum(each.wrap(width, 1e6)[1] + each.getSpaceBefore() for each in flowables)


def band_height(heading: Sequence[Paragraph], size: Size) -> float:
    return height_of(heading, size.text_width) + 1.25 * size.margin


def _heading(page: Page, size: Size, number: int, count: int) -> list[Paragraph]:
    title = shortened(page.game.title, 80)
    if number > 1:
        return [
            plain(
                f"{title} ({number} of {count})", style(size.largest_type, bold=True, colour=white)
            )
        ]
    facts = [
        page.players,
        page.also_called and f"after {page.also_called}",
        count > 1 and f"1 of {count}",
    ]
    return [
        plain(
            title,
            style(size.title_type * (1 if len(title) < 26 else 0.75), bold=True, colour=white),
        ),
        plain(" · ".join(fact for fact in facts if fact), style(size.smallest_type, colour=white)),
    ]


def _foot(page: Page, code: qr.Code, size: Size) -> Foot:
    foot = Foot([], qr.modules(code.payload))
    what = "Scan for the rules online:" if code.payload == code.link else "Scan for a summary."
    foot.lines.append(plain(page.credit, style(size.smallest_type, bold=True)))
    foot.lines.append(plain(what, style(SMALLEST_TYPE, spaceBefore=2)))
    foot.lines.extend(card_text.link_lines(code.link, size.text_width - foot.code_width))
    return foot


class _Text:
    """A page's text in one size of type, handed out a card at a time."""

    def __init__(self, page: Page, size: Size, points: float) -> None:
        self._width, self._points, self._ink = size.text_width, points, ink_for(page)
        self._begun: int | None = None
        self._headings = [shortened(section.heading, 60) for section in page.for_the_table]
        self.waiting = deque(
            (number, flowable)
            for number, section in enumerate(page.for_the_table)
            for flowable in card_text.section_text(section, self._width, points, self._ink)
        )

    def _heading_for(self, section: int, is_first_on_card: bool) -> list[Flowable]:
        """Repeated on a new card, so that a ruling is never taken for the author's rule."""
        is_begun = section == self._begun
        if not self._headings[section] or (is_begun and not is_first_on_card):
            return []
        text = self._headings[section] + ", continued" * is_begun
        return [card_text.heading(text, self._points, self._ink)]

    def take(self, room: float) -> list[Flowable]:
        """What fits. Only something that is long for a card is cut in two."""
        taken: list[Flowable] = []
        whole_room = room
        while self.waiting:
            section, flowable = self.waiting[0]
            heading = self._heading_for(section, not taken)
            room -= height_of(heading, self._width)
            height, parts = height_of([flowable], self._width), [flowable]
            if height > room:
                can_cut = height > whole_room * 0.6 and room > 4 * self._points
                parts = (
                    flowable.split(self._width, room - flowable.getSpaceBefore()) if can_cut else []
                )
            if not parts:
                break
            self.waiting.popleft()
            self.waiting.extendleft((section, part) for part in reversed(parts[1:]))
            taken += [*heading, parts[0]]
            room -= height
            self._begun = section
        return taken


def _faces(page: Page, foot: Foot, size: Size, points: float, foot_on: int) -> list[Face]:
    lines_height = height_of(foot.lines, size.text_width - foot.code_width) + 2 * mm
    text, bodies = _Text(page, size, points), list[list[Flowable]]()
    while text.waiting or len(bodies) < foot_on:
        number = len(bodies) + 1
        room = (
            size.height
            - band_height(_heading(page, size, number, 99), size)
            - STRIPE
            - 1.3 * size.margin
        )
        bodies.append(text.take(room - (number == foot_on) * max(foot.code_width, lines_height)))
    return [
        Face(
            page,
            _heading(page, size, number, len(bodies)),
            body,
            foot if number == foot_on else None,
        )
        for number, body in enumerate(bodies, start=1)
    ]


def _largest_first(size: Size) -> Iterator[float]:
    steps = round((size.largest_type - size.smallest_type) * 4)
    return (size.largest_type - step / 4 for step in range(steps + 1))


def faces_for(page: Page, code: qr.Code, size: Size) -> list[Face]:
    """The fewest cards, in the largest type that needs no more, with the code on the first if it fits."""
    foot = _foot(page, code, size)
    tightest = _faces(page, foot, size, size.smallest_type, foot_on=1)
    if len(tightest) > 3:
        return tightest
    layouts = (
        _faces(page, foot, size, points, foot_on)
        for points in _largest_first(size)
        for foot_on in (1, 2)
    )
    return min(layouts, key=len)
