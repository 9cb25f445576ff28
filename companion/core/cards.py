"""Decks, and cards as they are typed."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from companion.core.names import find, fold
from companion.core.phrases import shortened
from companion.core.problems import Invalid

RANKS = tuple(range(1, 11))
COPIES = 4
DECK_SIZE = 40


class Suit(NamedTuple):
    name: str
    short: str
    other_names: tuple[str, ...] = ()


class Card(NamedTuple):
    rank: int
    suit: Suit


class Deck(NamedTuple):
    suits: tuple[Suit, ...]
    ranks: tuple[int, ...]
    rank_words: Mapping[str, int]
    rank_letters: Mapping[int, str]

    @property
    def cards(self) -> list[Card]:
        return [Card(rank, suit) for suit in self.suits for rank in self.ranks]

    def read_rank(self, text: str) -> int:
        """A rank. A whole card will do where the suit does not matter."""
        rank, suit = self._split(text)
        if suit:
            self.read_suit(suit)
        return rank

    def read_suit(self, text: str) -> Suit:
        named = [(name, suit) for suit in self.suits for name in (suit.name, *suit.other_names)]
        hint = f"The suits are {', '.join(suit.name for suit in self.suits)}."
        return find(text, named, "suit", hint=hint)

    def read_card(self, text: str) -> Card:
        rank, suit = self._split(text)
        if not suit:
            example = self.write(Card(rank, self.suits[0]))
            raise Invalid(
                "card.no-suit", f'"{text}" has no suit.', fix=f"Add the suit, as in {example}."
            )
        return Card(rank, self.read_suit(suit))

    def write(self, card: Card) -> str:
        return f"{self.rank_letters.get(card.rank, card.rank)}{card.suit.short}"

    def _split(self, text: str) -> tuple[int, str]:
        words = "|".join(sorted(self.rank_words, key=len, reverse=True))
        highest = max(self.rank_words.values())
        if parts := re.fullmatch(rf"({words}|[0-9]{{1,2}})[- ]?([a-z][-a-z ]*)?", fold(text)):
            rank = self.rank_words.get(parts[1]) or int(parts[1])
            if 1 <= rank <= highest:
                return rank, parts[2] or ""
        named = ", ".join(word for word in self.rank_words if len(word) > 1)
        raise Invalid(
            "card.unknown",
            f'"{shortened(text)}" is not a card.',
            fix=f"A rank is 1 to 10, or {named}.",
        )


_RANK_WORDS = {"ace": 1, "soldier": 8, "knight": 9, "king": 10}

SCARY = Deck(
    suits=(
        Suit("underworld", "u", ("under-world",)),
        Suit("middle", "m", ("middleworld", "middle-world", "middle world")),
        Suit("human", "h", ("humanworld", "human-world", "human world")),
        Suit("other", "o", ("otherworld", "other-world", "other world")),
    ),
    ranks=RANKS,
    rank_words=_RANK_WORDS,
    rank_letters={},
)
ITALIAN = SCARY._replace(
    suits=(
        Suit("coins", "coins", ("denari",)),
        Suit("cups", "cups", ("coppe",)),
        Suit("swords", "swords", ("spade",)),
        Suit("clubs", "clubs", ("bastoni",)),
    )
)
DECKS = {"scary": SCARY, "italian": ITALIAN}


def rank_name(rank: int) -> str:
    return next((word for word, value in _RANK_WORDS.items() if value == rank), str(rank))


def a_rank(rank: int) -> str:
    """`an ace`, `a 7`."""
    return f"{'an' if rank == 1 else 'a'} {rank_name(rank)}"
