"""Fitting one game's rules onto as few cards as will hold them."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from reportlab.lib.colors import Color, HexColor, white
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, Table, TableStyle

from companion.core.phrases import shortened
from companion.rulebook import qr
from companion.rulebook.markup import Block
from companion.rulebook.pages import Page
from companion.rulebook.printing import SMALLEST_TYPE, ink_for, marked_up, plain, style
from companion.rulebook.qr import Code

MODULE = 0.68 * mm  # four dots at 150 dpi
STRIPE = 1.1 * mm
_LONGEST_CELL = 80  # a row with more is set as a line of text, which can break across cards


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
    "a6": Size(105 * mm, 148 * mm, 7 * mm, 17, 10.5, 8),
    "poker": Size(63.5 * mm, 88.9 * mm, 3.8 * mm, 11, 8, SMALLEST_TYPE),
}


class Face(NamedTuple):
    """One card. The last of a game's cards has its credit and QR code."""

    page: Page
    heading: list[Paragraph]
    body: list[Flowable]
    foot: list[Paragraph]
    modules: list[list[bool]]


def height_of(flowables: Sequence[Flowable], width: float) -> float:
    return sum(each.wrap(width, 1e6)[1] + each.getSpaceBefore() for each in flowables)


def band_height(heading: Sequence[Paragraph], size: Size) -> float:
    return height_of(heading, size.text_width) + 1.25 * size.margin


def code_width(modules: list[list[bool]]) -> float:
    """Without the quiet zone on the outer side, which the card's margin provides."""
    return (len(modules) - qr.QUIET_ZONE) * MODULE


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


def _foot(page: Page, code: Code, size: Size) -> list[Paragraph]:
    what = "Scan for the rules online:" if code.payload == code.link else "Scan for a summary."
    return [
        plain(page.credit, style(size.smallest_type, bold=True)),
        plain(what, style(SMALLEST_TYPE, spaceBefore=2)),
        plain(code.link, style(SMALLEST_TYPE)),
    ]


def _table(rows: list[Block], size: Size, points: float, ink: Color) -> Table:
    columns = max(len(row.cells) for row in rows)
    longest = [
        max(len(row.cells[at]) for row in rows if at < len(row.cells)) + 6 for at in range(columns)
    ]
    cells = [
        [marked_up(cell, style(points, bold=row.kind == "head")) for cell in row.cells]
        for row in rows
    ]
    table = Table(
        cells,
        [size.text_width * each / sum(longest) for each in longest],
        repeatRows=1,
        spaceBefore=2.5,
    )
    table.setStyle(
        TableStyle(
            [
                ("VALIGN", (0, 0), (-1, -1), "TOP"),
                ("TOPPADDING", (0, 0), (-1, -1), points / 14),
                ("BOTTOMPADDING", (0, 0), (-1, -1), points / 7),
                ("LEFTPADDING", (0, 0), (-1, -1), 3),
                ("RIGHTPADDING", (0, 0), (-1, -1), 1),
                ("ROWBACKGROUNDS", (0, 1), (-1, -1), [HexColor("#f1eff5"), white]),
                ("LINEBELOW", (0, 0), (-1, 0), 0.5, ink),
            ]
        )
    )
    return table


def _body(page: Page, size: Size, points: float) -> Iterator[Flowable]:
    ink = ink_for(page)
    for section in page.for_the_table:
        if section.heading:
            look = style(
                points + 0.5, bold=True, colour=ink, spaceBefore=points * 0.55, keepWithNext=True
            )
            yield plain(section.heading, look)
        for is_table, group in groupby(
            section.blocks, key=lambda block: block.kind in ("head", "row")
        ):
            blocks = list(group)
            if is_table and all(
                len(row.cells) <= 4 and len(row.plain) <= _LONGEST_CELL for row in blocks
            ):
                yield _table(blocks, size, points, ink)
                continue
            for block in blocks:
                bullet = "•" if block.kind == "bullet" else None
                look = style(
                    points, leftIndent=points * 0.85 if bullet else 0, spaceBefore=points * 0.2
                )
                yield marked_up(": ".join(block.cells), look, bullet)


def _fill(waiting: deque[Flowable], width: float, room: float) -> list[Flowable]:
    """Takes what fits on one card. Only something too long for any card is cut in two."""
    taken: list[Flowable] = []
    whole_room = room
    while waiting and (height := height_of([waiting[0]], width)) <= room:
        taken.append(waiting.popleft())
        room -= height
    if waiting and height_of([waiting[0]], width) > whole_room * 0.6:
        parts = waiting[0].split(width, room - waiting[0].getSpaceBefore())
        if parts:
            waiting.popleft()
            waiting.extendleft(reversed(parts[1:]))
            taken.append(parts[0])
    if waiting and len(taken) > 1 and taken[-1].getKeepWithNext():  # type: ignore[no-untyped-call]
        waiting.appendleft(taken.pop())
    return taken


def _faces(
    page: Page, code: Code, size: Size, points: float, modules: list[list[bool]]
) -> list[Face]:
    foot = _foot(page, code, size)
    foot_height = max(
        code_width(modules), height_of(foot, size.text_width - code_width(modules)) + 2 * mm
    )
    waiting = deque(_body(page, size, points))
    bodies: list[list[Flowable]] = []
    while True:
        band = band_height(_heading(page, size, len(bodies) + 1, 99), size)
        room = size.height - band - STRIPE - 1.3 * size.margin
        bodies.append(_fill(waiting, size.text_width, room))
        if not waiting and height_of(bodies[-1], size.text_width) + foot_height <= room:
            break
        if not waiting and not bodies[-1]:
            break
    faces = [
        Face(page, _heading(page, size, at, len(bodies)), body, [], [])
        for at, body in enumerate(bodies, 1)
    ]
    return [*faces[:-1], faces[-1]._replace(foot=foot, modules=modules)]


def faces_for(page: Page, code: Code, size: Size) -> list[Face]:
    """The fewest cards, in the largest type that needs no more."""
    modules = qr.modules(code.payload)
    best = _faces(page, code, size, size.smallest_type, modules)
    points = size.largest_type
    while points > size.smallest_type and len(best) <= 2:
        faces = _faces(page, code, size, points, modules)
        if len(faces) <= len(best) and faces[-1].body:
            return faces
        points -= 0.25
    return best
