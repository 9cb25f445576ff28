"""The roster, and each player's record."""

from collections import Counter
from dataclasses import asdict
from typing import Annotated

import typer

from companion.cli.options import GameFilter, SeasonFilter
from companion.cli.output import Line, say
from companion.cli.reporting import book_of, changes_book, report, report_done
from companion.cli.tables import Column, print_table
from companion.league.profile import Profile, profile
from companion.scorekeeper import library
from companion.scorekeeper import players as keeper

PlayerName = Annotated[
    str, typer.Argument(metavar="P", help="A player's name, or the start of one.")
]


def players(ctx: typer.Context) -> None:
    """companion players
    companion players show Ann
    companion players merge Anne Ann

    List the players, show one's record, or put names right.
    """
    if ctx.invoked_subcommand:
        return
    book = book_of(ctx)
    roster = book.roster()
    sat = Counter(
        roster.known_as(name) for summary in book.sessions.summaries() for name in summary.players
    )
    rows = [
        {
            "name": name,
            "sessions": sat[name],
            "guest": roster.is_guest(name),
            "also": roster.former_names(name),
        }
        for name in roster.names
    ]

    def show_table() -> None:
        if not rows:
            say("No players yet. They join the roster with their first session.")
            return
        print_table(
            Column(
                "Player",
                [f"{row['name']}{' (guest)' * bool(row['guest'])}" for row in rows],
                wraps=True,
            ),
            Column("Sessions", [row["sessions"] for row in rows], is_number=True),
            Column(
                "Also known as",
                [", ".join(roster.former_names(name)) for name in roster.names],
                wraps=True,
            ),
        )

    report(ctx, {"players": rows}, show_table)


def _print_profile(found: Profile) -> None:
    games, rivals = found.games, found.head_to_head
    say(Line(f"{found.player}: {found.in_words}", "strong"))
    if games:
        print_table(
            Column("Game", [game.title for game in games], wraps=True),
            Column("Played", [game.played for game in games], is_number=True),
            Column("Wins", [game.wins for game in games], is_number=True),
            Column("Draws", [game.draws for game in games], is_number=True, spare=1),
            Column("Personal best", [game.best_in_words for game in games]),
            Column("Set on", [game.best_on or "" for game in games], spare=2),
        )
    if rivals:
        say("")
        print_table(
            Column("Head to head", [rival.opponent for rival in rivals], wraps=True),
            Column("Ahead", [rival.ahead for rival in rivals], is_number=True),
            Column("Level", [rival.level for rival in rivals], is_number=True),
            Column("Behind", [rival.behind for rival in rivals], is_number=True),
        )
    say("", *found.highlights)


def show(
    ctx: typer.Context, player: PlayerName, game: GameFilter = None, season: SeasonFilter = None
) -> None:
    """companion players show Ann

    Show a player's record by game, head to head, partner, streaks and bests.
    """
    book = book_of(ctx)
    roster = book.roster()
    summaries = library.filtered(
        book, book.sessions.summaries(), roster, library.Filters(game, season=season)
    )
    found = profile(keeper.find_player(roster, player), summaries, roster, library.game_of)
    data = found._asdict() | {
        **found.totals,
        "games": list(map(asdict, found.games)),
        "head_to_head": list(map(asdict, found.head_to_head)),
        "best_partner": found.best_partner and found.best_partner._asdict(),
    }
    report(ctx, data, lambda: _print_profile(found))


@changes_book
def rename(
    ctx: typer.Context,
    player: Annotated[str, typer.Argument(metavar="OLD", help="Their name now.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="A name that nobody else has had.")],
) -> None:
    """companion players rename Bob Robert

    Rename a player everywhere. Rename again to take it back.
    """
    report_done(ctx, keeper.rename(book_of(ctx), player, new))


@changes_book
def merge(
    ctx: typer.Context,
    player: Annotated[str, typer.Argument(metavar="FROM", help="The name that goes.")],
    into: Annotated[str, typer.Argument(metavar="INTO", help="The name that stays.")],
) -> None:
    """companion players merge Anne Ann

    Count two names as one player.

    It is refused if the two ever sat in one session.
    """
    report_done(ctx, keeper.merge(book_of(ctx), player, into))


@changes_book
def unmerge(
    ctx: typer.Context,
    name: Annotated[str, typer.Argument(metavar="FROM", help="The name that went.")],
) -> None:
    """companion players unmerge Anne

    Take a merge back.
    """
    report_done(ctx, keeper.unmerge(book_of(ctx), name))


@changes_book
def guest(
    ctx: typer.Context,
    player: PlayerName,
    undo: Annotated[bool, typer.Option("--undo", help="Put them back in the standings.")] = False,
) -> None:
    """companion players guest Di

    Keep a player off the leaderboard. They still take a seat and a place.
    """
    report_done(ctx, keeper.set_guest(book_of(ctx), player, not undo))


SUBCOMMANDS = {"show": show, "rename": rename, "merge": merge, "unmerge": unmerge, "guest": guest}
