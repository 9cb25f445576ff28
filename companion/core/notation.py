"""Reading and writing entries, by what each verb declares."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from companion.core import limits
from companion.core.game import Entry, Field, Verb
from companion.core.kinds import Amount
from companion.core.names import fold
from companion.core.phrases import shortened
from companion.core.problems import Invalid, Refusal
from companion.core.table import Player, Table
from companion.core.words import is_quoted, rejoined, split_on, split_words

FORCE_MARK = "!"

# A line of text, or words that a shell has already split.
Typed = str | Sequence[str]


def words_of(typed: Typed) -> tuple[list[str], bool]:
    """The words of an entry, and whether it bears the mark of `--force`."""
    limits.ENTRY.enforce(len(typed if isinstance(typed, str) else " ".join(typed)))
    words = split_words(typed) if isinstance(typed, str) else [word.strip() for word in typed]
    marked = bool(words) and words[0].startswith(FORCE_MARK)
    if marked:
        words[0] = words[0].removeprefix(FORCE_MARK)
    return rejoined(word for word in words if word), marked


def split_verb(words: Sequence[str], verbs: Mapping[str, Verb]) -> tuple[Verb, Sequence[str]]:
    if words and fold(words[0]) in verbs:
        return verbs[fold(words[0])], words[1:]
    return next(iter(verbs.values())), words


def read_entry(words: Sequence[str], verbs: Mapping[str, Verb], table: Table) -> Entry:
    if not words:
        usual = next(iter(verbs.values()))
        raise Invalid("entry.empty", "The entry is empty.", fix=f"Type: {usage(usual)}")
    try:
        return _read(words, verbs, table)
    except Invalid as refusal:
        from companion.core.slips import with_likely_slip

        verb, is_entry = split_verb(words, verbs)[0], partial(can_be_read, verbs=verbs, table=table)
        raise Refusal(with_likely_slip(refusal.problems[0], words, verb, verbs, is_entry)) from None


def can_be_read(words: Sequence[str], verbs: Mapping[str, Verb], table: Table) -> bool:
    try:
        _read(words, verbs, table)
    except Invalid:
        return False
    return True


def _read(words: Sequence[str], verbs: Mapping[str, Verb], table: Table) -> Entry:
    verb, rest = split_verb(words, verbs)
    positional, given = _read_fields(verb, _with_names_whole(rest, table), table)
    return Entry(verb, {**_read_values(verb, positional, table), **given})


def _with_names_whole(words: Sequence[str], table: Table) -> list[str]:
    """`mary jo 7` needs no quotes when Mary Jo is at the table and Jo is not."""
    joined: list[str] = []
    for word in words:
        name = word.partition("=")[0]
        is_plain = joined and name[:1].isalpha() and "=" not in joined[-1]
        if is_plain and table.is_seated(f"{joined[-1]} {name}") and not table.is_seated(name):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def _read_fields(
    verb: Verb, words: Sequence[str], table: Table
) -> tuple[list[str], dict[str, Any]]:
    fields = {field.name: field for field in verb.fields}
    positional: list[str] = []
    given: dict[str, Any] = {}
    for word in words:
        name, *values = split_on(word, "=")
        field = fields.get(fold(name)) if values else None
        if field is None:
            positional += [word] if values and table.is_seated(word) else [name, *values]
        elif field.name in given:
            raise Invalid("entry.twice", f"{field.name}= is given twice.", fix="Give it once.")
        else:
            given[field.name] = field.kind.read("=".join(values), table)
    return positional, given


def _read_values(verb: Verb, words: list[str], table: Table) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for index, field in enumerate(verb.values):
        following = verb.values[index + 1 : index + 2]
        if field.optional and (
            not words or (following and skips_to(following[0], words[0], table))
        ):
            continue
        items = [_read_item(verb, field, words, table)]
        while field.many and words:
            items.append(_read_item(verb, field, words, table))
        given[field.name] = tuple(items) if field.many else items[0]
    if words:
        raise Invalid(
            "entry.extra",
            f'"{shortened(words[0])}" is one word too many.',
            fix=f"Type: {usage(verb)}",
        )
    return given


def skips_to(field: Field, word: str, table: Table) -> bool:
    """Whether a word skips an optional player, as the first card does in `trick 3h 5m`."""
    if word[:1].isdecimal():
        return True
    if is_quoted(word) or table.is_seated(word):
        return False
    try:
        field.kind.read(word, table)
    except Invalid:
        return False
    return True


def _read_item(verb: Verb, field: Field, words: list[str], table: Table) -> Any:
    def take(wanted: str) -> str:
        if not words or not words[0]:
            raise Invalid(
                "entry.incomplete",
                f"This {verb.name} entry lacks {wanted}.",
                fix=f"Type: {usage(verb)}",
            )
        return words.pop(0)

    value = field.kind.read(take(f"its {field.name}"), table)
    if field.paired_with is None:
        return value
    return value, field.paired_with.read(take(f"a value for {value}"), table)


def pair_joiner(field: Field) -> str:
    return "=" if isinstance(field.paired_with, Amount) else " "


def write_entry(entry: Entry, table: Table) -> str:
    """The canonical notation, which reads back as the same entry."""
    words = [entry.verb.name]
    for field in entry.verb.values:
        for item in _items(entry, field):
            if field.paired_with is None:
                words.append(field.kind.write(item, table))
            else:
                pair = field.kind.write(item[0], table), field.paired_with.write(item[1], table)
                words.append(pair_joiner(field).join(pair))
    for field in entry.verb.fields:
        words += [f"{field.name}={field.kind.write(item, table)}" for item in _items(entry, field)]
    return " ".join(words)


def _items(entry: Entry, field: Field) -> Sequence[Any]:
    if field.name not in entry.given:
        return ()
    return list(entry[field.name]) if field.many else [entry[field.name]]


def players_in(value: object) -> Iterator[Player]:
    """Every player named anywhere in an entry's values."""
    if isinstance(value, Player):
        yield value
    elif type(value) is tuple:
        for item in value:
            yield from players_in(item)


def usage(verb: Verb) -> str:
    """Such as `draw PLAYER RANK [caller=PLAYER]`."""
    words = [verb.name]
    for field in verb.values:
        word = field.kind.label
        if field.paired_with:
            word += pair_joiner(field) + field.paired_with.label
        word += "..." if field.many else ""
        words.append(f"[{word}]" if field.optional else word)
    return " ".join(words + [f"[{field.name}={field.kind.label}]" for field in verb.fields])
