"""Beginning a session: `start` and a rematch."""

import datetime
import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.book import Book
from companion.core import limits
from companion.core.game import Game
from companion.core.names import near_matches, printable, tidy
from companion.core.phrases import listing
from companion.core.replay import replay
from companion.core.roster import Roster
from companion.core.seating import seat, written_rules
from companion.core.session import ID_LENGTH, Session, id_from
from companion.core.table import Sides, Table, check_names
from companion.core.words import quote
from companion.scorekeeper import clock
from companion.scorekeeper.scorecard import Outcome, Scorecard, with_replay


class Occasion(NamedTuple):
    """What `start` and `record` take beside the game and its players."""

    rules: Mapping[str, str] = {}
    date: datetime.date | None = None
    note: str = ""
    friendly: bool = False


def clean_note(text: str) -> str:
    limits.NOTE.enforce(len(text))
    return printable(tidy(text))


def seat_known(game: Game[Any], sides: Sides, rules: Mapping[str, str], roster: Roster) -> Table:
    """Seats players under the roster's spelling. A former name is the same person."""
    check_names(tuple(tuple(map(roster.known_as, side)) for side in sides))
    return seat(
        game, tuple(tuple(map(roster.spelt, side)) for side in sides), rules, roster.known_as
    )


def blank_session(game: Game[Any], table: Table, occasion: Occasion) -> Session:
    return Session(
        id=id_from(os.urandom(ID_LENGTH)),
        game=game.key,
        date=occasion.date or clock.today(),
        began=clock.now(),
        sides=tuple(tuple(player.written for player in side) for side in table.sides),
        rules=written_rules(game, table),
        definition=game.definition,
        note=clean_note(occasion.note),
        friendly=occasion.friendly,
    )


def newcomers(session: Session, roster: Roster) -> list[str]:
    return [
        name
        for name in session.result.players
        if not roster.knows(name) and name not in session.guests
    ]


def enrol(book: Book, session: Session, roster: Roster) -> list[str]:
    """Adds new players to the roster and says so, naming any that they may be a slip for."""
    names = newcomers(session, roster)
    told = [f"New player{'s' * (len(names) > 1)}: {listing(names)}."] if names else []
    seated = {roster.known_as(name) for name in session.result.players}
    for name in names:
        book.players.add(name)
        if near := near_matches(name, (known for known in roster.names if known not in seated)):
            merge = f"companion players merge {quote(name)} {quote(near[0])}"
            told.append(f"Is {name} the same as {listing(near, 'or')}? If so: {merge}")
    return told


def set_table(book: Book, game: Game[Any], sides: Sides, occasion: Occasion) -> Table:
    return seat_known(game, sides, {**book.house(game.key).rules, **occasion.rules}, book.roster())


def save_new(book: Book, card: Scorecard) -> Outcome:
    with book.locked():
        told = enrol(book, card.session, book.roster())
        takes_over = card.session.is_live or not book.sessions.current_if_live()
        session = book.sessions.save(card.session)
        if takes_over:
            book.sessions.make_current(session.id)
    if session.date > clock.today():
        told.append(
            f"Is {session.date} right? It is in the future. To correct it: companion edit {session.short_id}"
        )
    return Outcome(card._replace(session=session), told, card.replay.problems)


def start(book: Book, game: Game[Any], sides: Sides, occasion: Occasion) -> Outcome:
    table = set_table(book, game, sides, occasion)
    played = replay(game, table, []).accepted()
    return save_new(
        book, Scorecard(with_replay(blank_session(game, table, occasion), played), played)
    )


def rematch(book: Book, card: Scorecard) -> Outcome:
    sides = tuple(
        tuple(player.name for player in card.at.table.sides[side]) for side in card.at.staying
    )
    return start(
        book, card.game, sides, Occasion(card.session.rules, friendly=card.session.friendly)
    )
