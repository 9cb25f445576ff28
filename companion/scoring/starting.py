"""Beginning a session: `start` and a rematch."""

import datetime
import os
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from companion.book import Book
from companion.book.local import this_computer
from companion.book.records.roster import Roster
from companion.book.records.session import ID_LENGTH, Session, id_for, id_from
from companion.core.game import Game
from companion.core.phrases import listing
from companion.core.problems import BookError, Invalid, Refusal
from companion.core.remedies import Message, Remedy, log_entry, run_command
from companion.core.replay import replay
from companion.core.seating import rules_that_apply, seat, written_rules
from companion.core.table import Sides, Table, check_names, read_players, write_side
from companion.scoring import clock, doubts
from companion.scoring.comments import clean_note
from companion.scoring.enrolling import enrol, lookalikes, regulars
from companion.scoring.event_tables import event_of, refuse_rematch
from companion.scoring.replaying import with_replay
from companion.scoring.requests import Outcome, Request, changing, save, unchanged
from companion.scoring.scorecard import Scorecard, open_card


class SessionDetails(NamedTuple):
    """What `start` and `record` take beside the game and its players."""

    rules: Mapping[str, str] = {}
    date: datetime.date | None = None
    note: str = ""
    friendly: bool = False


class NewGame(NamedTuple):
    """A game to start, as far as it has been described. A front end asks for the rest."""

    game: Game[Any] | None = None
    players: Sequence[str] = ()
    details: SessionDetails = SessionDetails()


class Unrepeatable(Refusal):
    """The same players and rules no longer make a game, so they are offered to be changed."""

    def __init__(
        self, cause: Refusal, game: Game[Any], players: list[str], details: SessionDetails
    ) -> None:
        super().__init__(*cause.problems)
        self.game, self.players, self.details = game, players, details


def seat_known(game: Game[Any], sides: Sides, rules: Mapping[str, str], roster: Roster) -> Table:
    """Seats players under the roster's spelling. A former name is the same person."""
    check_names(tuple(tuple(map(roster.known_as, side)) for side in sides))
    return seat(
        game, tuple(tuple(map(roster.spelt, side)) for side in sides), rules, roster.known_as
    )


def set_table(book: Book, game: Game[Any], sides: Sides, details: SessionDetails) -> Table:
    usual = rules_that_apply(game, book.house(game.key).rules)
    return seat_known(game, sides, {**usual, **details.rules}, book.roster())


def blank_session(game: Game[Any], table: Table, details: SessionDetails) -> Session:
    return Session(
        id=id_from(os.urandom(ID_LENGTH)),
        game=game.key,
        date=details.date or clock.today(),
        began=clock.now(),
        sides=tuple(tuple(player.written for player in side) for side in table.sides),
        rules=written_rules(game, table),
        definition=game.definition,
        note=clean_note(details.note),
        friendly=details.friendly,
    )


def unplayed(book: Book, game: Game[Any], sides: Sides, details: SessionDetails) -> Scorecard:
    """A session that is checked and ready, but not saved."""
    table = set_table(book, game, sides, details)
    played = replay(game, table, []).accepted()
    return Scorecard(with_replay(blank_session(game, table, details), played), played)


def _save_new(request: Request, card: Scorecard) -> Outcome:
    """Saves a new session, under the lock. A phone's game never becomes this computer's current one."""
    book = request.book
    messages = enrol(
        book, regulars(card.session), book.roster(), were_asked=request.on_doubt != "warn"
    )
    is_ours = request.device == this_computer()
    takes_over = is_ours and (card.session.is_live or not book.sessions.current_if_live())
    session = book.sessions.save(card.session)
    if takes_over:
        book.sessions.make_current(session.id)
    if session.date > clock.today():
        edit = run_command("To correct it", "edit", session.short_id)
        messages.append(Message(f"Is {session.date} right? It is in the future.", [edit], True))
    return Outcome(card._replace(session=session), messages, card.replay.problems)


def save_new(book: Book, card: Scorecard) -> Outcome:
    with book.locked():
        return _save_new(Request(book), card)


def _rematch_begun(request: Request, session: Session) -> Session | None:
    """Everyone reaches for the rematch at once, and they all mean the same one."""
    latest = request.book.sessions.latest_at_table(session)
    is_tonights = latest.is_live or latest.date == clock.today()
    return latest if latest.id != session.id and is_tonights else None


def _join(request: Request, session: Session) -> Outcome:
    if request.device == this_computer():
        request.book.sessions.make_current(session.id)
    return unchanged(request, session, "That game has already been started.")


def is_unscored(book: Book, session: Session) -> bool:
    """Whether its players can still be changed, or another game take its place."""
    return session.is_live and not session.entries and event_of(book, session.id) is None


@changing
def _bin_if_unscored(request: Request, session: Session) -> Outcome:
    if not is_unscored(request.book, session):
        return unchanged(request, session, "It has been scored.")
    binned = open_card(request.book, session._replace(binned=True))
    return save(request, Outcome(binned, []), "delete")


def _give_way(request: Request, session: Session, previous: Session | None) -> None:
    """Bins the games that most of these players started and never scored.

    Two tables that share fewer may both be playing, as some games have no entry until the end.
    A script may be setting up several tables to score later, so its games are left alone.
    """
    book, roster = request.book, request.book.roster()
    seated = set(map(roster.known_as, session.result.players))
    for other in book.sessions.live():
        players = set(map(roster.known_as, other.result.players))
        is_theirs = len(players & seated) * 2 > min(len(players), len(seated))
        is_replaced = previous is not None and other.id == previous.id
        is_in_the_way = is_theirs and request.on_doubt != "warn" and other.id != session.id
        if is_replaced or is_in_the_way:
            _bin_if_unscored(Request(book, other.id, device=request.device))


def start(
    request: Request, game: Game[Any], players: Sequence[str], details: SessionDetails
) -> Outcome:
    """`players` are words such as `Ann+Cy`.

    If the request names a session, this one follows it at its table. That is also how the players
    of an unscored session are changed.
    """
    book = request.book
    try:
        card = unplayed(book, game, read_players(players), details)
    except Invalid as refusal:
        is_crowd = refusal.problems[0].code == "limit.players"
        more_tables = [run_command("Split into tables", "seat", game.key, *players)]
        raise refusal.adding(*(more_tables if is_crowd else ())) from None
    with book.locked():
        if request.session_id is None:
            previous, session_id = None, id_for(request.id)
            begun = book.sessions.load(session_id)
        else:
            previous = book.sessions.find(request.session_id)
            refuse_rematch(book, previous.id)
            session_id, begun = (
                book.sessions.rematch_id(previous),
                _rematch_begun(request, previous),
            )
        if begun:
            return _join(request, begun)
        table_number = previous.table_number if previous else card.session.table_number
        session = card.session._replace(id=session_id, table_number=table_number)
        roster = book.roster()
        # Where nobody can be asked about a slip in a name, enrolling it mentions the slip.
        slips = lookalikes(regulars(session), roster) if request.on_doubt == "ask" else []
        warnings = request.weigh([*slips, *doubts.about_numbers_as_names(session, roster)])
        outcome = _save_new(request, card._replace(session=session))
    _give_way(request, session, previous)
    warnings += doubts.about_other_tables(request, session)
    messages = [*outcome.messages, *game.advice(card.at.table)]
    return Outcome(outcome.card, messages, [*outcome.problems, *warnings])


def with_name(players: Sequence[str], remedy: Remedy) -> list[str]:
    """The players, with a known name in the place of one that was typed."""
    return [
        write_side(remedy.values[0] if name == remedy.name else name for name in side)
        for side in read_players(players)
    ]


def same_again(card: Scorecard) -> tuple[list[str], SessionDetails]:
    """The players who stayed, and the rules that they played by.

    Once a game with a dealer has been played, the deal moves on by one seat.
    """
    sides = [card.at.table.sides[side] for side in card.at.staying]
    has_dealer = any(card.game.turn(step.before) is not None for step in card.replay.steps[:1])
    if has_dealer and card.game.seat_order == Game.seat_order:
        first, *others = sides
        sides = [*others, (*first[1:], first[0])]
    players = [write_side(player.name for player in side) for side in sides]
    return players, SessionDetails(card.session.rules, friendly=card.session.friendly)


def rematch(request: Request) -> Outcome:
    session = request.book.sessions.find(request.session_id)
    refuse_rematch(request.book, session.id)
    if begun := _rematch_begun(request, session):
        return _join(request, begun)
    if session.is_live:
        ways = [log_entry("Count it as it stands", "end"), run_command("Drop it", "abandon")]
        raise Invalid("again.live", "This session is not over.", remedies=ways)
    card = open_card(request.book, session)
    of_it = Request(request.book, session.id, request.id, request.device, on_doubt="warn")
    players, details = same_again(card)
    try:
        outcome = start(of_it, card.game, players, details)
    except BookError:
        raise
    except Refusal as refusal:
        raise Unrepeatable(refusal, card.game, players, details) from None
    seats = outcome.card.at.table.seats
    if seats[0].name != card.at.table.sides[card.at.staying[0]][0].name:
        moved = Message(f"The deal moves on, so the order is now {listing(seats)}.", is_doubt=True)
        return outcome._replace(messages=[*outcome.messages, moved])
    return outcome


def last_table(book: Book, game: Game[Any]) -> Sides:
    """The players of the latest session in seat order, if they could play this game."""
    summaries, roster = book.sessions.summaries(), book.roster()
    if not summaries:
        return ()
    latest = max(summaries, key=lambda summary: summary.began)
    sides = tuple(tuple(map(roster.known_as, side.players)) for side in latest.result.standings)
    if game.key == latest.game:
        return sides
    seats = tuple((name,) for row in zip_longest(*sides) for name in row if name)
    return seats if len(seats) in game.seatable() else ()
