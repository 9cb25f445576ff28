"""Keeping score, one command at a time."""

import re
from typing import Annotated, Any

import typer

from companion.book.sessions import choose_table
from companion.cli import completion
from companion.cli.options import (
    Day,
    Force,
    Friendly,
    GameName,
    Note,
    Rules,
    SessionOption,
    sides_argument,
)
from companion.cli.reporting import book_of, changes_book, numbers_entries, report, wants_json
from companion.core.phrases import counted, listing
from companion.core.problems import BookError, Invalid, Refusal
from companion.core.words import split_words
from companion.scoring import changes, corrections
from companion.scoring.doubts import about_another_copy
from companion.scoring.requests import Outcome, Request
from companion.scoring.scorecard import Scorecard, open_card
from companion.terminal import session_view as view
from companion.terminal.output import Line
from companion.terminal.wording import command_line

_RECENT_ENTRIES = 10
_ROWS_AFTER_A_CHANGE = 3

EntryWords = Annotated[
    list[str],
    typer.Argument(metavar="ENTRY...", help="What happened.", autocompletion=completion.entries),
]


def _what_next(card: Scorecard, session_id: str | None) -> list[Line]:
    """The game's question, and a command that would answer it."""
    if card.question is None:
        return []
    # The shell's quotes keep a name with spaces whole, so it needs none of ours.
    words = [
        word.replace('"', "") if " " in word else word
        for word in split_words(card.question.example)
    ]
    example = command_line("log", *(("--id", session_id) if session_id else ()), *words)
    return [Line(card.question.ask, hang=2), Line(f"For example: {example}", "quiet", 2)]


def _entry(words: list[str]) -> list[str]:
    """Unknown options are let through for the sake of `-5`, so real ones are caught here."""
    for word in words:
        if re.match(r"--?[a-z]", word):
            raise Invalid("usage", f"No such option: {word}", fix="See the command's --help.")
    return words


def _logged(request: Request, words: list[str]) -> Outcome:
    """One argument with spaces is a name, or else a whole entry, as a script would pass `next`."""
    try:
        return changes.log(request, words)
    except Refusal as refusal:
        if len(words) > 1 or " " not in words[0] or refusal.problems[-1].level != "invalid":
            raise
    return changes.log(request, words[0])


def _doubts_as_json(outcome: Outcome) -> list[dict[str, Any]]:
    """Those about the request, which the session itself does not hold."""
    own = outcome.card.replay.problems
    return [problem.as_json() for problem in outcome.problems if problem not in own]


def report_change(ctx: typer.Context, outcome: Outcome, *, numbered: bool = False) -> None:
    """A session that was named is then given by its id, since `last` may by now be another."""
    card = outcome.card
    scores = (
        [] if card.session.binned else view.scores(card, last=_ROWS_AFTER_A_CHANGE, listed=False)
    )
    named = card.session.short_id if ctx.meta.get("session") else None
    lines = [*view.changed(outcome), *scores, *_what_next(card, named)]
    data = card.as_json()
    data["problems"] += _doubts_as_json(outcome)
    report(ctx, data, lines, outcome.problems, numbered=numbered)


@changes_book
def start(
    ctx: typer.Context,
    game: GameName,
    players: Annotated[list[str], sides_argument("PLAYER...")],
    rules: Rules = None,
    day: Day = None,
    note: Note = "",
    friendly: Friendly = False,
) -> None:
    """companion start poo Ann Bob Cy Di
    companion start briscola Ann+Cy Bob+Di --rule deals=3

    Start a session and make it the current one.
    """
    from companion.cli.new_session import details_from, game_and_players
    from companion.scoring import starting

    book = book_of(ctx)
    details = details_from(rules, day, note, friendly)
    lineup = game_and_players(book, game, players, may_ask=not wants_json(ctx))
    outcome = starting.start(Request(book), *lineup, details)
    card = outcome.card
    lines = [
        *view.opening(outcome),
        *view.lesson_offer(book, card),
        *map(Line, card.hints if card.game.boxes else ()),
        *_what_next(card, None),
    ]
    if others := [
        session.short_id for session in book.sessions.live() if session.id != card.session.id
    ]:
        lines.append(Line(f"Also live, with --id: {listing(others)}.", "quiet"))
    data = card.as_json() | {"setup": card.game.setup(card.at.table), "messages": outcome.messages}
    data["doubts"] = _doubts_as_json(outcome)  # apart, since scripts start many games at once
    report(ctx, data, lines, outcome.problems)


@changes_book
def log(
    ctx: typer.Context, entry: EntryWords, session_id: SessionOption = None, force: Force = False
) -> None:
    """companion log Bob 7
    companion log score Ann=67 Bob=53
    companion log 13 5 8 0
    companion log Bob 7 '# at last'

    Add one entry to the current session.

    The session finishes by itself when the rules say that it is over. A player is found by the start
    of their name. `companion rules GAME` lists a game's entries; these work in every game:
    score SIDE=N..., winner P..., end, leave P and tiebreak P.
    """
    book, words = book_of(ctx), _entry(entry)
    try:
        report_change(ctx, _logged(Request(book, session_id, force=force), words))
    except Refusal as refusal:
        is_told = isinstance(refusal, BookError) or refusal.problems[0].code == "session.which"
        if session_id or is_told or book.sessions.current_if_live():
            raise
        # The current session is over, so this was probably meant for one that is not.
        raise refusal.adding(*map(choose_table, book.sessions.live())) from None


def status(ctx: typer.Context, session_id: SessionOption = None) -> None:
    """companion status

    Show the current session, and list any others that are live.
    """
    book = book_of(ctx)
    live = book.sessions.live()
    session = book.sessions.find(session_id) if session_id or not live else book.sessions.current()
    card = open_card(book, session or live[-1])
    lines = [*view.heading(card, book), *view.scores(card, last=_RECENT_ENTRIES)]
    lines += _what_next(card, session_id if session else card.session.short_id)
    others = [open_card(book, each) for each in live if each.id != card.session.id]
    if others:
        lines += [
            Line(""),
            Line("Also live; add --id, or resume with companion play --id:", "quiet"),
        ]
    for other in others:
        entries = counted(len(other.entries), "entry", "entries")
        lines.append(Line(f"  {view.heading(other, book)[0].text}; {entries}", hang=4))
    data = card.as_json() | {"live": [{"id": each.id, "game": each.game} for each in live]}
    forced = [problem for problem in card.replay.problems if problem.forced]
    copies = [doubt._replace(level="warning") for doubt in about_another_copy(book, card.session)]
    data["problems"] += [problem.as_json() for problem in copies]
    report(ctx, data, lines, [*forced, *copies])


@changes_book
def undo(ctx: typer.Context, session_id: SessionOption = None) -> None:
    """companion undo

    Take back the last entry.

    This reopens a finished or abandoned session. One made by `record` goes to the bin.
    """
    report_change(ctx, changes.undo(Request(book_of(ctx), session_id)))


@changes_book
def redo(ctx: typer.Context, session_id: SessionOption = None) -> None:
    """companion redo

    Put back what undo took.
    """
    report_change(ctx, changes.redo(Request(book_of(ctx), session_id)))


@changes_book
@numbers_entries
def fix(
    ctx: typer.Context,
    number: Annotated[
        str,
        typer.Argument(
            metavar="N",
            help="The entry's number, as show gives it, or last.",
            autocompletion=completion.entry_numbers,
        ),
    ],
    entry: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="ENTRY...", help="What it should be.", autocompletion=completion.entries
        ),
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the entry out instead.")] = False,
    session_id: SessionOption = None,
    force: Force = False,
) -> None:
    """companion fix 3 Bob 9
    companion fix 3 --remove

    Replace an earlier entry, and check the rest again.

    `companion show` lists every correction, and `companion revert` takes the latest back.
    """
    if remove and entry:
        raise Invalid(
            "usage", "Give either the new entry or --remove.", fix="See: companion fix --help"
        )
    words = ["remove"] if remove else _entry(entry or [])
    which, is_removal = corrections.read_fix(number, words)
    request = Request(book_of(ctx), session_id, force=force)
    outcome = (
        corrections.remove(request, which) if is_removal else corrections.fix(request, which, words)
    )
    report_change(ctx, outcome, numbered=True)


@changes_book
def end(
    ctx: typer.Context,
    session_id: SessionOption = None,
    force: Annotated[bool, typer.Option("--force", help="Drop a half-logged round.")] = False,
) -> None:
    """companion end

    Stop the session, and count it as it stands.

    A round that lacks only boxes with a default is counted. Any other half-logged round is named first.
    """
    request = Request(book_of(ctx), session_id, on_doubt="go on" if force else "warn")
    report_change(ctx, changes.log(request, "end"))


@changes_book
def abandon(ctx: typer.Context, session_id: SessionOption = None) -> None:
    """companion abandon

    Stop the session, and keep it out of the standings.
    """
    report_change(ctx, changes.abandon(Request(book_of(ctx), session_id)))
