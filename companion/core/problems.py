"""What the checker says, as data."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Self

from companion.core.phrases import then

Level = Literal["warning", "error", "invalid"]

EXIT_CODES: dict[Level, int] = {"warning": 0, "error": 1, "invalid": 2}
BOOK_EXIT_CODE = 3


class Problem(NamedTuple):
    level: Level
    code: str
    message: str
    fix: str
    entry: int | None = None
    where: str | None = None  # such as "night.txt line 4"
    forced: bool = False

    @property
    def stops(self) -> bool:
        return self.level != "warning"

    @property
    def can_be_forced(self) -> bool:
        return self.level == "error" and self.entry is not None

    def as_json(self) -> dict[str, Any]:
        return self._asdict()


def warning(code: str, message: str, *, fix: str) -> Problem:
    return Problem("warning", code, message, fix)


def error(code: str, message: str, *, fix: str) -> Problem:
    return Problem("error", code, message, fix)


def invalid(code: str, message: str, *, fix: str) -> Problem:
    return Problem("invalid", code, message, fix)


def exit_code_for(problems: Iterable[Problem]) -> int:
    return max((EXIT_CODES[problem.level] for problem in problems), default=0)


class Refusal(Exception):
    """A request that was not carried out, and why."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(" ".join(problem.message for problem in problems))
        self.problems = problems

    def adding(self, advice: str) -> Self:
        """With one more sentence on the way out."""
        *others, last = self.problems
        self.problems = (*others, last._replace(fix=then(last.fix, advice)))
        return self

    @property
    def exit_code(self) -> int:
        return exit_code_for(self.problems)

    @property
    def can_be_forced(self) -> bool:
        return all(problem.can_be_forced for problem in self.problems if problem.stops)


class Invalid(Refusal):
    """Input that is not understood, or ambiguous."""

    def __init__(self, code: str, message: str, *, fix: str) -> None:
        super().__init__(invalid(code, message, fix=fix))


class BookError(Refusal):
    """The book could not be read or written."""

    def __init__(self, code: str, message: str, *, fix: str) -> None:
        super().__init__(error(code, message, fix=fix))

    @property
    def exit_code(self) -> int:
        return BOOK_EXIT_CODE
