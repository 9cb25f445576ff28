"""An event as it stands: its rounds, each table's result, the standings and the champion."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from companion.book import Book
from companion.book.records.event import Entrants, Event
from companion.book.records.session import Session
from companion.core.columns import Column, json_rows
from companion.core.game import Game
from companion.core.numbers import rounded
from companion.core.phrases import counted, listing, ordinal
from companion.core.problems import Invalid, Problem, Refusal, error
from companion.core.remedies import Message, run_command
from companion.events.knockout import Stage, going_on, stages_of
from companion.events.standings import REST_POINTS, EventRow, after_final, event_standings, placed
from companion.games import built_in_game, own_game, shelf_game
from companion.league.standings.points import FIRST_PLACE
from companion.league.standings.race import MOST_RUNNERS, Race
from companion.scoring.event_rounds import EventRound, in_a_sentence, rounds_of, without_void_end
from companion.scoring.event_tables import (
    all_events,
    find_event,
    open_tables,
    play_off_at,
    refuse_if_any_is_damaged,
    seat_again,
    unearned_seats,
)


def _heats(rounds: Sequence[EventRound]) -> list[EventRound]:
    """The rounds that give points."""
    return [each for each in rounds if not each.is_void and (each.bracket or not each.is_final)]


def _standings_after(heats: Sequence[EventRound], entrants: Sequence[str]) -> list[EventRow]:
    rested = (each for each in heats if not (each.live or each.bracket))
    return event_standings(
        entrants,
        [table.result for each in heats for table in each.tables if table.counts],
        Counter(name for each in rested for name in each.resting),
    )


class EventReport(NamedTuple):
    event: Event
    title: str  # of the game
    entrants: Entrants  # this and what follows are under today's names
    present: tuple[str, ...]  # the entrants who have not left
    played: list[EventRound]  # without any at the end that are to be seated again
    bracket: list[Stage]  # of a knockout that has begun
    rows: list[EventRow]  # one for each entrant, best first
    winners: list[str]  # of the whole event

    @property
    def name(self) -> str:
        return self.event.name

    @property
    def players(self) -> list[str]:
        return list(self.entrants.players_in(self.present))

    @property
    def champions(self) -> list[str]:
        return list(self.entrants.players_in(self.winners))

    @property
    def field(self) -> str:
        return counted(len(self.present), "team" if self.event.teams else "player")

    @property
    def latest(self) -> EventRound:
        if not self.played:
            message = f"{self.name} has no round yet."
            raise Refusal(error("event.no-round", message, fix="Seat one first."))
        return self.played[-1]

    @property
    def seats_version(self) -> int:
        """Tells the latest round from any other, and from itself before a swap."""
        ids = "".join(table.id for each in self.played[-1:] for table in each.tables)
        return zlib.crc32(ids.encode())

    @property
    def is_live(self) -> bool:
        return bool(self.played and self.played[-1].live)

    @property
    def has_results(self) -> bool:
        return any(row.played for row in self.rows)

    @property
    def rounds_left(self) -> int | None:
        length = self.event.length
        return None if length is None else max(length - len(self.played), 0)

    @property
    def next_stage(self) -> Stage | None:
        """A knockout's next round in which some meet. Walkovers can leave one with nothing to play."""
        for stage in self.bracket[len(self.played) :]:
            if any(len(place.entrants) + place.awaited > 1 for place in stage.places):
                return stage
        return None

    @property
    def upcoming(self) -> str:
        """The round to be seated next, as in a sentence."""
        if stage := self.next_stage:
            return in_a_sentence(stage.title)
        return "the final" if self.rounds_left == 0 else f"round {len(self.played) + 1}"

    @property
    def held_up(self) -> list[Problem]:
        """What stops the next round, beside the latest round's own live tables."""
        return [*open_tables(self.event, self.played[:-1]), *self._undecided()]

    def _undecided(self) -> Iterator[Problem]:
        """The tables of a knockout's latest round that are over, but send nobody on."""
        for place in self.bracket[len(self.played) - 1].places if self.bracket else ():
            table = place.table
            if not table or table.status == "live" or going_on(place, self.present) is not None:
                continue
            where = f"Table {table.number} ({listing(place.entrants)})"
            if table.status == "finished":
                message, fix = f"{where} is drawn, and only a winner goes on.", "Play off for it."
                yield error("event.drawn", message, fix=fix, remedies=[play_off_at(table)])
            else:
                message = f"{where} is {table.remark}, so nobody has won it."
                fix = "Bring it back and finish it, or let those who give up leave the event."
                way = run_command("See it", "status", "--id", table.short_id)
                yield error("event.undecided", message, fix=fix, remedies=[way])

    @property
    def notes(self) -> list[Message]:
        """What holds the event up, and where a round does not follow from the results."""
        notes = [
            Message(f"{each.message} {each.fix}", each.remedies, True) for each in self.held_up
        ]
        notes += unearned_seats(self.event._replace(players=tuple(self.players)), self.played)
        if self.is_live and self.latest.is_final and not self.event.knockout:
            notes += self._about_last_seat(self.latest)
        return notes

    def _about_last_seat(self, final: EventRound) -> Iterator[Message]:
        rows = [row for row in self.rows if row.player in self.present]
        worst = max((row.place for row in rows if final.table_of(row.player)), default=0)
        best = next((row for row in rows if not final.table_of(row.player)), None)
        if best and best.place == worst:
            level = listing(row.player for row in rows if row.place == worst)
            text = (
                f"Nothing parts {level} for the last seat, so those named first in the event play."
            )
            yield Message(text, is_doubt=True)
        elif best and best.place < worst:
            text = f"{best.player} is not in the final, but stands ahead of someone who is."
            yield Message(text, seat_again(self.event, final), is_doubt=True)

    @property
    def progress(self) -> str:
        if self.champions:
            return f"Champion{'s' if len(self.champions) > 1 else ''}: {listing(self.champions)}"
        if not self.played:
            return "Not begun"
        last = self.played[-1]
        name = last.title
        if self.event.length and not last.is_final:
            name += f" of {self.event.length}"
        if not last.live and any(self._undecided()):
            return f"{name}: waiting for a winner"
        if not last.live:
            return f"{name} {'are' if name.endswith('s') else 'is'} over"
        if len(last.tables) == 1:
            return f"{name}: playing"
        return f"{name}: {len(last.live)} of {counted(len(last.tables), 'table')} playing"

    @property
    def scoring(self) -> str:
        """How the standings are made, to be shown beneath them."""
        if self.event.knockout:
            return "Places follow how far each went in the knockout."
        rest = f", {REST_POINTS} for a rest" if any(row.rests for row in self.rows) else ""
        final = "Finalists come first. " if any(row.final_place for row in self.rows) else ""
        if sum(row.final_place == 1 for row in self.rows) > len(self.winners):
            final += "The final was level, so earlier places decide, unless there is a play-off. "
        return (
            f"{final}Points: {FIRST_PLACE} for first at a table, 0 for last{rest}. "
            "Ties break by wins, then head to head (H2H), then opponents' average points (Opp.)."
        )

    def race(self) -> Race:
        leaders = sorted(self.rows, key=lambda row: -row.points)[:MOST_RUNNERS]
        runners = {row.player: [0.0] for row in leaders}
        heats = _heats(self.played)
        for count in range(1, len(heats) + 1):
            for row in _standings_after(heats[:count], list(runners)):
                runners.get(row.player, []).append(row.points)
        steps = [each.title for each in heats]
        return Race(steps, runners, len(self.rows), "Points, round by round")

    @property
    def columns(self) -> list[Column]:
        """The tie-breaks stand after the points, in the order in which they apply."""

        def number(heading: str, key: str, write: Callable[[Any], str], spare: int = 0) -> Column:
            values = [getattr(row, key) for row in self.rows]
            cells = ["" if value is None else write(value) for value in values]
            return Column(heading, cells, is_number=True, spare=spare, key=key, values=values)

        names = [row.player for row in self.rows]
        has_left = [name not in self.present for name in names]
        marks = ["left" if gone else "" for gone in has_left]
        are_teams = bool(self.event.teams)
        heading = "Team" if are_teams else "Player"
        tie_breaks = [
            number("H2H", "head_to_head", lambda lead: f"{lead:+}" if lead else "0", 1),
            number("Opp.", "opponents_points", rounded, spare=1),
        ]
        return [
            number("#", "place", str),
            Column(heading, names, wraps=True, names_players=not are_teams, key="player"),
            number("Final", "final_place", ordinal),
            number("Played", "played", str, spare=3),
            number("Rests", "rests", lambda rests: str(rests or ""), spare=4),
            number("Points", "points", rounded),
            number("Wins", "wins", str),
            *([] if self.event.knockout else tie_breaks),
            Column("", marks, spare=2, key="left", values=has_left),
        ]

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "game": self.event.game,
            "players": self.players,
            "teams": [team for team in self.entrants.teams if team[0] in self.players],
            "planned_rounds": self.event.length,
            "table": self.event.table_size,
            "swiss": self.event.swiss,
            "knockout": bool(self.event.knockout),
            "rules": self.event.rules,
            "rounds": [each.as_json() for each in self.played],
            "standings": json_rows(self.columns),
            "bracket": [[place.entrants for place in stage.places] for stage in self.bracket],
            "tie_breaks": []
            if self.event.knockout
            else ["wins", "head_to_head", "opponents_points"],
            "champions": self.champions,
        }


def game_of_event(book: Book, event: Event) -> Game[Any] | None:
    """An own game that has been removed is as its tables played it. None if there were none."""
    own = (own_game(each) for each in book.definitions() if each.key == event.game)
    tables = filter(None, map(book.sessions.load_if_whole, reversed(event.sessions)))
    played = (own_game(each.definition) for each in tables if each.definition)
    return (
        next(own, None) or built_in_game(event.game) or shelf_game(event.game) or next(played, None)
    )


def report_on(book: Book, event: Event, unsaved: Sequence[Session] = ()) -> EventReport:
    known_as, game = book.roster().known_as, game_of_event(book, event)
    today = event.renamed(known_as)
    entrants = Entrants(today.teams)
    present = entrants.of(today.players)
    played = without_void_end(rounds_of(book, event, known_as, unsaved))
    finals = [table for each in played if each.is_final for table in each.tables if table.counts]
    # Someone may have left with nothing but a bye, or a seat in the final.
    listed = [name for each in played if each.is_final or each.bracket for name in each.everyone]
    rows = _standings_after(_heats(played), [*present, *listed])
    bracket, winners = stages_of(event, played, present) if event.knockout else [], []
    if bracket:
        [final] = bracket[-1].places
        winner = final.table and final.table.winner
        winners = [winner] if winner else list(going_on(final, present) or ())
        reached = [[name for place in stage.places for name in place.entrants] for stage in bracket]
        reach = {name: far for far, names in enumerate([*reached, winners]) for name in names}
        rows = placed(rows, [-reach.get(row.player, 0) for row in rows])
    elif finals:
        rows = after_final(rows, finals[-1].result)
        winners = [row.player for row in rows if row.place == 1]
    title = game.title if game else event.game
    return EventReport(event, title, entrants, present, played, bracket, rows, winners)


def event_in_play(book: Book, *, for_final: bool = False) -> Event:
    """The one that is meant when none is named."""
    reports = [report_on(book, event) for event in all_events(book)]
    refuse_if_any_is_damaged(book)
    unfinished = [report for report in reports if not report.champions]
    with_rounds_to_play = [each for each in unfinished if each.rounds_left != 0 or each.is_live]
    likely = unfinished if for_final else with_rounds_to_play or unfinished[-1:]
    if len(likely) > 1:
        names = listing((report.name for report in likely), "or")
        raise Invalid("event.which", f"That could be {names}.", fix="Name the event.")
    return (likely or reports)[-1].event if reports else find_event(book, "")


def event_report(book: Book, name: str) -> EventReport:
    return report_on(book, find_event(book, name))
