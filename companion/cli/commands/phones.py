"""Pages for phones."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.output import Line, say
from companion.cli.reporting import book_of, report, report_done
from companion.cli.rules_view import print_qr
from companion.core.phrases import counted

DEFAULT_PORT = 8040


def serve(
    ctx: typer.Context,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network connect.")] = False,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")
    ] = DEFAULT_PORT,
) -> None:
    """companion serve --lan

    Put the scoreboard, scoring and rules on everyone's phone.

    It prints a link and its QR code. Anyone with the link can keep score, and a second link is for
    watching only. It is plain HTTP, so use it on a network that you trust. Without --lan, only this
    computer can connect.
    """
    from companion.web.server import listen

    server = listen(book_of(ctx).folder, lan=lan, port=port)

    def show_links() -> None:
        print_qr(server.link)
        say(
            Line("To keep score:", "strong"),
            server.link,
            Line("To watch only:", "strong"),
            server.watch_link,
        )
        if server.other_addresses:
            say(
                f"If a phone cannot connect, try this computer's other addresses: {', '.join(server.other_addresses)}"
            )
        if not lan:
            say(Line("These work on this computer only. For phones, add --lan.", "warning"))
        say(Line("Stop with Ctrl-C. The links are new each time.", "quiet"))

    report(ctx, {"url": server.link, "watch_url": server.watch_link}, show_links)
    server.run()


def site(
    ctx: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the pages.")],
    standings: Annotated[
        bool, typer.Option("--standings", help="Also the leaderboards, with players' names.")
    ] = False,
) -> None:
    """companion site public
    companion site public --standings

    Write the rules, and the standings, as static pages.

    Host the folder anywhere, then point printed cards at it with `companion cards --base-url URL`.
    """
    from companion.web.static_site import write_site

    pages = write_site(book_of(ctx), folder, with_standings=standings)
    report_done(
        ctx,
        f"Wrote {counted(pages, 'page')}. Open {folder / 'index.html'}",
        folder=folder,
        pages=pages,
    )
