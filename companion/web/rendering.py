"""Templates, shared by the server and the static site."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from companion.core.columns import spans_of
from companion.core.names import printable
from companion.core.numbers import rounded
from companion.core.phrases import counted, listing
from companion.league.standings import race_chart
from companion.league.standings.report import Leaderboard
from companion.recap.report import move_in_words, record_in_words
from companion.rules.teaching.at_table import pickers_of, value_strip

STATIC = Path(__file__).parent / "static"

# From a path within the site, such as `rules/poo/`, to what a link to it must say.
Link = Callable[[str], str]


def _chart(shown: Leaderboard) -> Markup:
    return Markup(
        race_chart.as_svg(
            shown.race(), shown.title, width=380, background="none", ink="currentColor"
        )
    )


def _told_from(name: str, everyone: Sequence[str]) -> str:
    """A name for a narrow place. A first word that others share, as in Grandma Jo, becomes its initial."""
    first, _, rest = name.partition(" ")
    is_shared = sum(each.partition(" ")[0] == first for each in everyone) > 1
    return f"{first[0]}. {rest}" if rest and is_shared else name


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "spans_of": spans_of,
        "move_in_words": move_in_words,
        "record_in_words": record_in_words,
        "chart": _chart,
        "rounded": rounded,
        "counted": counted,
        "listing": listing,
        "told_from": _told_from,
    }
    environment.globals |= {"pickers_of": pickers_of, "value_strip": value_strip}
    return environment


def render(template: str, link: Link, menu: dict[str, str], **values: Any) -> str:
    return printable(
        _environment().get_template(f"{template}.html").render(link=link, menu=menu, **values)
    )
