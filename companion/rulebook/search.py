"""Finding the lines of the rules that answer a question."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from companion.core import limits
from companion.core.phrases import listing, shortened
from companion.games import titles_of
from companion.rulebook.markup import Block, Section, spans
from companion.rulebook.pages import HOUSE_OPTIONS, OUR_HOUSE, TO_TYPE, Page
from companion.rulebook.vocabulary import known_words, term, words_in

_GOOD_ENOUGH = 0.72  # of the best line's score
_TOPIC_WEIGHT = 1.3  # for a word in bold, in a heading or naming a table's row
_SECTION_WEIGHTS = {TO_TYPE: 0.6, HOUSE_OPTIONS: 0.6, "": 0.8}
_WITH_SO_MANY = re.compile(
    r"\bplay (?:it |this )?with (?=[0-9]|two|three|four|five|six|seven|eight|nine|ten)", re.I
)
# "A draw" is a tie, but "who draws" is about cards.
_A_DRAW = re.compile(r"\b(?:a|we|in|of) draw\b(?! (?:a|one|cards?|from|first))|^draws?\W*$", re.I)


class Answer(NamedTuple):
    page: Page
    heading: str
    block: Block


class Found(NamedTuple):
    answers: list[Answer]  # best first, led by whatever the group itself has ruled
    unknown_words: list[str]

    @property
    def caveat(self) -> str:
        """Keeps the nearest lines from passing for an answer."""
        words = listing((f'"{shortened(word, 20)}"' for word in self.unknown_words[:3]), "or")
        return (
            f"The rules do not mention {words}. The nearest lines:"
            if words and self.answers
            else ""
        )


class _Line(NamedTuple):
    answer: Answer
    words: list[str]
    weights: dict[str, float]  # by term


def _lines(page: Page) -> Iterator[_Line]:
    size = Block("bullet", (f"**Players.** It is for {page.players}.",), "people")
    for section in [Section("", [size] * page.game.playable), *page.sections]:
        column_names = ""
        for block in section.blocks:
            if block.kind == "head":
                column_names = block.plain
            if block.kind in ("head", "code") or (
                section.heading == TO_TYPE and block.kind == "text"
            ):
                continue
            is_row = block.kind == "row"
            bold = [span.text for span in spans(block.cells[0]) if span.style or is_row]
            words = words_in(f"{block.plain} {block.search_words} {column_names if is_row else ''}")
            topics = words_in(" ".join([section.heading, *bold]))
            weights = dict.fromkeys(map(term, words), 1.0) | dict.fromkeys(
                map(term, topics), _TOPIC_WEIGHT
            )
            yield _Line(Answer(page, section.heading, block), words + topics, weights)


def _meant(word: str, lines: Sequence[_Line]) -> str:
    """The term for a word, or for the word that it is most likely a slip for."""
    if len(word) < 4 or any(term(word) in line.weights for line in lines):
        return term(word)
    vocabulary = {each for line in lines for each in line.words} | set(known_words())
    swaps = [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)]
    near = [swap for swap in swaps if swap in vocabulary]
    near = near or difflib.get_close_matches(
        word, [each for each in vocabulary if each[0] == word[0]], 1, 0.78
    )
    return term(near[0] if near else word)


def _named_in(words: list[str], pages: Sequence[Page]) -> tuple[Sequence[Page], list[str]]:
    """A question may name its game: that narrows the search, and is not itself looked for."""
    for page in pages:
        for name in (page.game.key, *titles_of(page.game)):
            title = words_in(name)
            rest = [word for word in words if word not in title]
            is_also_a_rule = len(pages) == 1 and name == page.game.key
            if title and set(title) <= set(words) and rest and not is_also_a_rule:
                return [page], rest if len(pages) > 1 or len(title) > 1 else words
    return pages, words


def search(pages: Sequence[Page], question: str) -> Found:
    limits.QUESTION.enforce(len(question))
    question = _WITH_SO_MANY.sub("people players ", question)
    words = words_in(_A_DRAW.sub(lambda found: f"tie {found[0] * (' ' not in found[0])}", question))
    pages, words = _named_in(words, pages)
    lines = [line for page in pages for line in _lines(page)]
    meant = {word: _meant(word, lines) for word in words}
    terms = set(meant.values())
    lines_with = Counter(each for line in lines for each in terms if each in line.weights)
    rarity = {each: log(1 + len(lines) / count) for each, count in lines_with.items()}

    def score(line: _Line) -> float:
        matched = sum(rarity[each] * line.weights.get(each, 0) for each in rarity)
        return matched * _SECTION_WEIGHTS.get(line.answer.heading, 1)

    scored = sorted(((score(line), line.answer) for line in lines), key=lambda pair: -pair[0])
    best = scored[0][0] if scored else 0
    ours = [
        answer for points, answer in scored if answer.heading == OUR_HOUSE and points > best / 4
    ]
    good = [answer for points, answer in scored if points and points >= best * _GOOD_ENOUGH]
    unknown = [word for word in meant if meant[word] not in rarity and len(word) > 2]
    return Found(ours + [answer for answer in good if answer not in ours], unknown)
