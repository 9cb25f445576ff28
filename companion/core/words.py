"""Splitting lines into words. A word keeps its quotes until its meaning is known."""

import re
from collections.abc import Container, Iterable, Sequence

from companion.core.names import fold
from companion.core.problems import Invalid

AND = "and"  # may stand before the last of a list
_QUOTED = r'"(?:[^"]|"")*+"|“[^”]*+”'
_IS_QUOTED = re.compile(_QUOTED)
# A quote opens only where a name can begin; elsewhere it is a letter, as in 5'10".
_OPENS_NAME = r"(?<![^\s=+,!])"
_PIECE = re.compile(
    rf"{_OPENS_NAME}(?:{_QUOTED})|(?P<unclosed>{_OPENS_NAME}[\"“])|(?P<space>\s+)|.", re.S
)
_ARGUMENT_PIECE = re.compile(rf"(?<![^=+,])(?:{_QUOTED})|.", re.S)
_EQUALS_A_NUMBER = re.compile(r"=[-+.,0-9]*")
_NEEDS_QUOTES = re.compile(r'[\s,+=#!"“”]|^[-\d]')


def without_comment(line: str) -> str:
    for piece in _PIECE.finditer(line):
        if piece[0] == "#":
            return line[: piece.start()]
    return line


def split_off_comment(line: str) -> tuple[str, str]:
    text = without_comment(line)
    return text.strip(), line[len(text) + 1 :].strip()


def split_words(line: str) -> list[str]:
    words = [""]
    for piece in _PIECE.finditer(without_comment(line)):
        if piece["unclosed"]:
            raise Invalid(
                "entry.quote", "A quote is opened and never closed.", fix='Add the closing ".'
            )
        if piece["space"]:
            words.append("")
        else:
            words[-1] += piece[0]
    return [word for word in words if word]


def rejoined(words: Iterable[str]) -> list[str]:
    """Mends `Ann = 67`, `11 + 10` and `tricks=12, 8`, and drops the comma in `Ann=67, Bob=53`."""
    joined: list[str] = []
    for word in words:
        last = joined[-1] if joined else ""
        is_pair = len(split_on(word, "=")) > 1
        is_open_list = (
            last.endswith(",") and "=" in last and last[-2].isdigit() == word[:1].isdigit()
        )
        continues_value = last.endswith(("=", "+")) or is_open_list
        if last and (
            word == "+" or _EQUALS_A_NUMBER.fullmatch(word) or (continues_value and not is_pair)
        ):
            joined[-1] += word
        else:
            joined.append(word)
    return [word.removesuffix(",") for word in joined if word != ","]


def split_on(word: str, separator: str) -> list[str]:
    """Splits at each `separator` that is outside quotes."""
    if '"' not in word and "“" not in word:
        return word.split(separator)
    parts = [""]
    for piece in _ARGUMENT_PIECE.findall(word):
        if piece == separator:
            parts.append("")
        else:
            parts[-1] += piece
    return parts


def _split_list(text: str) -> list[str]:
    """The items of `Ann + Cy, "Bob, Jr"`, each still with its quotes."""
    items = [""]
    for piece in _PIECE.finditer(text):
        if piece[0] in (",", ";"):
            items.append("")
        elif not (piece["space"] and items[-1].endswith("+")):
            items[-1] += piece[0]
    return [item.strip() for item in items if item.strip()]


def split_names(text: str) -> list[str]:
    """Commas part the names, or spaces do where there is no comma."""
    items = _split_list(text.replace("\t", ","))
    return items if len(items) > 1 else rejoined(split_words(text))


def split_spoken_names(text: str) -> list[str]:
    """As `split_names`, where the list may end as in `Ann, Bob and Cy`."""
    *others, last = split_names(text) or [""]
    ending = re.split(rf"(?:^| ){AND} ", last) if others and not is_quoted(last) else [last]
    return [name for name in (*others, *ending) if name not in ("", AND)]


def are_parted_by_commas(words: Sequence[str]) -> bool:
    """As in `Ann, Mary Jo, Bob`, where a space does not end a name."""
    return any(word.endswith(",") for word in words[:-1])


def names_among(words: Sequence[str]) -> list[str]:
    """One item for each player or team, from words that were split at spaces."""
    return split_spoken_names(" ".join(words)) if are_parted_by_commas(words) else rejoined(words)


def is_quoted(word: str) -> bool:
    return _IS_QUOTED.fullmatch(word) is not None


def unquote(word: str) -> str:
    word = word.strip()
    if not is_quoted(word):
        return word
    return word[1:-1].replace('""', '"') if word[0] == '"' else word[1:-1]


def quote(name: str, keywords: Container[str] = ()) -> str:
    if name and not _NEEDS_QUOTES.search(name) and ";" not in name and fold(name) not in keywords:
        return name
    return '"' + name.replace('"', '""') + '"'
