"""Who sits at the table, and under which house rules."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Any, NamedTuple

from companion.core import limits
from companion.core.names import clean_name, find, fold
from companion.core.phrases import listing, shortened
from companion.core.problems import Invalid
from companion.core.remedies import run_command, use_option
from companion.core.words import AND, names_among, quote, split_on, unquote

Sides = tuple[tuple[str, ...], ...]


class Player(NamedTuple):
    name: str  # as known today
    written: str  # as stored in the session, which a rename never touches
    side: int

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Table:
    sides: tuple[tuple[Player, ...], ...]
    rules: Mapping[str, Any]
    keywords: frozenset[str]
    known_as: Callable[[str], str]
    todays_names: bool = False  # write entries for showing, not for storing

    @cached_property
    def seats(self) -> tuple[Player, ...]:
        """The order of play, in which team-mates alternate with their opponents."""
        return tuple(player for row in zip_longest(*self.sides) for player in row if player)

    @property
    def size(self) -> int:
        return len(self.seats)

    def side_name(self, side: int) -> str:
        return "+".join(player.name for player in self.sides[side])

    def typed(self, player: Player) -> str:
        """The player's name as it would be typed in an entry."""
        return quote(player.name, self.keywords)

    def find_player(self, text: str) -> Player:
        typed = fold(text)
        for player in self.seats:
            if fold(player.written) == typed:
                return player
        meant = fold(self.known_as(text))  # it may be a nickname
        for player in self.seats:
            if fold(player.name) == meant:
                return player
        hint = f"At the table: {listing(self.seats)}."
        if " " in typed:
            hint += " Quotes are only for a name with spaces."
        return find(text, [(player.name, player) for player in self.seats], "player", hint=hint)

    def is_seated(self, text: str) -> bool:
        return fold(text) in self._names

    @cached_property
    def _names(self) -> set[str]:
        return {fold(name) for player in self.seats for name in (player.name, player.written)}

    def with_player(self, player: Player) -> "Table":
        return replace(self, sides=(*self.sides, (player,)))


def read_sides(words: Sequence[str]) -> Sides:
    """The sides in words such as `Ann+Cy`."""
    limits.PLAYERS.enforce(len(words))
    return tuple(tuple(clean_name(unquote(name)) for name in split_on(word, "+")) for word in words)


def read_players(words: Sequence[str]) -> Sides:
    """The sides of a new session, where `Ann=67` or `deals=3` is a slip and not a name."""
    words = [word for word in names_among(words) if word != AND]
    for word in words:
        if re.fullmatch(r"[a-z]+=[\w,]+|[^\"=]+=[-+.0-9]+", word):
            raise Invalid(
                "table.not-a-name",
                f'"{shortened(word)}" is not a name.',
                fix="Give only the players' names here.",
                remedies=[
                    use_option("A house rule goes after", "rule"),
                    run_command("Final scores go to", "record"),
                ],
            )
    return read_sides(words)


def write_side(names: Iterable[str]) -> str:
    return "+".join(quote(name) for name in names)


def check_names(sides: Sides) -> None:
    names = [name for side in sides for name in side]
    limits.PLAYERS.enforce(len(names))
    if not names:
        raise Invalid("table.empty", "Nobody is at the table.", fix="Name the players.")
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise Invalid(
                "table.twice",
                f"{name} is at the table twice.",
                fix=f'If they are two people, tell them apart: "{name} A" and "{name} B".',
            )
        seen.add(fold(name))
