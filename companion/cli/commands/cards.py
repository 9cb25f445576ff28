"""Printing rule cards, score sheets and QR codes."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from companion.cli.commands.rules import BaseUrl, QrKind
from companion.cli.reporting import book_of, report, report_done
from companion.core.phrases import counted
from companion.core.problems import Invalid, warning
from companion.exchange.files import write_file
from companion.games import find_game
from companion.rulebook import qr
from companion.scorekeeper import library
from companion.scorekeeper.house import set_setting
from companion.scorekeeper.rules import BASE_URL, page_of, saved_base_url

_IMAGES = {".svg": qr.as_svg, ".png": qr.as_png}


def cards(
    ctx: typer.Context,
    games: Annotated[
        list[str] | None,
        typer.Argument(metavar="[GAME...]", help="By default, every game with rules."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="A .pdf; or .svg or .png for one QR code."
        ),
    ] = None,
    size: Annotated[
        Literal["a6", "poker"], typer.Option(case_sensitive=False, help="Of a card.")
    ] = "a6",
    paper: Annotated[
        Literal["a4", "letter"], typer.Option(case_sensitive=False, help="To print on.")
    ] = "a4",
    score_sheets: Annotated[
        bool, typer.Option("--score-sheets", help="Blank score sheets instead.")
    ] = False,
    qr_kind: QrKind = "link",
    base_url: BaseUrl = None,
    save: Annotated[
        bool, typer.Option("--save", help="Keep --base-url in the book; without one, forget it.")
    ] = False,
) -> None:
    """companion cards -o cards.pdf
    companion cards poo briscola --size poker --paper letter -o cards.pdf
    companion cards --score-sheets -o sheets.pdf
    companion cards poo -o poo.svg
    companion cards --base-url https://example.org/games --save

    Print rule cards with QR codes, or blank score sheets.
    """
    book = book_of(ctx)
    base_url = base_url and qr.clean_url(base_url)
    chosen = [find_game(name, book.definitions()) for name in games or ()]
    if not (save and output is None):
        _check_output(output, len(chosen), score_sheets)
    if save:
        set_setting(book, BASE_URL, base_url or "")
    if output is None:
        target = f"{base_url.rstrip('/')}/rules/KEY/" if base_url else "the authors' pages"
        report_done(ctx, f"QR codes now point at {target}", base_url=base_url)
        return
    pages = [
        page_of(book, game)
        for game in chosen or library.all_games(book)
        if chosen or game.has_full_rules
    ]
    if base_url is None:
        base_url = saved_base_url(book)
    codes = [qr.code_for(page, base_url, qr_kind) for page in pages]
    if image := _IMAGES.get(output.suffix.lower()):
        write_file(output, image(codes[0].payload))
        report_done(
            ctx,
            f"Wrote {output}, which holds: {codes[0].payload}",
            file=output,
            qr=codes[0].payload,
        )
        return

    from companion.rulebook import cards, printing
    from companion.rulebook.score_sheets import score_sheets as blank_sheets

    if score_sheets and not all(game.playable for game in chosen):
        raise Invalid(
            "usage",
            "One of those games must not be played, so it has no score sheet.",
            fix="Leave it out.",
        )
    if score_sheets:
        printed = blank_sheets(pages, paper)
    else:
        printed = cards.rule_cards(list(zip(pages, codes, strict=True)), size, paper)
    write_file(output, printed.pdf)
    what = "a score sheet for each game" if score_sheets else counted(printed.cards, "card")
    missing = printing.undrawable(pages)
    problem = warning(
        "cards.font",
        f"The font lacks {missing[:20]}, printed as ?.",
        fix="Spell those another way.",
    )
    report(
        ctx,
        {
            "file": output,
            "games": [page.game.key for page in pages],
            "cards": printed.cards,
            "pages": printed.sheets,
        },
        [f"Wrote {output}: {what}, on {counted(printed.sheets, 'page')}. Print at actual size."],
        [problem] if missing else [],
    )


def _check_output(output: Path | None, games: int, score_sheets: bool) -> None:
    suffix = output.suffix.lower() if output else ""
    if suffix not in (".pdf", *_IMAGES):
        raise Invalid("usage", "Name a .pdf, .svg or .png file to write.", fix="Add: -o cards.pdf")
    if suffix in _IMAGES and (games != 1 or score_sheets):
        raise Invalid(
            "usage",
            f"A {suffix} file holds one game's QR code.",
            fix="Name one game, or write a .pdf.",
        )
