"""The small part of Markdown that a rules page uses.

A rules question must be answered as fast as an entry is logged, which leaves no time to load a
Markdown library. Anything not listed here stays text, so a page can hold no HTML or links.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from companion.core.names import printable, tidy

_HEADING = re.compile(r"#{1,6}\s+(.*)")
_BULLET = re.compile(r"[-*+]\s+(.*)|([0-9]{1,3}[.)]\s.*)")
_TABLE_RULE = re.compile(r"\|[-\s:|]+")
_SEARCH_WORDS = re.compile(r"<!--([^<>]*)-->")
_INLINE = re.compile(r"\*\*([^*]+)\*\*|`([^`]+)`")


class Block(NamedTuple):
    kind: Literal["text", "bullet", "head", "row", "code"]  # a head is a table's first row
    cells: tuple[str, ...]  # one, except in a table
    search_words: str = ""  # from a comment; found by a search but never shown

    @property
    def plain(self) -> str:
        if self.kind == "code":
            return self.cells[0]
        return ": ".join("".join(span.text for span in spans(cell)) for cell in self.cells)


class Section(NamedTuple):
    heading: str  # empty for what comes before the first
    blocks: list[Block]


class Span(NamedTuple):
    text: str
    style: Literal["", "bold", "code"]


def spans(text: str) -> Iterator[Span]:
    position = 0
    for found in _INLINE.finditer(text):
        yield Span(text[position : found.start()], "")
        yield Span(found[1], "bold") if found[1] else Span(found[2], "code")
        position = found.end()
    yield Span(text[position:], "")


def read_sections(markdown: str) -> list[Section]:
    sections = [Section("", [])]
    in_code = is_open = False
    for raw in markdown.splitlines():
        blocks = sections[-1].blocks
        search_words = " ".join(_SEARCH_WORDS.findall(raw))
        line = printable(tidy(_SEARCH_WORDS.sub("", raw)))
        if line.startswith("```"):
            in_code, line = not in_code, ""
        elif in_code and line:
            blocks.append(Block("code", (line,)))
        elif heading := _HEADING.fullmatch(line):
            sections.append(Section(heading[1].strip("# "), []))
            line = ""
        elif line.startswith("|"):
            if not _TABLE_RULE.fullmatch(line):
                cells = tuple(cell.strip() for cell in line.strip("|").split("|"))
                blocks.append(
                    Block(
                        "row" if is_open and len(blocks[-1].cells) > 1 else "head",
                        cells,
                        search_words,
                    )
                )
        elif bullet := _BULLET.fullmatch(line):
            blocks.append(Block("bullet", (bullet[1] or bullet[2] or "",), search_words))
        elif line and is_open and blocks[-1].kind in ("text", "bullet"):
            last = blocks.pop()
            blocks.append(
                Block(
                    last.kind, (f"{last.cells[0]} {line}",), f"{last.search_words} {search_words}"
                )
            )
        elif line:
            blocks.append(Block("text", (line,), search_words))
        is_open = bool(line and blocks)
    return [section for section in sections if section.blocks]
