"""Getting bytes and text out of a file, within the limit."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.core import limits
from companion.core.problems import Invalid

STANDARD_INPUT = "-"

# What editors and Excel save. Given every code page, a short file is too often taken for the wrong one.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252"]


@contextmanager
def reporting_failure(action: str, path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as failure:
        message = f"Could not {action} {path}: {failure.strerror or failure}."
        raise Invalid(
            "file.unavailable", message, fix="Check the path, and that you may use it."
        ) from None


def read_bytes(name: str, limit: limits.Limit = limits.FILE) -> bytes:
    with reporting_failure("read", name):
        if name == STANDARD_INPUT:
            content = sys.stdin.buffer.read(limit.most + 1)
        else:
            limit.enforce(Path(name).stat().st_size)
            with Path(name).open("rb") as file:
                content = file.read(limit.most + 1)
    limit.enforce(len(content))
    return content


def as_text(content: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # Scores are mostly digits and commas, which the library's test for prose would call noise.
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100, language_threshold=2).best()
    if match is None:
        raise Invalid(
            "file.not-text", f"{name} is not text that can be read.", fix="Save it as UTF-8."
        )
    return str(match)


def read_text(name: str, limit: limits.Limit = limits.FILE) -> str:
    return as_text(read_bytes(name, limit), name)


def display_name(name: str) -> str:
    return "standard input" if name == STANDARD_INPUT else name


def write_file(path: Path, content: bytes) -> None:
    with reporting_failure("write", path):
        path.write_bytes(content)
