"""Changes that the rules allow, but that the table may not mean."""

from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from companion.book import Book
from companion.book.records.history import CORRECTIONS, Change
from companion.book.records.roster import Roster
from companion.book.records.session import Session
from companion.book.storage import REPAIR
from companion.core.common_verbs import END, TIEBREAK
from companion.core.game import Position
from companion.core.notation.entries import Typed
from companion.core.phrases import listing
from companion.core.problems import Problem, error, warning
from companion.core.remedies import run_command
from companion.core.standings import places_at
from companion.scoring import clock
from companion.scoring.enrolling import lookalikes, newcomers
from companion.scoring.pad import rows_of
from companion.scoring.replaying import names_for, replay_session
from companion.scoring.requests import Request
from companion.scoring.scorecard import Scorecard, news_of, open_card

SAME_ROUND_SECONDS = 60
SAME_UNDO_SECONDS = 10
_MOST_COMPARED = 5  # entries, each at the cost of a replay


def _made_elsewhere(request: Request, session: Session, seconds: int) -> list[Change]:
    """Other devices' changes that the sender had not seen, or that came just before its own."""
    unseen = len(session.changes_after(request.seen))
    found = []
    for back, change in enumerate(reversed(session.changes)):
        is_fresh = clock.seconds_since(change.when) - request.age < seconds
        if back >= unseen and (change.device == request.device or not is_fresh):
            break
        if change.device != request.device:
            found.append(change)
    return found


def _news(request: Request, session: Session, changes: list[Change]) -> str:
    return " ".join(news_of(open_card(request.book, session), changes))


def _effect(at: Position[Any]) -> tuple[object, ...]:
    return at.scores, at.state, at.over, at.places, at.gone, at.tiebreaks


def _means_the_same(request: Request, session: Session, number: int, typed: Typed) -> bool:
    """Whether `typed`, in the place of that entry, would have done just what it did."""
    earlier, known_as = session.entries[: number - 1], names_for(request.book, session)
    theirs, ours = (
        replay_session(session, [*earlier, entry], known_as, trusted=number)
        for entry in (session.entries[number - 1], typed)
    )
    if ours.stopped or theirs.stopped:
        return False
    first, second = (sorted(each.entries[-1].split()) for each in (theirs, ours))
    is_same_verb = theirs.steps[-1].entry.verb.name == ours.steps[-1].entry.verb.name
    return first == second or (is_same_verb and _effect(theirs.position) == _effect(ours.position))


def about_a_repeat(request: Request, session: Session, typed: Typed) -> list[Problem]:
    """Two people often enter one round, each on their own device."""
    changes = _made_elsewhere(request, session, SAME_ROUND_SECONDS)
    logged = [
        (change, number)
        for change in changes
        if change.kind == "log" and (number := session.number_of(change.subject))
    ]
    for change, number in logged[:_MOST_COMPARED]:
        if _means_the_same(request, session, number, typed):
            news = _news(request, session, [change])
            message = f"Another device has just logged the same: {news}"
            return [error("entry.repeat", message, fix="If that was this round, it is saved.")]
    return about_what_was_missed(request, session)


def _game_before(book: Book, session: Session) -> Session | None:
    """These players' last finished session of this game."""
    players = set(session.result.players)
    finished = (each for each in reversed(book.sessions.summaries()) if each.status == "finished")
    same = (each for each in finished if (each.game, set(each.players)) == (session.game, players))
    return next((book.sessions.load_if_whole(each.id) for each in same), None)


def about_the_game_before(
    request: Request, session: Session, typed: Typed, after: Scorecard
) -> list[Problem]:
    """Both may enter a game's last round, and the slower one's device has by then gone on to the rematch."""
    is_just_begun = not session.changes and clock.seconds_since(session.began) < SAME_ROUND_SECONDS
    before = _game_before(request.book, session) if is_just_begun else None
    if before is None:
        return []
    latest = _made_elsewhere(replace(request, seen=None), before, SAME_ROUND_SECONDS)[:1]
    if not latest or not (
        after.at.over or _means_the_same(request, before, len(before.entries), typed)
    ):
        return []
    message = f"Another device has just finished the game before: {_news(request, before, latest)}"
    return [error("entry.repeat", message, fix="If this was for that game, it is saved.")]


def about_what_was_missed(request: Request, session: Session) -> list[Problem]:
    """Entries that other devices had put in or taken back, unseen on the sender's screen."""
    unseen = session.changes_after(request.seen)
    new_entries = {change.subject for change in unseen if change.kind == "log"}

    def moved_the_game(change: Change) -> bool:
        if session.number_of(change.subject):
            return change.kind == "log"
        return change.kind == "undo" and change.subject not in new_entries

    missed = [each for each in unseen if each.device != request.device and moved_the_game(each)]
    if not missed:
        return []
    news = _news(request, session, missed[-_MOST_COMPARED:])
    return [warning("entry.overtaken", f"Someone else got there first: {news}")]


def about_another_copy(book: Book, session: Session) -> list[Problem]:
    """Scoring on from a stale version would name a winner without the other computer's entries."""
    return [
        error(
            "session.conflicted",
            f"Another computer has a different version of this game, in {path.name}, "
            "so these scores may be out of date.",
            remedies=[REPAIR._replace(why="To bring the two together")],
        )
        for path in book.sessions.other_versions(session)[:1]
    ]


def about_an_empty_end(card: Scorecard) -> list[Problem]:
    is_empty = not card.at.rounds and card.replay.steps[-1].entry.verb is END
    if not (is_empty and card.game.winnable):
        return []
    return [
        warning(
            "end.nothing-scored",
            "Nothing has been scored, and ending still counts the session.",
            remedies=[run_command("Keep it out of the standings", "abandon")],
        )
    ]


def about_a_total_not_made(card: Scorecard) -> list[Problem]:
    """A single pad counts as it stands, which is no result while a box is short of its total."""
    step = card.replay.steps[-1]
    grid = card.game.grid(step.before) if step.entry.verb is END else None
    boxes = grid.boxes if grid and grid.round is None else ()
    return [
        error(
            "end.half-pad",
            f"{box.label} must make {card.game.written(box.total)}, and is still blank for {blank}.",
            fix=f"Fill it in first. {box.question}",
        )
        for box in boxes
        if box.total and (blank := listing(map(card.at.name, box.open_sides)))
    ]


def about_an_early_end(card: Scorecard) -> list[Problem]:
    """Before ending a game that has an end of its own. An empty or half-logged one has its own doubt."""
    game, at = card.game, card.at
    if not (card.session.is_live and at.rounds) or game.still_due(at):
        return []
    if not (game.is_short_of_its_end(at) or game.round_count(at.table)):
        return []
    message = f"{game.title} is not over yet, and ending counts it as it stands."
    drop = run_command("Keep it out of the standings", "abandon")
    return [warning("end.early", message, remedies=[drop])]


def about_totals_too_soon(card: Scorecard) -> list[Problem]:
    """`score` is easily taken for this round's score."""
    step = card.replay.steps[-1]
    if step.entry.verb.name != "score" or not card.game.is_short_of_its_end(card.at):
        return []
    return [
        warning(
            "score.too-soon",
            f"These are final totals, and {card.game.title} would not yet be over on them.",
            fix=f"One round goes in {listing(box.name for box in card.game.boxes)}.",
            remedies=[run_command("If you are playing on", "undo")],
        )
    ]


def about_a_latecomer(request: Request, before: Session, after: Session) -> list[Problem]:
    """A newcomer's name that may be a slip. Where nobody can be asked, enrolling mentions a lookalike."""
    if len(after.result.players) == len(before.result.players):
        return []
    roster = request.book.roster()
    slips = lookalikes(after.result.players, roster) if request.on_doubt == "ask" else []
    return [
        *(slip._replace(fix="If so, use that name.", remedies=()) for slip in slips),
        *(number._replace(level="error") for number in about_numbers_as_names(after, roster)),
    ]


def _sharing_a_row(card: Scorecard) -> dict[tuple[str, str], bool]:
    """For each entry and the next, by their ids."""
    rows = {number: row.entries for row in rows_of(card.replay) for number in row.entries}
    ids = [record.id for record in card.session.standing]
    return {
        pair: number + 1 in rows.get(number, ())
        for number, pair in enumerate(pairwise(ids), start=1)
    }


def about_shifted_rounds(before: Scorecard, after: Scorecard) -> list[Problem]:
    """Without round 1's bids, round 2's would be scored against round 1's tricks."""
    old, new = _sharing_a_row(before), _sharing_a_row(after)
    parted = [pair for pair, shares in new.items() if old.get(pair) and not shares]
    if not (parted and after.game.boxes):
        return []
    first = after.session.number_of(parted[0][0])
    return [
        warning(
            "fix.shifted",
            f"With that gone, entries from #{first} on fall into other rounds.",
            fix="To change a number, fix its entry instead.",
        )
    ]


def _play_offs(card: Scorecard) -> list[set[int]]:
    """The sides that each play-off was between."""
    return [
        {side for side, place in enumerate(places) if place == places[step.entry["player"].side]}
        for step in card.replay.steps
        if step.entry.verb is TIEBREAK and (places := places_at(step.before))
    ]


def about_another_tie(before: Scorecard, after: Scorecard) -> list[Problem]:
    """A play-off names only its winner, so a fix can turn it against somebody who was not in it."""
    return [
        warning(
            "fix.other-tie",
            f"With that, the play-off also counts against {listing(map(after.at.name, new - old))}.",
            fix="If they were not in it, take it out.",
        )
        for old, new in zip(_play_offs(before), _play_offs(after), strict=False)
        if new - old and new & old
    ]


def about_a_row_number(card: Scorecard, number: int) -> list[Problem]:
    """`fix 3` names the third entry, which may not be in the pad's row 3."""
    rows = [row for row in rows_of(card.replay) if row.label == str(number)]
    if not rows or number in rows[0].entries or not 1 <= number <= len(card.replay.steps):
        return []
    theirs = listing(f"#{each}" for each in rows[0].entries)
    message = f"Row {number} is {theirs}. #{number} is: {card.replay.steps[number - 1].told}"
    return [warning("fix.row", message)]


def about_a_second_undo(request: Request, session: Session) -> list[Problem]:
    """When a slip is noticed, everyone reaches for Undo."""
    changes = _made_elsewhere(request, session, SAME_UNDO_SECONDS)
    return [
        warning(
            "undo.repeat",
            f"Another device has just used undo. {_news(request, session, [change])}",
            remedies=[run_command("If one was enough, put this one back", "redo")],
        )
        for change in changes[:1]
        if change.kind == "undo"
    ]


def about_anothers_fix(request: Request, session: Session) -> list[Problem]:
    """Undo straight after a correction may be meant for that, as it is on the device that made it."""
    return [
        warning(
            "undo.after-fix",
            f"Another device has just made a correction. {_news(request, session, [change])} "
            "Undo leaves that, and takes back the last entry.",
            remedies=[run_command("To take the correction back", "revert")],
        )
        for change in session.changes[-1:]
        if change.kind in CORRECTIONS and change.device != request.device
    ]


def about_a_second_fix(request: Request, session: Session, ids: Container[str]) -> list[Problem]:
    return [
        warning(
            "fix.overtaken", f"Someone else got there first: {_news(request, session, [change])}"
        )
        for change in session.changes_after(request.seen)
        if change.device != request.device and any(edit.what in ids for edit in change.edits)
    ][-1:]


def about_numbers_as_names(session: Session, roster: Roster) -> list[Problem]:
    return [
        warning(
            "player.number", f"{name} looks like a score, and not a name.", fix="Check the names."
        )
        for name in newcomers(session, roster)
        if name.isdecimal()
    ]


def about_other_tables(request: Request, *sessions: Session) -> Iterator[Problem]:
    roster = request.book.roster()
    seated = {roster.known_as(name) for session in sessions for name in session.result.players}
    for other in request.book.sessions.live():
        busy = [name for name in map(roster.known_as, other.result.players) if name in seated]
        if busy and other.date == sessions[0].date and other.id != sessions[0].id:
            title = open_card(request.book, other).game.title
            yield warning(
                "player.busy",
                f"{listing(busy)} {'is' if len(busy) == 1 else 'are'} still in a live game of {title}.",
                remedies=[run_command("If that game is over", "end", "--id", other.short_id)],
            )
