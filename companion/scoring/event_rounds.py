"""An event's rounds as they stand: each table's session, under today's names."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from companion.book import Book
from companion.book.records.event import Entrants, Event
from companion.book.records.session import SHOWN_ID_LENGTH, Session
from companion.core.game import Definition
from companion.core.numbers import with_places
from companion.core.phrases import listing
from companion.core.standings import Result, Standing
from companion.core.table import Sides
from companion.games import own_game


class EventTable(NamedTuple):
    number: int
    id: str
    sides: Sides  # as seated
    status: str  # a session's, or "deleted", or "missing" where its file is lost or damaged
    result: Result  # so far, with entrants in the place of players
    players: tuple[str, ...]  # who sits there now
    is_given_up: bool  # abandoned, in the bin or gone
    is_friendly: bool = False
    is_scored: bool = False
    definition: Definition | None = None

    def score_of(self, side: Standing) -> str:
        places = own_game(self.definition).decimal_places if self.definition else 0
        return "" if side.score is None else with_places(side.score, places)

    @property
    def short_id(self) -> str:
        return self.id[:SHOWN_ID_LENGTH]

    @property
    def counts(self) -> bool:
        return self.status == "finished" and not self.is_friendly

    @property
    def winner(self) -> str | None:
        """The entrant who has won it outright."""
        winners = [name for side in self.result.standings if side.winner for name in side.players]
        return winners[0] if self.status == "finished" and len(winners) == 1 else None

    @property
    def is_level(self) -> bool:
        """It is over, and a play-off could part those who share first place."""
        return (
            self.status == "finished"
            and [side.place for side in self.result.standings].count(1) > 1
        )

    @property
    def remark(self) -> str:
        """Why it does not count, if it does not."""
        if self.status == "finished":
            return "friendly" if self.is_friendly else ""
        return self.status


class EventRound(NamedTuple):
    number: int
    title: str
    is_final: bool
    tables: list[EventTable]
    resting: tuple[str, ...]  # entrants
    entrants: Entrants
    bracket: tuple[int, ...]

    @property
    def phrase(self) -> str:
        return in_a_sentence(self.title)

    @property
    def live(self) -> list[EventTable]:
        return [table for table in self.tables if table.status == "live"]

    @property
    def is_void(self) -> bool:
        """Every table was given up, so the round is to be seated again."""
        return all(table.is_given_up for table in self.tables)

    @property
    def is_untouched(self) -> bool:
        """Nothing is scored in it, so it can be taken back."""
        return not any(table.is_scored for table in self.tables)

    @property
    def everyone(self) -> list[str]:
        """The entrants at its tables, and then those who rest."""
        return [*(name for table in self.tables for name in table.result.players), *self.resting]

    @property
    def resting_line(self) -> str:
        if self.is_final or not self.resting:
            return ""
        heading = "Resting" if not self.bracket else "Byes" if self.resting[1:] else "Bye"
        return f"{heading}: {listing(self.resting)}."

    def table_of(self, entrant: str) -> EventTable | None:
        return next((table for table in self.tables if entrant in table.result.players), None)

    def as_json(self) -> dict[str, Any]:
        return {
            "round": self.number,
            "final": self.is_final,
            "tables": [
                {"id": table.id, "sides": table.sides, "status": table.status}
                for table in self.tables
            ],
            "resting": self.entrants.players_in(self.resting),
        }


def round_title(event: Event, number: int, is_final: bool, places: int) -> str:
    """`places` is the size of the round in a knockout's bracket."""
    meeting = event.knockout
    stages = {meeting: "Semi-finals", meeting**2: "Quarter-finals"} if meeting else {}
    return "Final" if is_final else stages.get(places, f"Round {number}")


def in_a_sentence(title: str) -> str:
    return title.lower() if title[-1].isdigit() else f"the {title.lower()}"


def rounds_of(
    book: Book, event: Event, known_as: Callable[[str], str], unsaved: Sequence[Session] = ()
) -> list[EventRound]:
    """With `unsaved` sessions, the rounds as they will be once those are saved."""
    event = event.renamed(known_as)
    entrants, at_hand = Entrants(event.teams), {session.id: session for session in unsaved}

    def table(number: int, session_id: str, sides: Sides) -> EventTable:
        session = at_hand.get(session_id) or book.sessions.load_if_whole(session_id)
        unknown = Result(tuple(Standing(side, None, 1, False, {}) for side in sides))
        result = session.result if session else unknown
        players = tuple(map(known_as, result.players))
        standings = tuple(
            side._replace(players=entrants.of(map(known_as, side.players)))
            for side in result.standings
        )
        result = result._replace(standings=standings)
        if not session:
            is_gone = not book.sessions.holds(session_id)
            return EventTable(number, session_id, sides, "missing", result, players, is_gone)
        status = "deleted" if session.binned else session.status
        return EventTable(
            *(number, session_id, sides, status, result, players),
            is_given_up=status in ("abandoned", "deleted"),
            is_friendly=session.friendly,
            is_scored=bool(session.entries) and not session.binned,
            definition=session.definition,
        )

    rounds = []
    for number, played in enumerate(event.rounds, start=1):
        seats = enumerate(zip(played.sessions, played.tables, strict=True), start=1)
        tables = [table(index, session_id, sides) for index, (session_id, sides) in seats]
        # Someone who was to rest may have stood in at a table.
        seated = {name for each in tables for name in each.players}
        resting = entrants.of(name for name in played.resting if name not in seated)
        title = round_title(event, number, played.is_final, len(played.bracket))
        rounds.append(
            EventRound(number, title, played.is_final, tables, resting, entrants, played.bracket)
        )
    return rounds


def without_void_end(rounds: list[EventRound]) -> list[EventRound]:
    """The rounds, less any at the end that are to be seated again."""
    return rounds[: max((each.number for each in rounds if not each.is_void), default=0)]
