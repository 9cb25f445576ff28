"""Listing games, and defining a group's own."""

from typing import Annotated, Any

import typer

from companion.cli.options import GameName
from companion.cli.output import Line, say
from companion.cli.reporting import book_of, changes_book, report, report_done
from companion.cli.tables import Column, print_table
from companion.core import limits
from companion.core.game import Game
from companion.core.kinds import NONE
from companion.core.numbers import read_number, write_number
from companion.core.phrases import counted
from companion.exchange.files import read_text
from companion.games import own_game
from companion.rulebook.qr import clean_url
from companion.scorekeeper import library, own_games

RoundTotal = Annotated[
    str | None, typer.Option(metavar="N", help="What each round's scores must make.")
]
Target = Annotated[
    str | None, typer.Option(metavar="N", help="The session ends when someone reaches this.")
]
PageFile = Annotated[
    str | None, typer.Option("--page", metavar="FILE.md", help="Its rules, in Markdown.")
]
Url = Annotated[
    str | None, typer.Option("--url", metavar="URL", help="Where its rules are, for the QR code.")
]
LowestWins = Annotated[
    bool | None,
    typer.Option(
        "--lowest-wins/--highest-wins", help="Which way the scores count.", show_default=False
    ),
]


def _as_json(game: Game[Any]) -> dict[str, Any]:
    return {
        "key": game.key,
        "title": game.title,
        "other_names": game.other_names,
        "players": list(game.players),
        "wins": game.wins,
        "lowest_wins": game.lowest_wins,
        "needs_deck": game.needs_deck,
        "has_full_rules": game.has_full_rules,
        "own": game.definition is not None,
        "author": game.author and game.author.name,
        "url": game.author and game.author.url,
    }


def games(
    ctx: typer.Context,
    size: Annotated[
        int | None,
        typer.Option("--players", metavar="N", min=1, help="Only games for this many players."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also the games without full rules.")
    ] = False,
) -> None:
    """companion games
    companion games --players 5
    companion games add Hearts --lowest-wins --round-total 26 --target 100

    List the games, or add one of your own.
    """
    if ctx.invoked_subcommand:
        return
    found = [
        game
        for game in library.all_games(book_of(ctx))
        if (everything or game.has_full_rules)
        and (size is None or (game.playable and size in game.players))
    ]

    def show_table() -> None:
        if not found:
            say(
                f"No game here is for {counted(size, 'player')}. Add your own with: companion games add"
            )
            return
        print_table(
            Column("Key", [game.key for game in found], wraps=True),
            Column("Game", [game.title + " *" * game.needs_deck for game in found], wraps=True),
            Column("Players", [game.player_counts for game in found]),
            Column("Wins", [game.wins for game in found], spare=1, wraps=True),
        )
        if any(game.needs_deck for game in found):
            say(Line("* Needs the Scary Ones deck, or an Italian one.", "quiet"))

    report(ctx, {"games": list(map(_as_json, found))}, show_table)


def _settings(lowest_wins: bool | None, **numbers: str | None) -> dict[str, Any]:
    given = {name: text for name, text in numbers.items() if text is not None}
    settings = {
        name: None if text == NONE else write_number(read_number(text))
        for name, text in given.items()
    }
    return settings if lowest_wins is None else {**settings, "lowest_wins": lowest_wins}


def _card(page: str | None, url: str | None) -> dict[str, Any]:
    card = {}
    if page is not None:
        card["page"] = "" if page == NONE else read_text(page, limits.PAGE)
    if url is not None:
        card["url"] = "" if url == NONE else clean_url(url)
    return card


@changes_book
def add(
    ctx: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its title.")],
    lowest_wins: LowestWins = None,
    round_total: RoundTotal = None,
    target: Target = None,
    page: PageFile = None,
    url: Url = None,
) -> None:
    """companion games add Hearts --lowest-wins --round-total 26 --target 100

    Add a game of your own to the book.
    """
    settings = _settings(lowest_wins, round_total=round_total, target=target)
    game = own_game(own_games.add(book_of(ctx), name, settings, _card(page, url)))
    message = f"Added {game.title}. {game.summary} Play it with: companion play {game.key}"
    report_done(ctx, message, **_as_json(game))


@changes_book
def change(
    ctx: typer.Context,
    game: GameName,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="A new title.")] = None,
    lowest_wins: LowestWins = None,
    round_total: RoundTotal = None,
    target: Target = None,
    page: PageFile = None,
    url: Url = None,
) -> None:
    """companion games change hearts --target 50
    companion games change hearts --round-total none

    Change one of your own games, from its next session on.

    The value `none` takes a setting away.
    """
    settings = _settings(lowest_wins, round_total=round_total, target=target)
    settings |= {} if name is None else {"title": name}
    changed = own_game(own_games.change(book_of(ctx), game, settings, _card(page, url)))
    message = f"Changed {changed.title}. {changed.summary} Past sessions keep the rules they had."
    report_done(ctx, message, **_as_json(changed))


@changes_book
def remove(ctx: typer.Context, game: GameName) -> None:
    """companion games remove hearts

    Remove one of your own games. Its sessions stay, and still count.
    """
    removed = own_game(own_games.remove(book_of(ctx), game))
    report_done(
        ctx, f"Removed {removed.title}. Its sessions stay in the book.", **_as_json(removed)
    )


SUBCOMMANDS = {"add": add, "change": change, "remove": remove}
