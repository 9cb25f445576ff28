"""A group's default house rules and notes."""

from typing import Annotated, Any

import typer

from companion.book.records.group import House
from companion.catalogue.finding import all_games
from companion.cli import completion
from companion.cli.options import game_argument
from companion.cli.reporting import book_of, changes_book, report
from companion.core.game import Game
from companion.core.problems import Invalid
from companion.core.seating import read_settings, smallest_table, written_rules
from companion.games import find_game
from companion.rules.house import set_house
from companion.scoring.lineup import read_title
from companion.terminal.output import Line


def _lines(game: Game[Any], house: House, *, every_rule: bool) -> list[Line]:
    lines = [Line(game.title, "strong")]
    usual = written_rules(game, smallest_table(game, {}))
    for rule in game.house_rules:
        if rule.name in house.rules:
            lines.append(Line(f"  {rule.name}={house.rules[rule.name]} (ours)", hang=4))
        elif every_rule:
            lines.append(Line(f"  {rule.name}={usual[rule.name] or 'unknown'}", hang=4))
        if every_rule:
            lines.append(Line(f"      {rule.help}: {rule.kind.label}", "quiet", 6))
    lines += [
        Line(f"  Note {number}: {note}", hang=4) for number, note in enumerate(house.notes, start=1)
    ]
    return (
        lines
        if lines[1:]
        else [*lines, Line("  It has no house rules. Add your own rulings with --note.")]
    )


@changes_book
def house(
    ctx: typer.Context,
    game: Annotated[str | None, game_argument("[GAME]", "Leave it out to see them all.")] = None,
    rules: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[K=V...]",
            help="House rules to set; K=default unsets one.",
            autocompletion=completion.house_rules,
        ),
    ] = None,
    notes: Annotated[
        list[str] | None, typer.Option("--note", metavar="T", help="Add a ruling in words.")
    ] = None,
    drop_note: Annotated[
        int | None, typer.Option("--remove-note", metavar="N", help="Remove a ruling.")
    ] = None,
) -> None:
    """companion house briscola deals=3
    companion house poo --note "A false call draws a card."
    companion house

    Show or set your group's house rules and notes.

    They are the defaults for new sessions, and show in `rules` and on printed cards. A session keeps
    the rules that it began with.
    """
    book = book_of(ctx)
    game, settings = (None, ()) if game is None else read_title(book, [game, *(rules or ())])
    is_change = bool(settings or notes or drop_note is not None)
    if game is None:
        if is_change:
            raise Invalid(
                "usage",
                "A note belongs to a game.",
                fix="Name it first, as in: companion house poo",
            )
        houses = [(each, book.house(each.key)) for each in all_games(book)]
        houses = [(each, ours) for each, ours in houses if ours.rules or ours.notes]
        lines = [line for each, ours in houses for line in _lines(each, ours, every_rule=False)]
        nothing = Line("No house rules are set. See a game's with: companion house GAME")
        report(ctx, {"games": [ours._asdict() for _, ours in houses]}, lines or [nothing])
        return
    found = find_game(game, book.definitions())
    if is_change:
        ours = set_house(book, found, read_settings(settings), notes or [], drop_note)
        saved = [Line("Saved for new sessions.", "good")]
    else:
        ours, saved = book.house(found.key), []
    report(ctx, ours._asdict(), _lines(found, ours, every_rule=True) + saved)
