"""Reading the rules, and asking about them."""

from typing import Annotated, Any, Literal

import typer

from companion.cli import rules_view
from companion.cli.output import Line, say
from companion.cli.reporting import book_of, report
from companion.core.problems import Invalid
from companion.games import find_game
from companion.rulebook.pages import Page
from companion.scorekeeper.rules import page_of, saved_base_url, setup_for

BaseUrl = Annotated[
    str | None,
    typer.Option(
        "--base-url", metavar="URL", help="Point QR codes at rules/KEY/ on your own site."
    ),
]
QrKind = Annotated[
    Literal["link", "text"],
    typer.Option("--qr", help="A link, or a summary that needs no network."),
]


def _answer(ctx: typer.Context, pages: list[Page], question: str) -> None:
    answers, lines = rules_view.answer_to(pages, question)
    data = {
        "question": question,
        "answers": [
            {"game": answer.page.game.key, "topic": answer.heading, "text": answer.block.plain}
            for answer in answers
        ],
        "topics": list(dict.fromkeys(topic for page in pages for topic in page.topics)),
    }
    report(ctx, data, lines)


def _whole_page(ctx: typer.Context, page: Page, base_url: str | None, qr_kind: str) -> None:
    from companion.rulebook import qr

    code = qr.code_for(
        page, saved_base_url(book_of(ctx)) if base_url is None else base_url, qr_kind
    )

    def show_page() -> None:
        say(*rules_view.page_lines(page))
        rules_view.print_qr(code.payload)
        say(*filter(None, [code.link]))

    data: dict[str, Any] = {
        "game": page.game.key,
        "title": page.game.title,
        "author": page.game.author and page.game.author.name,
        "url": code.link or None,
        "qr": code.payload,
        "sections": [
            {"topic": section.heading, "lines": [block.plain for block in section.blocks]}
            for section in page.sections
        ],
    }
    report(ctx, data, show_page)


def rules(
    ctx: typer.Context,
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="A game's key or title.")
    ] = None,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORDS...]", help="A topic or question.")
    ] = None,
    everywhere: Annotated[
        bool, typer.Option("--search", help="Look for the words in every game.")
    ] = False,
    size: Annotated[
        int | None, typer.Option("--players", metavar="N", min=1, help="The set-up for this many.")
    ] = None,
    base_url: BaseUrl = None,
    qr_kind: QrKind = "link",
) -> None:
    """companion rules poo
    companion rules briscola what is the king worth
    companion rules --search steal
    companion rules briscola --players 3

    Show a game's rule card, or answer a question.
    """
    book = book_of(ctx)
    if game is None:
        fix = "Try: companion rules poo, or companion rules --search tie"
        raise Invalid("usage", "Name a game, or give words to --search.", fix=fix)
    if everywhere:
        from companion.scorekeeper.library import all_games

        _answer(
            ctx, [page_of(book, each) for each in all_games(book)], " ".join([game, *(words or [])])
        )
        return
    try:
        found = find_game(game, book.definitions())
    except Invalid as refusal:
        raise refusal.adding("Or ask every game at once, with --search." if words else "") from None
    if size is not None:
        setup, problems = setup_for(book, found, size)
        lines = [Line(f"{found.title} for {size}", "strong"), *map(Line, setup)]
        report(ctx, {"game": found.key, "players": size, "setup": setup}, lines, problems)
    elif words:
        _answer(ctx, [page_of(book, found)], " ".join(words))
    else:
        _whole_page(ctx, page_of(book, found), base_url, qr_kind)
