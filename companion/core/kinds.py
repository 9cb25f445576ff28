"""The kinds of value that an entry or house rule can hold. Each reads, writes and lists its values."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from companion.core.cards import DECKS, RANKS, Card, Deck, Suit
from companion.core.names import clean_name, find, fold
from companion.core.numbers import Number, read_number, write_number
from companion.core.phrases import listing
from companion.core.problems import Invalid
from companion.core.table import Player, Table
from companion.core.words import quote, split_on, unquote

NONE = "none"
REST = "rest"
_CURRENCY = re.compile("(?<![0-9])[$€£¥]|[$€£¥](?![0-9])")

_DASH = re.compile("[-−–]")


def without_currency(word: str) -> str:
    return _CURRENCY.sub("", word)


class Kind:
    label: str  # stands for the value in usage lines

    def read(self, word: str, table: Table) -> Any:
        raise NotImplementedError

    def write(self, value: Any, table: Table) -> str:
        return str(value)

    def options(self, table: Table) -> Sequence[Any]:
        """Every value, if there are few enough to pick from."""
        return ()

    def is_open(self, value: Any, state: Any) -> bool:
        """Whether one of the options is worth offering in this state of the game."""
        return True

    def in_words(self, value: Any, table: Table) -> str:
        """A value as a form shows it."""
        return self.write(value, table)


class PlayerKind(Kind):
    label = "PLAYER"

    def read(self, word: str, table: Table) -> Player:
        return table.find_player(unquote(word))

    def write(self, value: Player, table: Table) -> str:
        return table.typed(value) if table.todays_names else quote(value.written, table.keywords)

    def options(self, table: Table) -> Sequence[Player]:
        return table.seats

    def in_words(self, value: Player, table: Table) -> str:
        return value.name


class SideKind(PlayerKind):
    """A side, named by any of its members and held as the first."""

    label = "SIDE"

    def read(self, word: str, table: Table) -> Player:
        names = [word] if table.is_seated(word) else split_on(word, "+")
        members = [table.find_player(unquote(name)) for name in names]
        if len({member.side for member in members}) > 1:
            sides = listing(table.side_name(side) for side in range(len(table.sides)))
            raise Invalid(
                "side.unknown",
                f"{listing(members)} are not one side.",
                fix=f"The sides are {sides}.",
            )
        return table.sides[members[0].side][0]

    def options(self, table: Table) -> Sequence[Player]:
        return [side[0] for side in table.sides]

    def in_words(self, value: Player, table: Table) -> str:
        return table.side_name(value.side)


class Newcomer(PlayerKind):
    label = "NAME"

    def read(self, word: str, table: Table) -> Player:
        typed = clean_name(unquote(word))
        name = table.known_as(typed)
        return Player(name, name if fold(name) == fold(typed) else typed, len(table.sides))

    def options(self, table: Table) -> Sequence[Player]:
        return ()


class Amount(Kind):
    label = "N"

    def __init__(
        self, least: int | None = 0, most: int | None = None, *, decimal: bool = False
    ) -> None:
        self.least, self.most, self.decimal = least, most, decimal

    def read(self, word: str, table: Table) -> Number:
        number = read_number(without_currency(word) if self.decimal else word)
        if not (self.decimal or isinstance(number, int)):
            raise Invalid(
                "number.fraction", f"{word} is not a whole number.", fix="Give a whole number."
            )
        if self.least is not None and number < self.least:
            raise Invalid(
                "number.range", f"{number} is too small.", fix=f"Give {self.least} or more."
            )
        if self.most is not None and number > self.most:
            raise Invalid(
                "number.range", f"{number} is too large.", fix=f"Give {self.most} or less."
            )
        return number

    def write(self, value: Number, table: Table) -> str:
        return write_number(value)


class Share(Amount):
    """One side's part of a known total, where `67-53` may be two scores and not a sum."""

    def __init__(self, total: int) -> None:
        super().__init__()
        self.total = total

    def read(self, word: str, table: Table) -> Number:
        parts = _DASH.split(word)
        if len(parts) > 1 and all(re.fullmatch("[0-9]{1,12}", part) for part in parts):
            numbers = [int(part) for part in parts]
            # Two scores may be miscounted, so they need only come near the total.
            if numbers[0] != self.total and abs(sum(numbers) - self.total) <= self.total // 10:
                raise Invalid(
                    "number.ambiguous",
                    f'"{word}" could be the scores {listing(numbers)}, or a subtraction.',
                    fix="Give each side its own number.",
                )
        return super().read(word, table)


class Choice(Kind):
    def __init__(
        self, *values: str, other_names: Mapping[str, str] = {}, words: Mapping[str, str] = {}
    ) -> None:
        """`words` say what a value means, where the value alone does not."""
        self.values, self._words = values, words
        self.label = "|".join(values)
        self._named = [*zip(values, values, strict=True), *other_names.items()]

    def read(self, word: str, table: Table) -> str:
        return find(
            unquote(word), self._named, "choice", hint=f"Choose {listing(self.values, 'or')}."
        )

    def options(self, table: Table) -> Sequence[str]:
        return self.values

    def in_words(self, value: str, table: Table) -> str:
        return self._words.get(value, value.capitalize())


class Label(Kind):
    label = "WORD"

    def read(self, word: str, table: Table) -> str:
        return clean_name(unquote(word))

    def write(self, value: str, table: Table) -> str:
        return value if value.isalnum() else quote(value)


def deck_of(table: Table) -> Deck:
    return DECKS[table.rules.get("deck", "scary")]


class RankKind(Kind):
    label = "RANK"

    def read(self, word: str, table: Table) -> int:
        return deck_of(table).read_rank(word)

    def options(self, table: Table) -> Sequence[int]:
        return RANKS


class CardKind(Kind):
    label = "CARD"

    def __init__(self, deck: Callable[[Table], Deck] = deck_of) -> None:
        self.deck = deck

    def read(self, word: str, table: Table) -> Any:
        return self.deck(table).read_card(word)

    def write(self, value: Any, table: Table) -> str:
        return self.deck(table).write(value)

    def options(self, table: Table) -> Sequence[Any]:
        return self.deck(table).cards


class CardOrSuit(CardKind):
    label = "CARD|SUIT"

    def read(self, word: str, table: Table) -> Card | Suit:
        deck = self.deck(table)
        has_rank = word[:1].isdigit() or fold(word).startswith(tuple(deck.rank_words))
        return deck.read_card(word) if has_rank else deck.read_suit(word)

    def write(self, value: Card | Suit, table: Table) -> str:
        return value.name if isinstance(value, Suit) else super().write(value, table)

    def options(self, table: Table) -> Sequence[Card | Suit]:
        return [*self.deck(table).suits, *self.deck(table).cards]


class OrNone(Kind):
    """Another kind, or the word `none`."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.label = f"{kind.label}|{NONE}"

    def read(self, word: str, table: Table) -> Any:
        return None if fold(word) == NONE else self.kind.read(word, table)

    def write(self, value: Any, table: Table) -> str:
        return NONE if value is None else self.kind.write(value, table)

    def options(self, table: Table) -> Sequence[Any]:
        return [*options, None] if (options := self.kind.options(table)) else ()

    def in_words(self, value: Any, table: Table) -> str:
        return "Nobody" if value is None else self.kind.in_words(value, table)


class ListOf(Kind):
    """Values with commas between them."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.label = f"{kind.label},..."

    def read(self, word: str, table: Table) -> tuple[Any, ...]:
        return tuple(self.kind.read(part.strip(), table) for part in split_on(word, ","))

    def write(self, value: Sequence[Any], table: Table) -> str:
        return ",".join(self.kind.write(item, table) for item in value)


PLAYER = PlayerKind()
SIDE = SideKind()
RANK = RankKind()
CARD = CardKind()
COUNT = Amount()
THROWS = ListOf(Label())  # the labels of a secret throw
ANY_NUMBER = Amount(least=None, decimal=True)
NO_OR_YES = Choice("no", "yes", other_names={"false": "no", "true": "yes"})
YES_OR_NO = Choice("yes", "no", other_names={"false": "no", "true": "yes"})
