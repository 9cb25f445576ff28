"""Changing the roster: renames, merges and guests."""

from companion.book import Book
from companion.core.names import clean_name, find, fold
from companion.core.phrases import counted
from companion.core.problems import Invalid
from companion.core.roster import Alias, Roster
from companion.core.words import quote, unquote


def find_player(roster: Roster, text: str) -> str:
    named = [(name, name) for name in roster.names]
    named += [(alias.old, roster.known_as(alias.old)) for alias in roster.aliases.values()]
    return find(unquote(text), named, "player", hint="List them with: companion players")


def _put_alias(book: Book, alias: Alias) -> None:
    book.aliases.put(alias, replacing=alias.old)


def rename(book: Book, old_text: str, new_text: str) -> str:
    new = clean_name(unquote(new_text))
    find_player(book.roster(), old_text)
    with book.locked():
        roster = book.roster()
        old = find_player(roster, old_text)
        is_own_name = roster.known_as(new) == old and not any(
            step.merge for step in roster.trail(new)
        )
        if roster.knows(new) and not is_own_name:
            holder = roster.known_as(new)
            fix = f"If they are one person: companion players merge {quote(old)} {quote(holder)}"
            if holder == old:
                fix = f"First part them again: companion players unmerge {quote(new)}"
            raise Invalid("player.taken", f"The name {new} belongs to {holder}.", fix=fix)
        _put_alias(book, Alias(old, new, merge=False))
        if fold(old) != fold(new) and roster.knows(new):
            # Back to a former name. Until this second write the two form a loop, which is still one person.
            _put_alias(book, Alias(new, new, merge=False))
    return (
        f"{old} is now {new}. To take it back: companion players rename {quote(new)} {quote(old)}"
    )


def merge(book: Book, from_text: str, into_text: str) -> str:
    find_player(book.roster(), from_text)
    with book.locked():
        roster = book.roster()
        source, into = find_player(roster, from_text), find_player(roster, into_text)
        if source == into:
            raise Invalid(
                "player.same", f"Those are both {into} already.", fix="Name two different players."
            )
        together = [
            summary
            for summary in book.sessions.summaries()
            if {source, into} <= set(map(roster.known_as, summary.players))
        ]
        if together:
            raise Invalid(
                "player.sat-together",
                f"{source} and {into} sat at one table in {counted(len(together), 'session')}, "
                f"such as {together[-1].id} on {together[-1].date}.",
                fix="They are two people, unless that session needs an edit.",
            )
        _put_alias(book, Alias(source, into, merge=True))
    return f"{source}'s sessions now count for {into}. To take it back: companion players unmerge {quote(source)}"


def unmerge(book: Book, text: str) -> str:
    merged = [(alias.old, alias) for alias in book.aliases.all() if alias.merge]
    alias = find(
        unquote(text), merged, "merge", hint="Merged names are listed by: companion players"
    )
    with book.locked():
        book.players.add(alias.old)
        book.aliases.remove(alias.old)
    return f"{alias.old} and {alias.new} are two players again."


def set_guest(book: Book, text: str, is_guest: bool) -> str:
    """A name that is not yet on the roster may be marked before its first game."""
    roster = book.roster()
    try:
        name, is_new = find_player(roster, text), False
    except Invalid as refusal:
        if not is_guest or refusal.problems[0].code != "player.unknown":
            raise
        name, is_new = clean_name(unquote(text)), True
    with book.locked():
        if is_new:
            book.players.add(name)
        if is_guest:
            book.guests.put(name)
        else:
            book.guests.remove(name, *roster.former_names(name))
    if not is_guest:
        return f"{name} is in the standings."
    who = f"New player {name}" if is_new else name
    return f"{who} is a guest: a seat, but no leaderboard row. To take it back, add --undo."
