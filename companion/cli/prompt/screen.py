"""The line editor, with the scoreboard and a hint kept above it."""

import os
import re
import shutil
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.styles import Style

from companion.cli.output import Line, say, terminal_width, wrapped
from companion.cli.prompt.readers import Question
from companion.core.problems import Invalid
from companion.core.words import split_words

_STYLE = Style.from_dict(
    {
        "strong": "bold",
        "quiet": "dim",
        "good": "ansigreen bold",
        "warning": "ansiyellow",
        "error": "ansired",
    }
)
_SECONDS_BETWEEN_LOOKS = 0.5  # at the book, for entries made elsewhere


class _Completer(Completer):
    def __init__(self, question: Question) -> None:
        self._question = question

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        text = document.text_before_cursor
        partial = _partial_word(text)
        try:
            words = split_words(text.removesuffix(partial))
        except Invalid:
            return
        found = self._question.complete(words, partial)
        for word in found:
            space = " " if len(found) == 1 and not word.endswith("=") else ""
            yield Completion(word + space, -len(partial), display=word)


def _partial_word(text: str) -> str:
    words = re.findall(r'(?:"[^"]*"?|[^\s"])+|\s+', text)
    return words[-1] if words and not words[-1].isspace() else ""


class Screen:
    def __init__(self) -> None:
        # Nothing here needs the cursor's position, and asking for it costs a round trip on each line.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        self._session: PromptSession[str] = PromptSession(
            style=_STYLE,
            erase_when_done=True,
            complete_while_typing=False,
            complete_style=CompleteStyle.READLINE_LIKE,  # a menu would cover the scoreboard
            refresh_interval=_SECONDS_BETWEEN_LOOKS,
            include_default_pygments_style=False,
        )

    def read(self, question: Question) -> str:
        def message() -> StyleAndTextTuples:
            rows = wrapped(question.above(self._session.default_buffer.text), terminal_width() - 1)
            room = max(shutil.get_terminal_size().lines - 2, 1)
            return [
                *((f"class:{row.style}", f"{row.text}\n") for row in rows[:room]),
                ("bold", question.label),
            ]

        text = self._session.prompt(message, completer=_Completer(question))
        say(Line(f"{question.label}{text}", "quiet"))
        return text
