"""Putting a file's sessions through the same replay as typed ones. Nothing here writes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from companion.book import Book
from companion.book.records.roster import Roster
from companion.catalogue.finding import game_with_key
from companion.core.common_verbs import END, RESULT, WINNER
from companion.core.game import Entry, Game
from companion.core.notation.entries import Typed
from companion.core.numbers import Number, read_number, write_number
from companion.core.problems import Invalid, Problem, Refusal
from companion.core.replay import Replay, replay
from companion.core.seating import table_problems
from companion.core.standings import places_from
from companion.core.table import Player, Table
from companion.games import own_game
from companion.scoring import clock
from companion.scoring.replaying import with_replay
from companion.scoring.scorecard import Scorecard
from companion.scoring.sheets.draft import Draft, Finish
from companion.scoring.starting import SessionDetails, blank_session, seat_known


class Vetted(NamedTuple):
    draft: Draft
    card: Scorecard | None  # None if it did not get as far as a table
    problems: Sequence[Problem]

    @property
    def is_bad(self) -> bool:
        return any(problem.stops for problem in self.problems)

    @property
    def can_be_forced(self) -> bool:
        return Refusal(*self.problems).can_be_forced

    def as_json(self) -> dict[str, Any]:
        day = self.draft.date or clock.today()
        unread = {"id": None, "game": self.draft.game, "date": day.isoformat(), "status": "live"}
        session = self.card.as_json() if self.card else {**unread, "entries": [], "standings": []}
        return {
            **session,
            "id": self.draft.id,
            "problems": [problem.as_json() for problem in self.problems],
        }


def refused(draft: Draft, refusal: Refusal) -> Vetted:
    return Vetted(
        draft, None, [problem._replace(where=draft.where) for problem in refusal.problems]
    )


def _as_in_a_file(problem: Problem) -> Problem:
    """Undo cannot reopen a game that is only written down."""
    if problem.code != "entry.finished":
        return problem
    fix = "Check the entries before it, or take out those from here on."
    return problem._replace(message="The game was over before this entry.", fix=fix, remedies=())


def vet(draft: Draft, game: Game[Any], roster: Roster, *, force: bool = False) -> Vetted:
    """Reads a session as far as its first error."""
    try:
        finishes = _partnered(game, draft.finishes)
        table = seat_known(
            game, draft.sides or tuple(side.players for side in finishes), draft.rules, roster
        )
        if draft.rounds and game.is_plain:
            played = _replay_rounds(game, table, draft, force=force)
        elif finishes:
            played = _replay_finishes(
                game, table, finishes, force=force, is_settled=draft.is_settled
            )
        else:
            played = replay(game, table, draft.entries, force=force)
        session = blank_session(
            game, table, SessionDetails(date=draft.date, note=draft.note, friendly=draft.friendly)
        )
    except Refusal as refusal:
        return refused(draft, refusal)
    session = session._replace(
        status="abandoned" if draft.abandoned else "live",
        guests=tuple(map(roster.spelt, draft.guests)),
    )
    places = dict(enumerate(draft.entry_places, start=1))
    problems = [
        _as_in_a_file(problem)._replace(where=places.get(problem.entry or 0, draft.where))
        for problem in played.problems
    ]
    return Vetted(
        draft,
        Scorecard(with_replay(session, played, draft.comments), played),
        [*draft.problems, *problems],
    )


def _partnered(game: Game[Any], finishes: list[Finish]) -> list[Finish]:
    """Where a game pairs players up and the file does not, partners are those with one result."""
    sides = tuple(finish.players for finish in finishes)
    arranged = game.arrange(sides)
    if len(arranged) == len(sides):
        return finishes
    alike: dict[tuple[Any, ...], list[Finish]] = defaultdict(list)
    for finish in finishes:
        alike[finish[1:]].append(finish)
    teams = list(alike.values())
    if len({len(team) for team in teams}) > 1 or len(teams) in (1, len(sides)):
        by_name = {finish.players[0]: finish for finish in finishes}
        teams = [[by_name[name] for name in side] for side in arranged]
    if any(
        member[1:] != team[0][1:] for team in teams for member in team if member.score is not None
    ):
        return finishes
    return [
        min(team, key=lambda member: (not member.winner, member.place or 0))._replace(
            players=tuple(member.players[0] for member in team)
        )
        for team in teams
    ]


def _replay_rounds(game: Game[Any], table: Table, pad: Draft, *, force: bool) -> Replay:
    """A pad keeps its rounds where the game is simply rounds of scores."""
    names = [table.typed(table.find_player(finish.players[0])) for finish in pad.finishes]
    entries: list[Typed] = [["round", *_named(names, scores)] for scores in pad.rounds]
    played = replay(game, table, entries, force=force)
    if played.position.over or played.stopped:
        return played
    return replay(game, table, [*entries, [END.name]], force=force)


def _named(names: Sequence[str], scores: Iterable[Number | None]) -> list[str]:
    return [
        f"{name}={write_number(score)}"
        for name, score in zip(names, scores, strict=True)
        if score is not None
    ]


def _replay_finishes(
    game: Game[Any], table: Table, finishes: list[Finish], *, force: bool, is_settled: bool
) -> Replay:
    """A built-in game's scores are checked as typed ones are. The file's winners and places stand."""
    sides = [table.sides[table.find_player(finish.players[0]).side][0] for finish in finishes]
    as_given = [_result(finishes, sides)]
    fits = not any(problem.stops for problem in table_problems(game, table))
    if game.definition or is_settled or not game.winnable or (force and not fits):
        return replay(game, table, as_given)
    if not fits:
        return replay(game, table, [])
    names = list(map(table.typed, sides))
    scores = _named(names, (finish.score for finish in finishes))
    winners = [name for name, finish in zip(names, finishes, strict=True) if finish.winner]
    entry = ["score", *scores] if scores else [WINNER.name, *winners] if winners else None
    checked = replay(game, table, [entry], force=force) if entry else None
    if checked and (checked.stopped or checked.result.forced or _agrees(checked, finishes)):
        return checked
    return replay(game, table, as_given)


def _result(finishes: list[Finish], sides: Sequence[Player]) -> Entry:
    """The scores, places and winners, as far as the file gives them."""
    by_side = list(zip(sides, finishes, strict=True))
    given: dict[str, Any] = {}
    # A sum or a gain may be too large to be read back from the entry's text.
    if scores := tuple(
        (side, read_number(write_number(each.score)))
        for side, each in by_side
        if each.score is not None
    ):
        given["scores"] = scores
    if _has_no_result(finishes):
        given["places"] = (2,) * len(finishes)  # nobody is first, so it is neither a win nor a draw
    elif any(finish.place for finish in finishes):
        last = len(finishes) + 100
        given["places"] = tuple(
            places_from([(not finish.winner, finish.place or last) for finish in finishes])
        )
    if any(finish.winner is not None for finish in finishes):
        given["winners"] = tuple(side for side, finish in by_side if finish.winner) or None
    return Entry(RESULT, given)


def _has_no_result(finishes: list[Finish]) -> bool:
    """Whether nobody won, and no score or place puts anybody ahead."""
    places = {finish.place for finish in finishes}
    is_unranked = places == {2} or (
        places == {None} and all(each.score is None for each in finishes)
    )
    return len(finishes) > 1 and is_unranked and not any(finish.winner for finish in finishes)


def _agrees(played: Replay, finishes: list[Finish]) -> bool:
    standings = played.result.standings
    has_winners = any(finish.winner for finish in finishes) or all(
        finish.score is None for finish in finishes
    )
    places = places_from([finish.place or 0 for finish in finishes])
    return all(
        (not has_winners or finish.winner == standing.winner)
        and (not finish.place or place == standing.place)
        for finish, standing, place in zip(finishes, standings, places, strict=True)
    )


def check_draft(book: Book, draft: Draft, roster: Roster, *, force: bool = False) -> Vetted:
    if draft.problems:
        return Vetted(draft, None, draft.problems)
    try:
        game = own_game(draft.definition) if draft.definition else game_with_key(book, draft.game)
    except Invalid as refusal:
        return refused(draft, refusal)
    return vet(draft, game, roster, force=force)
