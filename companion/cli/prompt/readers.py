"""Where the prompt's lines come from: a terminal, or a pipe."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.cli.output import Line, say
from companion.core import limits


class Question(NamedTuple):
    label: str
    above: Callable[[str], Sequence[Line]]  # what stays in view, given the text typed so far
    complete: Callable[
        [Sequence[str], str], Sequence[str]
    ]  # from the whole words and the partial one


# Raises EOFError or KeyboardInterrupt when the user is done.
Reader = Callable[[Question], str]


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def read_plain_line(question: Question) -> str:
    if sys.stdin.isatty():
        say(*question.above(""))
        return input(question.label)
    line = sys.stdin.readline(limits.ENTRY.most + 2)
    if not line:
        raise EOFError
    rest = line
    while rest and not rest.endswith(
        "\n"
    ):  # an overlong line is refused whole, not read as several
        rest = sys.stdin.readline(1 << 16)
    return line.rstrip("\r\n").lstrip("\ufeff")


def reader_for_this_terminal() -> Reader:
    if not is_interactive():
        return read_plain_line
    from companion.cli.prompt.screen import Screen

    return Screen().read
