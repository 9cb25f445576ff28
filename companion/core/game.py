"""The Game interface. A game declares its verbs once; parsing, help, completion and forms follow."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from companion.core import limits
from companion.core.cards import CardList
from companion.core.grid import Grid
from companion.core.kinds import Kind
from companion.core.numbers import Number, with_places
from companion.core.phrases import listing
from companion.core.problems import Problem, error
from companion.core.remedies import Message, Remedy, run_command
from companion.core.stored import Stored
from companion.core.table import Sides, Table

State = TypeVar("State")


class Field(NamedTuple):
    """A value of an entry, or a house rule."""

    name: str
    kind: Kind
    help: str  # for a value of an entry, a question that a player can be asked
    optional: bool = False
    many: bool = False
    paired_with: Kind | None = None  # each value is followed by one of these, as in `Ann=67`
    default: Any = None
    implied: Any = None  # the paired value of a name that stands alone
    up_front: bool = False  # a form always asks it, though it need not be answered


class Verb(NamedTuple):
    """One kind of entry."""

    name: str
    help: str
    example: str
    apply: Callable[[Position[Any], Entry], Position[Any]]
    tell: Callable[[Position[Any], Entry], str]  # the entry in words, from the position before
    check: Callable[[Position[Any], Entry], Iterable[Problem]] = lambda at, entry: ()
    values: tuple[Field, ...] = ()
    fields: tuple[Field, ...] = ()
    is_play: bool = True  # false for a verdict, which may name players who have left
    # These two serve a verb that takes a number for each side: who is asked, and what `rest` makes up.
    open_sides: Callable[[Position[Any]], Sequence[int]] = lambda at: at.staying
    making: Callable[[Position[Any], Entry], Number | None] = lambda at, entry: None
    label: str = ""  # a few plain words for a button
    ask: str = ""  # the whole entry as a question, where its first value's is not enough
    # The words after the verb in an entry that would be accepted now, where `example` may not be.
    likely: Callable[[Position[Any]], str] | None = None
    # What the rules allow, but is more likely a slip. The table is asked before it is saved.
    doubts: Callable[[Position[Any], Entry], Iterable[Problem]] = lambda at, entry: ()
    can_follow_the_end: Callable[[Position[Any]], bool] = lambda at: False

    @property
    def title(self) -> str:
        return self.label or self.name.replace("_", " ").capitalize()

    @property
    def question(self) -> str:
        return self.ask or (self.values[0].help if self.values else self.help)


@dataclass(frozen=True)
class Entry:
    verb: Verb
    given: Mapping[str, Any]

    def __getitem__(self, name: str) -> Any:
        if name in self.given:
            return self.given[name]
        for field in self.verb.values + self.verb.fields:
            if field.name == name:
                return () if field.many else field.default
        raise KeyError(f"The verb {self.verb.name} declares no field {name!r}")


class Position(NamedTuple, Generic[State]):
    """A session after some of its entries."""

    game: Game[State]
    table: Table
    state: State
    scores: tuple[Number | None, ...]
    over: bool = False
    rounds: int = 0  # entries of play so far
    places: tuple[int, ...] | None = None  # by side, where the scores do not decide
    winners: frozenset[int] | None = None  # where the places do not decide
    gone: frozenset[int] = frozenset()
    tiebreaks: tuple[int, ...] = ()
    unchecked: bool = False
    deserted: bool = False  # over only because the others left a game that one can play
    stopped: bool = False  # over because somebody said `end`
    joined: int = 0  # latecomers, whose entries are among the rounds

    @property
    def sides(self) -> range:
        return range(len(self.table.sides))

    @property
    def staying(self) -> list[int]:
        return [side for side in self.sides if side not in self.gone]

    @property
    def totals(self) -> tuple[int, ...]:
        """The scores of a game that counts in whole numbers."""
        return tuple(int(score or 0) for score in self.scores)

    def name(self, side: int) -> str:
        return self.table.side_name(side)

    def typed(self, side: int) -> str:
        """How an entry names this side."""
        return self.table.typed(self.table.sides[side][0])

    def adding(self, amounts: Iterable[tuple[int, Number]]) -> Position[State]:
        scores = list(self.scores)
        for side, amount in amounts:
            scores[side] = (scores[side] or 0) + amount
        return self._replace(scores=tuple(scores))

    def won_by(self, sides: Iterable[int]) -> Position[State]:
        """Finished, with everyone else sharing the next place."""
        winners = set(sides)
        return self._replace(
            over=True, places=tuple(1 if side in winners else 2 for side in self.sides)
        )


class Author(NamedTuple):
    name: str
    url: str


class Measure(NamedTuple):
    """What a game's own leaderboard shows."""

    label: str
    how: Literal["average", "total", "best"]
    figure: str = "score"
    unit: str = ""  # where it is not the game's


class Definition(Stored, frozen=True):
    """A group's own game, or one from the shelf. Its sessions carry a copy, so they outlive any change to it."""

    key: str
    title: str
    lowest_wins: bool = False
    round_total: str | None = None  # numbers as written, to keep decimals exact
    target: str | None = None
    file: str | None = None  # the text of a game file, which takes the place of those two


class OwnGameRecord(Stored, frozen=True):
    definition: Definition
    page: str = ""
    url: str = ""
    imported: str | None = None  # the import that created it


class Game(Generic[State]):
    """The rules of one game. Every method is pure."""

    key: str
    title: str
    summary: str  # one plain ASCII sentence or two, small enough for a QR code
    wins: str
    other_names: tuple[str, ...] = ()
    author: Author | None = None
    definition: Definition | None = None  # of any game that is not built in
    players: Sequence[int]
    verbs: tuple[Verb, ...] = ()  # the first is the usual one, which may be left out
    boxes: tuple[Verb, ...] = ()  # of a game file, in the order in which they are asked
    is_plain = False  # true where it is just rounds of scores, as a game added with flags is
    house_rules: tuple[Field, ...] = ()
    seat_order = "in seat order"  # how the players are to be listed
    unit = "points"
    decimal_places = 0  # that a score is shown with, if it is not whole
    measure: Measure | None = None
    lowest_wins = False
    winnable = True
    totals_decide = True  # false where the winner is named, not counted
    playable = True
    has_teams = False
    needs_deck = False
    has_full_rules = True
    starting_score: int | None = 0  # None where nothing is counted as play goes on
    hidden_figures: tuple[str, ...] = ()  # kept for leaderboards, but not shown beside the score
    card_list: CardList | None = None  # of a game file that lists its cards' values

    def start(self, table: Table) -> State:
        """The game's own state before any entry."""
        return None  # type: ignore[return-value]

    def arrange(self, sides: Sides) -> Sides:
        """The sides that these players make."""
        return sides

    def default_rules(self, players: int) -> Mapping[str, Any]:
        """Defaults that depend on the size of the table."""
        return {}

    def seatable(self) -> Sequence[int]:
        """The table sizes that some house rule allows."""
        return self.players

    def check_seats(self, table: Table) -> Iterator[Problem]:
        if table.size not in self.seatable():
            other_games = run_command("See what fits", "games", "--players", table.size)
            is_crowd = table.size > min(self.seatable())
            yield error(
                "table.players",
                f"{self.title} is for {self.player_counts} players, not {table.size}.",
                remedies=[self.more_tables(table), other_games] if is_crowd else [other_games],
            )
        elif not self.has_teams and len(table.sides) < table.size:
            yield error(
                "table.teams",
                f"{self.title} has no teams.",
                fix="Name each player alone, without +.",
            )

    def more_tables(self, table: Table) -> Remedy:
        return run_command("Split into tables", "seat", self.key, *table.seats)

    def check_rules(self, table: Table) -> Iterable[Problem]:
        """What is wrong with the house rules at a table that is rightly seated."""
        return ()

    def lowest_wins_at(self, table: Table) -> bool:
        """Which way the scores count, where a house rule can change that."""
        return self.lowest_wins

    def written(self, number: Number | float) -> str:
        """A score, or a number that goes into one, as the table is shown it."""
        return with_places(number, self.decimal_places)

    def unit_at(self, at: Position[State]) -> str:
        """What the scores count, where that can change."""
        return self.unit

    def setup(self, table: Table) -> list[str]:
        """How to get this table ready."""
        return []

    def advice(self, table: Table) -> list[Message]:
        """House rules that would suit this table better."""
        return []

    def round_count(self, table: Table) -> int | None:
        """How many rounds a session has, where that is known from the start."""
        return None

    def card_values(self, table: Table) -> Mapping[int, int]:
        """What each rank scores, where cards have values."""
        return {}

    def check_winners(self, at: Position[State], sides: Sequence[int]) -> Iterable[Problem]:
        """What speaks against these sides being named the winners."""
        return ()

    def after_leaving(self, at: Position[State]) -> Position[State]:
        """What follows from a side having just left."""
        return at

    def hints(self, at: Position[State]) -> list[str]:
        """What a player would want to know now."""
        return []

    def next_verb(self, at: Position[State]) -> str:
        return self.verbs[0].name

    def question(self, at: Position[State], verb: Verb) -> str:
        """What to ask the table for an entry of this kind."""
        return verb.question

    def still_due(self, at: Position[State]) -> Sequence[Verb]:
        """What a half-logged round is waiting for, in order. Ending now would drop that round."""
        return ()

    def unspoken_verbs(self, at: Position[State]) -> Sequence[str]:
        """What an entry without a verb may be: the usual one, or else the one that is due."""
        return list(dict.fromkeys([*(verb.name for verb in self.verbs[:1]), self.next_verb(at)]))

    def turn(self, at: Position[State]) -> int | None:
        """The side that deals or leads now, where the entries tell."""
        return None

    def grid(self, at: Position[State]) -> Grid | None:
        """The boxes of the round in hand, in a game that has boxes."""
        return None

    def pad_label(self, at: Position[State], entry: Entry) -> str:
        """The row of the score pad that an entry is written in. Entries with one label share a row."""
        is_round = entry.verb.is_play and entry.verb in self.verbs
        return str(at.rounds - at.joined + 1) if is_round else ""

    def pad_notes(self, at: Position[State], entry: Entry) -> Mapping[int, str]:
        """What an entry writes in small in each side's cell, such as a bid."""
        return {}

    def remarks(self, before: Position[State], after: Position[State]) -> Mapping[int, str]:
        """What an entry did for a side that deserves a name, such as shooting the moon."""
        return {}

    def can_come(self, at: Position[State], verb: Verb, card: Any) -> bool:
        """Whether a rank or card may still be named in an entry."""
        return True

    def is_short_of_its_end(self, at: Position[State]) -> bool:
        """Whether, on these scores, the game would plainly go on."""
        return False

    def sure_winner(self, at: Position[State]) -> int | None:
        """The side that can no longer be caught."""
        return None

    def figures(
        self, at: Position[State], places: Sequence[int]
    ) -> Mapping[str, Sequence[int | None]]:
        """Numbers beside the score, each by side."""
        return {}

    @property
    def url(self) -> str:
        return self.author.url if self.author else ""

    @property
    def measured_unit(self) -> str:
        """What its records count."""
        return (self.measure and self.measure.unit) or self.unit

    @property
    def on_shelf(self) -> bool:
        return False

    @property
    def is_own(self) -> bool:
        return self.definition is not None and not self.on_shelf

    @property
    def player_counts(self) -> str:
        if len(self.players) == 1 or not isinstance(self.players, range):
            return listing(self.players, "or")
        if self.players[-1] == limits.PLAYERS.most:
            return f"{self.players[0]} or more"
        return f"{self.players[0]}-{self.players[-1]}"
