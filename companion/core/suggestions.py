"""What may be typed next in an entry, from what its verb declares."""

from collections.abc import Sequence
from typing import Any

from companion.core.common_verbs import TIEBREAK, offered_verbs, verbs_of
from companion.core.game import Position, Verb
from companion.core.kinds import CardKind, Kind, RankKind
from companion.core.names import fold
from companion.core.notation import can_be_read, skips_to, split_verb, words_of
from companion.core.standings import places_at
from companion.core.table import Player
from companion.core.words import split_on


def is_possible(at: Position[Any], verb: Verb, kind: Kind, value: Any) -> bool:
    """False for a card that cannot come, a player who has left, or a play-off with no tie."""
    if verb is TIEBREAK:
        places = places_at(at)
        return places.count(places[value.side]) > 1
    if isinstance(value, Player):
        return value.side not in at.gone or not verb.is_play
    return not isinstance(kind, RankKind | CardKind) or at.game.can_come(at, verb, value)


def _words_for(at: Position[Any], verb: Verb, kind: Kind) -> list[str]:
    values = [value for value in kind.options(at.table) if is_possible(at, verb, kind, value)]
    return [
        at.table.typed(value) if isinstance(value, Player) else kind.write(value, at.table)
        for value in values
    ]


def _next_kinds(at: Position[Any], verb: Verb, words: Sequence[str]) -> tuple[list[Kind], bool]:
    """The kinds that the next word may have, and whether the entry could end here instead."""
    left = list(words)
    for index, field in enumerate(verb.values):
        following = verb.values[index + 1 : index + 2]
        if not left:
            skipped_to = [each.kind for each in following] if field.optional else []
            return [field.kind, *skipped_to], field.optional and not following
        if field.optional and following and skips_to(following[0], left[0], at.table):
            continue
        if field.paired_with and len(left) % 2:
            return [field.paired_with], False
        if field.many:
            return [field.kind], True
        del left[0]
    return [], True


def suggestions(at: Position[Any], words: Sequence[str], partial: str) -> list[str]:
    """The words that could follow `words` and that begin as `partial` does."""
    verb, rest = split_verb(words, verbs_of(at.game))
    fields = {field.name: field for field in verb.fields}
    name, *value = split_on(partial, "=")
    if value:
        field = fields.get(fold(name))
        found = (
            [f"{field.name}={word}" for word in _words_for(at, verb, field.kind)] if field else []
        )
    else:
        parts = [split_on(word, "=") for word in rest]
        given = {fold(name) for name, *value in parts if value}
        values = [
            piece for part in parts if not (part[1:] and fold(part[0]) in fields) for piece in part
        ]
        kinds, is_complete = _next_kinds(at, verb, values)
        found = [word for kind in kinds for word in _words_for(at, verb, kind)]
        found = [word for word in found if word.isdigit() or word not in values]
        found += [f"{name}=" for name in fields if is_complete and name not in given]
        found += [] if words else [each.name for each in offered_verbs(at.game)]
    typed = fold(partial).replace('"', "")
    return [word for word in dict.fromkeys(found) if fold(word).replace('"', "").startswith(typed)]


def with_due_verb(at: Position[Any], line: str) -> str:
    """Supplies the verb that is due, as in `3h 5m` for a trick, when the line can be read no other way."""
    words, marked = words_of(line)
    verbs, due = verbs_of(at.game), at.game.next_verb(at)
    is_needed = not can_be_read(words, verbs, at.table) and can_be_read(
        [due, *words], verbs, at.table
    )
    return f"{due} {line}" if is_needed and not marked else line
