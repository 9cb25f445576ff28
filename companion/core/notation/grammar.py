"""One walk through the words of an entry, by what its verb declares."""

import re
from collections.abc import Sequence
from typing import Any

from companion.core.examples import example_of
from companion.core.game import Entry, Field, Position, Verb
from companion.core.kinds import REST, SIDE, Amount, Kind, without_currency
from companion.core.names import fold
from companion.core.numbers import Number, write_number
from companion.core.phrases import counted, listing, shortened
from companion.core.problems import Invalid
from companion.core.remedies import follow_form
from companion.core.table import Player, Table
from companion.core.words import AND, is_quoted, split_on

_NOBODY = ("nobody", "none", "no")
_NUMBER_OR_SUM = re.compile(r"[-+−–]?[0-9][-+−–.,0-9]*")


def pair_joiner(field: Field) -> str:
    return "=" if isinstance(field.paired_with, Amount) else " "


def usage(verb: Verb) -> str:
    """Such as `draw PLAYER RANK [caller=PLAYER]`."""
    words = [verb.name]
    for field in verb.values:
        word = field.kind.label
        if field.paired_with and field.implied is None:
            word += pair_joiner(field) + field.paired_with.label
        word += "..." if field.many else ""
        words.append(f"[{word}]" if field.optional else word)
    return " ".join(words + [f"[{field.name}={field.kind.label}]" for field in verb.fields])


def numbers_by_side(verb: Verb) -> Field | None:
    """The value that gives a number for each side, if the verb takes one."""
    field = verb.values[0] if len(verb.values) == 1 else None
    return field if field and field.kind is SIDE and isinstance(field.paired_with, Amount) else None


def _is_amount(word: str) -> bool:
    return _NUMBER_OR_SUM.fullmatch(without_currency(word)) is not None or fold(word) == REST


def _with_names_whole(words: Sequence[str], table: Table) -> list[str]:
    """`mary jo 7` needs no quotes when Mary Jo is at the table, unless Mary and Jo are as well."""
    joined: list[str] = []
    for word in words:
        name = word.partition("=")[0]
        is_plain = joined and name[:1].isalpha() and "=" not in joined[-1]
        is_a_name = is_plain and table.is_seated(f"{joined[-1]} {name}")
        if is_a_name and not (table.is_seated(joined[-1]) and table.is_seated(name)):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def _skips_to(field: Field, word: str, table: Table) -> bool:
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


class Walk:
    """Reads the words after a verb. Where it stopped tells what could have been typed next."""

    def __init__(self, at: Position[Any], verb: Verb, words: Sequence[str]) -> None:
        self.at, self.table, self.verb = at, at.table, verb
        self.unread: list[str] = []
        self.could_follow: list[Kind] = []
        self.named: list[tuple[Field, str]] = []
        fields = {field.name: field for field in verb.fields}
        for word in _with_names_whole(words, at.table):
            name, *values = split_on(word, "=")
            if values and fold(name) in fields:
                self.named.append((fields[fold(name)], "=".join(values)))
            else:
                self.unread += [word] if values and at.table.is_seated(word) else [name, *values]

    def entry(self) -> Entry:
        given: dict[str, Any] = {}
        for field, word in self.named:
            if field.name in given:
                raise Invalid("entry.twice", f"{field.name} is given twice.", fix="Give it once.")
            given[field.name] = field.kind.read(word, self.table)
        return self._with_rest_worked_out(Entry(self.verb, {**self._values(), **given}))

    def _values(self) -> dict[str, Any]:
        given: dict[str, Any] = {}
        for index, field in enumerate(self.verb.values):
            if field.optional and self._is_skipped(field, self.verb.values[index + 1 :]):
                continue
            items = [self._item(field)]
            while field.many and not self._has_run_out(field.kind):
                self._pass_over_and()
                items.append(self._item(field))
            given[field.name] = tuple(items) if field.many else items[0]
        if self.unread:
            message = f'"{shortened(self.unread[0])}" is one word too many.'
            raise self._not_understood("entry.extra", message)
        return given

    def _not_understood(self, code: str, message: str) -> Invalid:
        return Invalid(code, message, remedies=[follow_form(example_of(self.at, self.verb))])

    def _is_skipped(self, field: Field, following: Sequence[Field]) -> bool:
        said = " ".join(self.unread)
        if field.many and fold(said) in _NOBODY and not self.table.is_seated(said):
            self.unread.clear()
        if self._has_run_out(field.kind):
            return True
        return bool(following) and _skips_to(following[0], self.unread[0], self.table)

    def _pass_over_and(self) -> None:
        """Between two items it only joins them, unless it is somebody's name."""
        if self.unread[1:] and fold(self.unread[0]) == AND and not self.table.is_seated(AND):
            self.unread.pop(0)

    def _has_run_out(self, wanted: Kind) -> bool:
        if not self.unread:
            self.could_follow.append(wanted)
        return not self.unread

    def _take(self, kind: Kind, lack: str) -> str:
        if self._has_run_out(kind) or not self.unread[0]:
            raise self._not_understood("entry.incomplete", lack)
        return self.unread.pop(0)

    def _item(self, field: Field) -> Any:
        word = self._take(field.kind, f"Something is missing. {field.help}")
        value = field.kind.read(word, self.table)
        if field.paired_with is None:
            return value
        if field.implied is not None and not self._is_amount_next():
            self._has_run_out(field.paired_with)  # a number could still follow
            return value, field.implied
        whose = self.at.name(value.side) if field.kind is SIDE else value
        word = self._take(field.paired_with, f"{whose} needs a number.")
        return value, self._paired(field.paired_with, word)

    def _is_amount_next(self) -> bool:
        word = self.unread[0] if self.unread else ""
        return _is_amount(word) and not (fold(word) == REST and self.table.is_seated(word))

    def _paired(self, kind: Kind, word: str) -> Any:
        is_rest = fold(word) == REST and numbers_by_side(self.verb)
        return REST if is_rest else kind.read(word, self.table)

    def _with_rest_worked_out(self, entry: Entry) -> Entry:
        field = numbers_by_side(self.verb)
        if field is None or all(amount != REST for _, amount in entry[field.name]):
            return entry
        pairs = entry[field.name]

        def with_rest_as(rest: Number) -> Entry:
            filled = tuple((side, rest if amount == REST else amount) for side, amount in pairs)
            return Entry(self.verb, {**entry.given, field.name: filled})

        numbers = [amount for _, amount in pairs if amount != REST]
        total = self.verb.making(self.at, with_rest_as(0))
        if total is None or len(numbers) < len(pairs) - 1:
            raise Invalid(
                "rest.unknown",
                "The rest cannot be worked out: it takes a known total, and every other side's number.",
                fix="Give the number itself.",
            )
        try:
            assert field.paired_with
            rest = field.paired_with.read(write_number(total - sum(numbers)), self.table)
        except Invalid:
            made, due = write_number(sum(numbers)), write_number(total)
            message = f"The others already make {made} of {due}, which leaves no rest."
            raise Invalid("rest.none", message, fix="Recount.") from None
        return with_rest_as(rest)


class WalkBySeat(Walk):
    """Bare numbers, one for each side in seat order."""

    @property
    def applies(self) -> bool:
        is_bare = bool(self.unread) and all(map(_is_amount, self.unread))
        return is_bare and numbers_by_side(self.verb) is not None

    def _values(self) -> dict[str, Any]:
        [field] = self.verb.values
        assert field.paired_with
        amounts = [self._paired(field.paired_with, word) for word in self.unread]
        return {field.name: tuple(zip(self._sides(len(amounts)), amounts, strict=True))}

    def _sides(self, count: int) -> list[Player]:
        at = self.at
        wanted = self.verb.open_sides(at) or at.staying
        for sides in (wanted, at.staying, at.sides):
            if len(sides) == count:
                return [self.table.sides[side][0] for side in sides]
        raise Invalid(
            "entry.count",
            f"That is {counted(count, 'number')} for {counted(len(wanted), 'side')}.",
            fix=f"Give one each for {listing(map(at.name, wanted))}, in that order, or name each side.",
        )
