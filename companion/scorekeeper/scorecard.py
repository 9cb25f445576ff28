"""A session beside its replay: all that any view of it needs."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from companion.book import Book
from companion.core.game import Game, Position
from companion.core.notation import Typed
from companion.core.numbers import write_number
from companion.core.phrases import counted, listing
from companion.core.problems import Problem
from companion.core.replay import Replay, replay
from companion.core.roster import Roster
from companion.core.seating import seat
from companion.core.session import Session, Summary
from companion.core.standings import Standing
from companion.games import game_for


class Scorecard(NamedTuple):
    session: Session
    replay: Replay

    @property
    def at(self) -> Position[Any]:
        return self.replay.position

    @property
    def game(self) -> Game[Any]:
        return self.at.game

    @property
    def entries(self) -> list[str]:
        shown = [step.shown for step in self.replay.steps]
        return shown + list(self.session.entries[len(shown) :])

    @property
    def standings(self) -> list[Standing]:
        """The stored result, best first, under today's names."""
        known_as = self.at.table.known_as
        return [
            standing._replace(players=tuple(map(known_as, standing.players)))
            for standing in self.session.result.by_place
        ]

    @property
    def hints(self) -> list[str]:
        if not self.session.is_live:
            return []
        sure = self.game.sure_winner(self.at)
        safe = [] if sure is None else [f"{self.at.name(sure)} can no longer be caught."]
        return self.game.hints(self.at) + safe

    @property
    def marks(self) -> list[str]:
        """What must be said wherever the session is shown."""
        session = self.session
        marks = {
            "in the bin": session.binned,
            "abandoned": session.status == "abandoned",
            "friendly": session.friendly,
            "forced": session.result.forced,
            "not checked": session.result.unchecked,
        }
        return [mark for mark, applies in marks.items() if applies]

    @property
    def verdict(self) -> str:
        """How it came out; empty while it is live."""
        if self.session.status != "finished":
            return (
                "Abandoned: it stays out of the standings."
                if self.session.status == "abandoned"
                else ""
            )
        winners = [standing for standing in self.standings if standing.winner]
        if not winners:
            return "A draw." if self.session.result.is_draw else "Finished, with no winner."
        names = listing("+".join(standing.players) for standing in winners)
        verb = "wins" if len(winners) == len(winners[0].players) == 1 else "win"
        score = winners[0].score
        if score is None or self.at.places or self.at.gone:
            return f"{names} {verb}."
        unit = self.game.unit_at(self.at).removesuffix("s")
        return f"{names} {verb} with {counted(1 if score == 1 else write_number(score), unit)}."

    def as_json(self) -> dict[str, Any]:
        session = self.session
        return {
            **session_json(session, self.standings),
            "title": self.game.title,
            "rules": session.rules,
            "note": session.note,
            "entries": self.entries,
            "hints": self.hints,
            "problems": [problem.as_json() for problem in self.replay.problems],
        }


class Outcome(NamedTuple):
    """A change that was made."""

    card: Scorecard
    told: Sequence[str]
    problems: Sequence[Problem] = ()  # only those that the change brought


def session_json(session: Session | Summary, standings: Sequence[Standing]) -> dict[str, Any]:
    """The keys that a session and its summary share."""
    return {
        "id": session.id or None,
        "game": session.game,
        "date": session.date.isoformat(),
        "status": session.status,
        "friendly": session.friendly,
        "binned": session.binned,
        "forced": session.result.forced,
        "checked": not session.result.unchecked,
        "standings": [
            {
                "players": side.players,
                "score": side.score,
                "place": side.place,
                "winner": side.winner,
            }
            | dict(side.figures)
            for side in standings
        ],
    }


def names_for(book: Book, session: Session) -> Callable[[str], str]:
    """Today's names. The whole roster is read only for a latecomer, which keeps `log` quick."""
    renames = Roster(aliases=book.aliases.all())
    seated = {name for standing in session.result.standings for name in standing.players}
    return lambda name: (renames if name in seated else book.roster()).known_as(name)


def replay_session(
    session: Session,
    entries: Sequence[Typed],
    known_as: Callable[[str], str],
    *,
    trusted: int = 0,
    force: bool = False,
) -> Replay:
    game = game_for(session.game, session.definition)
    table = seat(game, session.sides, session.rules, known_as)
    return replay(game, table, entries, trusted=trusted, force=force)


def with_replay(session: Session, played: Replay) -> Session:
    """The session as its entries leave it."""
    if session.status == "abandoned":
        played = played._replace(position=played.position._replace(over=False))
    else:
        session = session._replace(status="finished" if played.position.over else "live")
    return session._replace(entries=played.entries, result=played.result)


def open_card(
    book: Book, session: Session, known_as: Callable[[str], str] | None = None
) -> Scorecard:
    known_as = known_as or names_for(book, session)
    return Scorecard(
        session, replay_session(session, session.entries, known_as, trusted=len(session.entries))
    )
