"""Arguments and options that several commands take."""

from typing import Annotated, Literal

import typer

GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="A game's key or title, or the start of one.")
]
SessionArgument = Annotated[
    str, typer.Argument(metavar="ID", help="A session's id, the start of one, or last.")
]
SessionOption = Annotated[
    str | None, typer.Option("--id", metavar="ID", help="Another session than the current one.")
]
Force = Annotated[bool, typer.Option("--force", help="Keep it despite an error, marked with a !.")]
Rules = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="K=V", help="A house rule for this session; repeatable."),
]
Day = Annotated[
    str | None, typer.Option("--date", metavar="D", help="2026-03-14, yesterday or a weekday.")
]
Note = Annotated[str, typer.Option("--note", metavar="T", help="A note to keep with the session.")]
Friendly = Annotated[bool, typer.Option("--friendly", help="Keep it out of the standings.")]
GameFilter = Annotated[str | None, typer.Option("--game", metavar="G", help="Only this game.")]
PlayerFilter = Annotated[
    str | None, typer.Option("--player", metavar="P", help="Only this player's sessions.")
]
SeasonFilter = Annotated[
    str | None, typer.Option("--season", metavar="S", help="A season's name, or a year.")
]
Limit = Annotated[
    int | None, typer.Option("--limit", metavar="N", min=0, help="Only the latest N.")
]
DateOrder = Annotated[
    Literal["dmy", "mdy"] | None,
    typer.Option(
        "--dates", case_sensitive=False, help="Whether 01/02 is day first or month first."
    ),
]
