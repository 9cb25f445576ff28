"""Rules pages, answers and QR codes in the terminal."""

import os
import sys
from collections.abc import Sequence
from itertools import groupby

import typer

from companion.cli.output import Line, paint, say, terminal_width, width_of, wrapped
from companion.core.phrases import listing, shortened
from companion.rulebook.markup import Block, spans
from companion.rulebook.pages import Page
from companion.rulebook.search import Answer, search

MOST_ANSWER_LINES = 20


def _line(block: Block) -> Line:
    if block.kind == "code":
        return Line(f"    {block.plain}", hang=6)
    return (
        Line(f"- {block.plain}", hang=2) if block.kind in ("bullet", "row") else Line(block.plain)
    )


def _table(rows: list[Block]) -> list[Line]:
    cells = [["".join(span.text for span in spans(cell)) for cell in row.cells] for row in rows]
    width = max(width_of(first) for first, *_ in cells)
    lines = [
        Line(
            f"  {first}{' ' * (width - width_of(first))}  {'  '.join(rest)}",
            "quiet" * (row.kind == "head"),
        )
        for row, (first, *rest) in zip(rows, cells, strict=True)
    ]
    fits = all(width_of(line.text) <= terminal_width() for line in lines)
    return lines if fits else [_line(row) for row in rows]


def page_lines(page: Page) -> list[Line]:
    facts = f"{page.players}. Wins: {page.game.wins}. " if page.game.playable else ""
    lines = [Line(page.game.title, "strong"), Line(f"{facts}{page.credit}.", "quiet")]
    for section in page.sections:
        lines += [Line(""), Line(section.heading, "strong")] if section.heading else []
        for is_table, blocks in groupby(
            section.blocks, key=lambda block: block.kind in ("head", "row")
        ):
            run = list(blocks)
            lines += _table(run) if is_table else map(_line, run)
    return lines


def answer_to(pages: Sequence[Page], question: str) -> tuple[list[Answer], list[Line]]:
    """As many of the best answers as fit, and their lines; or else the topics."""
    found = search(pages, question)
    shown: list[Answer] = []
    lines = [] if found.answers else _no_answer(pages, question)
    caveat = [Line(found.caveat, "warning")] if found.caveat else []
    for answer in found.answers:
        longer = wrapped(caveat + _grouped([*shown, answer], len(pages) > 1), terminal_width())
        if shown and len(longer) > MOST_ANSWER_LINES:
            break
        shown, lines = [*shown, answer], longer
    return shown, wrapped(lines, terminal_width())[:MOST_ANSWER_LINES]


def _grouped(answers: Sequence[Answer], name_games: bool) -> list[Line]:
    groups: dict[str, list[Answer]] = {}
    for answer in answers:
        title = shortened(answer.page.game.title) if name_games or not answer.heading else ""
        groups.setdefault(": ".join(filter(None, [title, answer.heading])), []).append(answer)
    return [
        line
        for heading, group in groups.items()
        for line in (Line(heading, "quiet"), *(_line(answer.block) for answer in group))
    ]


def _no_answer(pages: Sequence[Page], question: str) -> list[Line]:
    nothing = f'Nothing on "{shortened(question)}"'
    if len(pages) > 1:
        topics = dict.fromkeys(topic for page in pages if page.game.author for topic in page.topics)
        return [Line(f"{nothing} in any game. Topics: {listing(topics)}.")]
    if not pages[0].topics:
        return page_lines(pages[0])
    return [Line(f"{nothing} in {pages[0].game.title}. Its topics: {listing(pages[0].topics)}.")]


def print_qr(payload: str) -> None:
    """Draws nothing where the terminal is too narrow or has no block characters."""
    from companion.rulebook.qr import as_characters

    rows = as_characters(payload)
    try:
        "".join(rows).encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return
    if len(rows[0]) <= terminal_width() and os.environ.get("TERM") != "dumb":
        say("")
        typer.echo("\n".join(paint(row, "qr") for row in rows))
