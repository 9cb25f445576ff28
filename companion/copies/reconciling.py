"""Making one file of several versions: the longer where one extends the other, or else both."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from companion.book import Book
from companion.book.documents import (
    ALIAS,
    EVENT,
    GAME_ALIAS,
    GUEST,
    HOUSE,
    OWN_GAME,
    PLAYER,
    SESSION,
)
from companion.book.layout import Layout
from companion.book.records.event import Event
from companion.book.records.group import House
from companion.book.records.lineage import id_for_parted, relation
from companion.book.records.roster import Alias, Roster
from companion.book.records.session import SHOWN_ID_LENGTH, Session
from companion.book.storage import REPAIR
from companion.copies.contradictions import recounted
from companion.copies.versions import Dispute, Version, set_aside_version, settle, versions_in
from companion.core.game import OwnGameRecord
from companion.core.names import fold
from companion.core.phrases import counted, shortened
from companion.core.remedies import Message, run_command
from companion.scoring.event_tables import event_of
from companion.scoring.sheets.draft import result_in_words


class Weighing(NamedTuple):
    """How the versions of one kind of thing are weighed."""

    # The first, with all that the second holds; None where they have parted.
    joined: Callable[[Any, Any], Any] = lambda one, other: one if one == other else None
    # Of two that have parted, the higher stays in use.
    rank: Callable[[Any], tuple[Any, ...]] = lambda item: ()


def _joined_sessions(one: Session, other: Session) -> Session | None:
    holds_it = relation(one, other) in ("same", "extends") and one.guests == other.guests
    return one if holds_it else None


def _session_rank(session: Session) -> tuple[Any, ...]:
    last_change = session.changes[-1].when if session.changes else ""
    is_played_out = session.status == "finished", session.status != "abandoned"
    # The last keeps in step with the version of the game that stays in use.
    rules = repr(session.definition)
    return not session.binned, is_played_out, len(session.entries), last_change, rules


def _joined_events(one: Event, other: Event) -> Event | None:
    return one.absorbing(other) if one.extends(other) else None


def _joined_houses(one: House, other: House) -> House | None:
    """They have parted only where they give one rule two values."""
    rules, notes = {**one.rules, **other.rules}, tuple(dict.fromkeys((*one.notes, *other.notes)))
    return one._replace(rules=rules, notes=notes) if one.rules.items() <= rules.items() else None


def _joined_games(one: OwnGameRecord, other: OwnGameRecord) -> OwnGameRecord | None:
    return one if one._replace(imported=other.imported) == other else None


def _joined_names(one: str, other: str) -> str | None:
    return one if fold(one) == fold(other) else None


_WEIGHINGS = {
    SESSION.folder: Weighing(_joined_sessions, _session_rank),
    EVENT.folder: Weighing(_joined_events, lambda event: (len(event.rounds), len(event.players))),
    HOUSE.folder: Weighing(_joined_houses, lambda house: (len(house.rules), len(house.notes))),
    OWN_GAME.folder: Weighing(_joined_games, lambda record: (record.imported is None,)),
    PLAYER.folder: Weighing(_joined_names),
    GUEST.folder: Weighing(_joined_names),
    # A rename comes before a merge, which would make two people one.
    ALIAS.folder: Weighing(rank=lambda alias: (not alias.nickname, not alias.merge)),
}
_BOOKKEEPING = ("plan", "began", "imported", "former", "requests")  # fields that nobody chose
_NOUNS = {HOUSE.folder: "house page of", ALIAS.folder: "name", GAME_ALIAS.folder: "merge of"}


def by_preference(
    layout: Layout[Any], items: Iterable[Any], later: Container[Any] = ()
) -> list[Any]:
    """Versions with the best first, in the same order on every computer.

    `later` holds those that are known to have been changed last, which only a zip can tell.
    """
    rank = _WEIGHINGS.get(layout.folder, Weighing()).rank
    return sorted(
        items,
        key=lambda item: (rank(item)[:1], item in later, rank(item), repr(item)),
        reverse=True,
    )


def holds_all_of(layout: Layout[Any], one: Any, other: Any) -> bool:
    return bool(_WEIGHINGS.get(layout.folder, Weighing()).joined(one, other) == one)


def _weighed(
    layout: Layout[Any], items: Sequence[Any], later: Container[Any]
) -> tuple[Any, list[Any]]:
    """What is to stay in use, and the versions that have parted from it."""
    joined = _WEIGHINGS.get(layout.folder, Weighing()).joined
    kept, *others = by_preference(layout, items, later)
    parted: list[Any] = []
    for item in others:
        if both := joined(kept, item) or joined(item, kept):
            kept = both
        elif not any(holds_all_of(layout, each, item) for each in parted):
            parted.append(item)
    return kept, parted


def _as_it_stands(session: Session, other: Session) -> str:
    """A version in a few words, with the first entry in which it differs from the other."""
    state = "deleted" if session.binned else session.status
    facts = f"{state}, {counted(len(session.entries), 'entry', 'entries')}"
    for index, record in enumerate(session.standing):
        if [record.line] != [each.line for each in other.standing[index : index + 1]]:
            return f"{facts}, #{index + 1} is {shortened(record.line, 60)}"
    if session.result != other.result:
        return f"{facts}, {shortened(result_in_words(session.result.by_place), 60)}"
    return facts


def _bin_parted(book: Book, kept: Session, other: Session) -> Message:
    whole = recounted(other, book.roster()) or other
    parted = whole._replace(id=id_for_parted(other), binned=True, imported=None, source="")
    if not book.sessions.holds(parted.id):
        book.sessions.save(parted)
    remedies = [
        run_command("See the other", "show", parted.short_id),
        run_command("To choose it instead", "delete", kept.short_id),
        run_command("and then", "restore", parted.short_id),
    ]
    if event_of(book, kept.id):
        remedies.append(REPAIR._replace(why="and, for its event to count it"))
    return Message(
        f"Session {kept.short_id} of {kept.date} went two ways. "
        f"Kept one version ({_as_it_stands(kept, other)}). "
        f"The other ({_as_it_stands(other, kept)}) is in the bin as {parted.short_id}.",
        remedies[:2] if other.binned else remedies,
        is_doubt=True,
    )


def _join_renames(book: Book, kept: Alias, other: Alias) -> Message | None:
    """Where one player was given two new names, both lead to that player."""
    aliases = [each for each in book.aliases.all() if fold(each.old) != fold(kept.old)]
    roster = Roster(aliases=[each for each in aliases if not each.merge])
    latest, name = roster.known_as(other.new), Roster(aliases=[*aliases, kept]).known_as(kept.old)
    taken = {fold(roster.known_as(each)) for each in (kept.old, kept.new, *book.players.all())}
    taken |= {fold(each.old) for each in aliases if each.merge}
    if kept.merge or other.merge or other.nickname or fold(latest) in taken:
        return None
    book.aliases.put(Alias(latest, kept.new, merge=False), replacing=latest)
    return Message(
        f"{kept.old} was renamed to both {name} and {latest}. They are one player, {name}.",
        [run_command("To go by the other name", "players rename", name, latest)],
        is_doubt=True,
    )


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{name}={each}" for name, each in value.items()]
    if isinstance(value, list | tuple):
        is_plain = all(isinstance(each, str) for each in value)
        return shortened(", ".join(value), 60) or "none" if is_plain else str(len(value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else shortened(" ".join(str(value).split()), 60)


def _differences(kept: Any, other: Any) -> Iterator[str]:
    """What the other version says, where the one that was kept says something else."""
    for name, value in other.items():
        if name == "definition":
            yield from _differences(kept[name], value)
        elif value != kept[name] and name not in _BOOKKEEPING:
            yield f"{name.replace('_', ' ')}: {_in_words(value)}"


def title_of(layout: Layout[Any], item: Any) -> str:
    if layout is SESSION:
        return f"Session {item.short_id}"
    return f"The {_NOUNS.get(layout.folder, layout.table)} {layout.key(item)}"


def _contrast(layout: Layout[Any], one: Any, other: Any) -> str:
    """What one version says where the other says something else, in brackets."""
    if layout.table == ALIAS.table:
        return f" (it leads to {one.new})"
    differences = "; ".join(_differences(layout.encode(other), layout.encode(one)))
    return f" ({differences})" if differences else ""


def _set_aside_parted(book: Book, layout: Layout[Any], kept: Any, other: Any, at: Path) -> Message:
    text = (
        f"{title_of(layout, kept)} has two versions. One is now in use{_contrast(layout, kept, other)}, "
        f"and the other is set aside{_contrast(layout, other, kept)}."
    )
    remedies = [run_command("To choose the other", "check", "--prefer", at.as_posix())]
    spare = (
        [each for each in other.sessions if each not in kept.sessions] if layout is EVENT else []
    )
    if spare:
        text += " The sessions of its rounds stay in the book."
        remedies += [
            run_command("If this table was not played", "delete", each[:SHOWN_ID_LENGTH])
            for each in spare
        ]
    return Message(text, remedies, is_doubt=True)


def _keep_parted(book: Book, layout: Layout[Any], kept: Any, other: Any, at: Path) -> Message:
    if layout is SESSION:
        return _bin_parted(book, kept, other)
    if layout is ALIAS and (one_player := _join_renames(book, kept, other)):
        return one_player
    return _set_aside_parted(book, layout, kept, other, at)


def _how_it_was_settled(dispute: Dispute[Any], kept: Any, versions: list[Version[Any]]) -> Message:
    title, items = title_of(dispute.layout, kept), [version.item for version in versions]
    if None in items:
        how = "Kept what could be read, and set the rest aside"
    elif len(items) == 1:
        how = "Only a conflicted copy was left, and it is now in use"
    elif all(item == kept for item in items):
        how = "The versions were the same, and are now one"
    elif dispute.layout is HOUSE:
        text = f"{title} now has every rule and note that either copy had."
        review = run_command("If one of them had been taken out, look", "house", kept.game)
        return Message(text, [review], is_doubt=True)
    else:
        how = "The version in use now holds what both did"
        how += ", and is in the bin" if dispute.layout is SESSION and kept.binned else ""
    return Message(f"{title}: {how}.")


def reconcile(
    book: Book,
    dispute: Dispute[Any],
    chosen: Version[Any] | None = None,
    later: Container[Any] = (),
) -> list[Message]:
    """Settles one dispute. Every version is made safe before any file goes, so it can be run again."""
    layout = dispute.layout
    versions = [each for path in dispute.files for each in versions_in(layout, path)]
    items = [version.item for version in versions if version.item is not None]
    if chosen:
        kept, parted = chosen.item, [item for item in items if item != chosen.item]
        versions.append(chosen)
    elif items:
        kept, parted = _weighed(layout, items, later)
    else:
        return []
    if isinstance(kept, Event):  # so that the other version's tables lead on to this one's
        kept = reduce(Event.absorbing, items, kept)
    messages = []
    for version in versions:
        if version.item != kept:
            at = set_aside_version(book, dispute, version)
            if version.item in parted:
                parted.remove(version.item)
                messages.append(_keep_parted(book, layout, kept, version.item, at))
    if isinstance(kept, Session) and kept.is_live:
        book.sessions.mark_live(kept.id)
    settle(dispute, kept, versions)
    return messages if messages or chosen else [_how_it_was_settled(dispute, kept, versions)]
