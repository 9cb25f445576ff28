"""A session beside its replay: all that any view of it needs."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from companion.book import Book
from companion.book.records.history import Change
from companion.book.records.lengths import minutes_of
from companion.book.records.session import Session, Summary
from companion.core.asking import Question, next_question
from companion.core.game import Game, Position
from companion.core.phrases import counted, listing
from companion.core.replay import Replay
from companion.core.standings import Standing
from companion.scoring.pad import pad_as_json
from companion.scoring.replaying import names_for, replay_session
from companion.scoring.trail import change_in_words, corrections_of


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

    def told(self, *entry_ids: str) -> str:
        """These entries in words. One that the replay never reached is given as it is stored."""
        steps, session = self.replay.steps, self.session
        return " ".join(
            steps[index].told if index < len(steps) else session.entries[index]
            for index in map(session.entries_before, entry_ids)
        )

    @property
    def standings(self) -> list[Standing]:
        return standings_of(self.session, self.at.table.known_as)

    @property
    def hints(self) -> list[str]:
        if not self.session.is_live:
            return []
        sure = self.game.sure_winner(self.at)
        safe = [] if sure is None else [f"{self.at.name(sure)} can no longer be caught."]
        return self.game.hints(self.at) + safe

    @property
    def question(self) -> Question | None:
        """What the game needs next, while it is live."""
        return next_question(self.at) if self.session.is_live else None

    @property
    def marks(self) -> list[str]:
        return marks_of(self.session)

    def remarks_on(self, seat: int) -> list[str]:
        """What to show beside a side's score."""
        hidden = (self.game.unit_at(self.at), *self.game.hidden_figures)
        figures = self.session.result.standings[seat].figures
        remarks = [
            f"{name} {value}" for name, value in figures.items() if value and name not in hidden
        ]
        return [*remarks, "left"] if seat in self.at.gone else remarks

    @property
    def can_play_off(self) -> bool:
        level_first = [
            standing for standing in self.session.result.standings if standing.place == 1
        ]
        is_finished = self.session.status == "finished" and not self.session.binned
        return is_finished and self.game.winnable and len(level_first) > 1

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
        level = [each for each in self.standings if each.score == score and not each.winner]
        if self.at.tiebreaks and level:
            return f"{names} {verb} after a play-off."
        if score is None or self.at.places or self.at.gone:
            return f"{names} {verb}."
        unit = self.game.unit_at(self.at).removesuffix("s")
        return (
            f"{names} {verb} with {counted(1 if score == 1 else self.game.written(score), unit)}."
        )

    def as_json(self) -> dict[str, Any]:
        session = self.session
        return {
            "id": session.id,
            "game": session.game,
            "title": self.game.title,
            "date": session.date.isoformat(),
            "status": session.status,
            "friendly": session.friendly,
            "binned": session.binned,
            "forced": session.result.forced,
            "checked": not session.result.unchecked,
            "rules": session.rules,
            "note": session.note,
            "minutes": minutes_of(session),
            "entries": self.entries,
            "comments": [record.comment for record in session.standing],
            "corrections": [
                correction.as_json() for correction in corrections_of(session, self.replay)
            ],
            "pad": pad_as_json(self.replay),
            "standings": [side.as_json() | dict(side.figures) for side in self.standings],
            "hints": self.hints,
            "next": question._asdict() if (question := self.question) else None,
            "problems": [problem.as_json() for problem in self.replay.problems],
        }


def standings_of(session: Session | Summary, known_as: Callable[[str], str]) -> list[Standing]:
    """The stored result, best first, under today's names."""
    return [
        side._replace(players=tuple(map(known_as, side.players)))
        for side in session.result.by_place
    ]


def marks_of(session: Session | Summary) -> list[str]:
    """What must be said wherever the session is shown."""
    marks = {
        "in the bin": session.binned,
        "abandoned": session.status == "abandoned",
        "friendly": session.friendly,
        "forced": session.result.forced,
        "not checked": session.result.unchecked,
    }
    return [mark for mark, applies in marks.items() if applies]


def news_of(card: Scorecard, changes: Sequence[Change]) -> list[str]:
    """A line for each change, for somebody who did not make it."""
    return [change_in_words(card.session, card.replay, change) for change in changes]


def open_card(
    book: Book, session: Session, known_as: Callable[[str], str] | None = None
) -> Scorecard:
    known_as = known_as or names_for(book, session)
    return Scorecard(
        session, replay_session(session, session.entries, known_as, trusted=len(session.entries))
    )
