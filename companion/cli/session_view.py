"""A session in a few lines, for the command line and the prompt."""

import re
from typing import Any

from companion.cli.output import KEEP_TOGETHER, Line
from companion.core.common_verbs import END, main_verbs, offered_verbs, verbs_of
from companion.core.game import Position, Verb
from companion.core.kinds import SIDE
from companion.core.notation import usage
from companion.core.numbers import write_number
from companion.core.phrases import listing, shortened
from companion.core.seating import unusual_rules
from companion.core.standings import Standing
from companion.scorekeeper.scorecard import Outcome, Scorecard


def name_of(card: Scorecard) -> str:
    marks = f" ({', '.join(card.marks)})" if card.marks else ""
    return f"{shortened(card.game.title)} {card.session.short_id}{marks}"


def heading(card: Scorecard) -> list[Line]:
    session, at = card.session, card.at
    lines = [
        Line(f"{name_of(card)}, {session.date}: {listing(map(at.name, at.sides))}", "strong", 2)
    ]
    if rules := unusual_rules(card.game, at.table):
        lines.append(Line(f"House rules: {' '.join(rules)}", hang=2))
    if session.note:
        lines.append(Line(f"Note: {session.note}", hang=2))
    return lines


def _side(card: Scorecard, standing: Standing) -> str:
    name = "+".join(standing.players)
    score = "" if standing.score is None else f" {write_number(standing.score)}"
    extras = card.remarks_on(standing)
    text = f"{name}{score}" + (f" ({', '.join(extras)})" if extras else "")
    return text.replace(" ", KEEP_TOGETHER) if len(text) < 30 else text


def totals(card: Scorecard) -> list[Line]:
    """Best first."""
    standings = card.standings
    sides = ", ".join(_side(card, standing) for standing in standings)
    if any(standing.score is not None for standing in standings):
        return [Line(f"{card.game.unit_at(card.at).capitalize()}: {sides}", "strong", 2)]
    has_order = len({standing.place for standing in standings}) > 2
    has_extras = any(map(card.remarks_on, standings))
    return [Line(f"In order: {sides}", "strong", 2)] if has_order or has_extras else []


def state(card: Scorecard) -> list[Line]:
    """The totals, then the hints or the winner."""
    lines = totals(card) + [Line(hint, hang=2) for hint in card.hints]
    if card.verdict:
        lines.append(Line(card.verdict, "good"))
    if (
        card.session.entries == (END.name,)
        and card.session.status == "finished"
        and card.game.winnable
    ):
        lines.append(
            Line("Nothing was logged. To keep it out of the standings, use abandon.", "quiet")
        )
    return lines


def pattern(at: Position[Any], verb: Verb, *, with_fields: bool = False) -> str:
    """What to type for a verb, with this table's sides filled in."""
    text = usage(verb if with_fields else verb._replace(fields=()))
    if (
        verb.values
        and verb.values[0].kind is SIDE
        and verb.values[0].paired_with
        and len(at.sides) <= 6
    ):
        sides = [f"{at.table.typed(at.table.sides[side][0])}=N" for side in at.staying]
        text = text.replace("SIDE=N...", " ".join(sides))
    is_usual = at.game.verbs and verb is at.game.verbs[0]
    return text.removeprefix(f"{verb.name} ") if is_usual else text


def next_pattern(at: Position[Any]) -> str:
    verb = verbs_of(at.game)[at.game.next_verb(at)]
    return pattern(at, verb, with_fields=verb.name == "score" and len(at.game.verbs) == 1)


def example(at: Position[Any]) -> str:
    """The next verb's example with a player of this table, where it suits any table."""
    verb = verbs_of(at.game)[at.game.next_verb(at)]
    names = [at.table.typed(player) for player in at.table.seats]
    if "Bob=" in verb.example and len(at.sides) != 2:
        return ""
    seats = {"Ann": 0, "Bob": 1, "Cy": 2}
    return re.sub("Ann|Bob|Cy", lambda name: names[seats[name[0]] % len(names)], verb.example)


def what_next(card: Scorecard, command: str) -> list[Line]:
    return (
        [Line(f"Next: {command} {next_pattern(card.at)}", "quiet", 2)]
        if card.session.is_live
        else []
    )


def verb_help(at: Position[Any], *, common: bool) -> list[Line]:
    verbs = offered_verbs(at.game) if common else main_verbs(at.game)
    lines = []
    for verb in verbs:
        lines += [
            Line(f"  {pattern(at, verb, with_fields=True)}", "", 6),
            Line(f"      {verb.help}", "quiet", 6),
        ]
    return lines


def opening(outcome: Outcome) -> list[Line]:
    card = outcome.card
    setup = [Line(line) for line in card.game.setup(card.at.table)]
    return [
        *heading(card),
        *(Line(told, "warning" if "?" in told else "") for told in outcome.told),
        *setup,
    ]


def changed(outcome: Outcome) -> list[Line]:
    """Every change names its session."""
    first, *rest = outcome.told or [""]
    name = name_of(outcome.card)
    return [
        Line(f"{name}: {first}" if first else name, hang=2),
        *(Line(told, hang=2) for told in rest),
    ]


def numbered_entries(card: Scorecard, last: int | None = None) -> list[Line]:
    entries = list(enumerate(card.entries, start=1))
    width = len(str(len(entries))) + 2
    return [
        Line(f"{number:>{width}}  {text}", hang=width + 4)
        for number, text in entries[-(last or 0) :]
    ]
