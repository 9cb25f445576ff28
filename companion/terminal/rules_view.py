"""Rules pages, answers and QR codes in the terminal."""

import os
import sys
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from companion.core.game import Game
from companion.core.phrases import listing, shortened
from companion.core.remedies import run_command
from companion.rules.answers import Reply, decision_note
from companion.rules.markup import Block, Cell, Span, plain
from companion.rules.pages import Page
from companion.terminal.output import KEEP_TOGETHER, Line, in_terminal, say, terminal_width
from companion.terminal.wording import ways_out

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.text import Text

MOST_ANSWER_ROWS = 20
_LONGEST_LISTED = 400  # characters of a related or nearest line
_PICKERS = {"count": "To add up any cards", "trick": "To see who takes any cards"}


def _with_addresses(cell: Cell) -> Cell:
    return tuple(
        span._replace(text=f"{span.text} ({span.link})")
        if span.link not in ("", span.text)
        else span
        for span in cell
    )


def _styled(cell: Cell) -> "Text":
    from rich.text import Text

    text = Text()
    for span in _with_addresses(cell):
        styles = {"bold": span.bold, "italic": span.italic, "cyan": span.code}
        text.append(span.text, " ".join(name for name, is_on in styles.items() if is_on))
    return text


def _paragraph(margin: str, cell: Cell) -> "RenderableType":
    """Further rows are indented by the margin."""
    if not in_terminal():
        return Line(margin + plain(_with_addresses(cell)), hang=len(margin))
    from rich.table import Table

    grid = Table.grid()
    if margin:
        grid.add_column(width=len(margin), no_wrap=True)
    grid.add_column(overflow="fold")
    grid.add_row(*filter(None, [margin]), _styled(cell))
    return grid


def _block(block: Block) -> "RenderableType":
    if block.kind == "code":
        return Line(f"    {block.plain}", "accent", hang=6)
    marker = "- " if block.number is None else f"{block.number}. "
    return _paragraph(
        "   " * block.depth + marker if block.kind == "bullet" else "", block.cells[0]
    )


def _table(head: Block, *rows: Block) -> "RenderableType":
    from companion.terminal.tables import Column, table_of

    return table_of(
        *(
            Column(heading, [_styled(row.cells[number]) for row in rows], wraps=True)
            for number, heading in enumerate(head.texts)
        )
    )


def page_lines(page: Page) -> list["RenderableType"]:
    facts = f"{page.players}. Wins: {page.game.wins}. " if page.game.playable else ""
    lines: list[RenderableType] = [
        Line(page.game.title, "strong"),
        Line(f"{facts}{page.credit}.", "quiet"),
    ]
    lines += [Line(page.aside, "warning")] if page.aside else []
    for section in page.sections:
        lines += [Line(""), Line(section.heading, "bold cyan")] if section.heading else []
        for number, (kind, blocks) in enumerate(section.runs):
            lines += [Line("")] if number else []
            lines += [_table(*blocks)] if kind == "table" else map(_block, blocks)
    return lines


def _command(purpose: str, *words: str) -> Line:
    [way] = ways_out("", [run_command(purpose, *words)])
    return Line(way.replace(" ", KEEP_TOGETHER))


def _listed(reply: Reply) -> Iterator[Line]:
    """The lines that follow a sure answer, or that stand in for one."""
    if others := reply.answers[1:] if reply.sure else reply.answers:
        yield from (Line(""), Line("Related:" if reply.sure else "The nearest lines:", "quiet"))
    for found in others:
        source = found.whose if reply.only_game else f"{shortened(found.game.title)}: {found.whose}"
        text = f"- {shortened(found.text, _LONGEST_LISTED)} ({source})"
        yield Line(text, "quiet" if reply.sure else "", hang=2)


def _ways_on(reply: Reply, game: Game[Any]) -> Iterator[Line]:
    if reply.outcome == "not-found" and not reply.answers:
        yield Line(f"Its topics: {listing(reply.topics)}.", "quiet")
    if not reply.sure:
        note = decision_note(reply.question, "YOUR DECISION")
        yield _command("Keep what your table decides", "house", game.key, "--note", note)
    if reply.outcome == "no-page" and game.is_own:
        yield _command("Give it a page", "games", "change", game.key, "--page", "FILE")
    if reply.picker:
        yield _command(_PICKERS[reply.picker], "rules", game.key, f"--{reply.picker}", "CARD...")
    if reply.aside:
        yield Line(reply.aside, "warning")


def _rows(lines: list[Line]) -> int:
    return sum(len(line.rows(terminal_width())) for line in lines)


def reply_lines(reply: Reply) -> list["RenderableType"]:
    """The last lines give way, and then the answer is cut, to keep within the limit."""
    if reply.sure:
        first = reply.answers[0]
        answer = first.spans
        rest = [Line(f"{first.whose}, in {shortened(first.game.title)}", "accent")]
    else:
        answer = (Span(reply.why_unsure, bold=True),)
        rest = [Line(reply.left_open)] if reply.left_open else []
    rest += [*_listed(reply), *(_ways_on(reply, reply.only_game) if reply.only_game else ())]
    text, room = plain(_with_addresses(answer)), MOST_ANSWER_ROWS - _rows(rest)
    if _rows([Line(text)]) <= room:
        return [_paragraph("", answer), *rest]
    if len(reply.answers) > 1:
        return reply_lines(reply._replace(answers=reply.answers[:-1]))
    return [*map(Line, textwrap.wrap(text, terminal_width(), max_lines=max(room, 2))), *rest]


def print_qr(payload: str) -> None:
    """Draws nothing where the terminal is too narrow or has no block characters."""
    from rich.text import Text

    from companion.printing.qr import as_characters

    rows = as_characters(payload)
    try:
        "".join(rows).encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return
    if len(rows[0]) <= terminal_width() and os.environ.get("TERM") != "dumb":
        say("", Text("\n".join(rows), "qr", no_wrap=True))
