"""A game's rules page, which feeds the terminal, the PDF and the web alike."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from companion.core.common_verbs import main_verbs
from companion.core.game import Field, Game
from companion.core.group import House, OwnGameRecord
from companion.core.notation import usage
from companion.core.seating import smallest_table, written_rules
from companion.games import page_file
from companion.rulebook.markup import Block, Section, read_sections

TO_TYPE = "What to type"
HOUSE_OPTIONS = "House rules you can set"
OUR_HOUSE = "At our table"


class Page(NamedTuple):
    game: Game[Any]
    sections: list[Section]
    url: str  # of the author's own page; may be empty for a group's own game

    @property
    def credit(self) -> str:
        return f"A game by {self.game.author.name}" if self.game.author else "One of our own games"

    @property
    def players(self) -> str:
        return f"{self.game.player_counts} players"

    @property
    def also_called(self) -> str:
        return next(iter(self.game.other_names), "") if self.game.needs_deck else ""

    @property
    def for_the_table(self) -> list[Section]:
        """Without the sections that are about this program."""
        return [
            section for section in self.sections if section.heading not in (TO_TYPE, HOUSE_OPTIONS)
        ]

    @property
    def topics(self) -> list[str]:
        return [section.heading for section in self.sections if section.heading]


def _bullet(text: str, search_words: str = "") -> Block:
    return Block("bullet", (text,), search_words)


def _house_blocks(game: Game[Any], house: House | None) -> Iterator[Block]:
    for rule in game.house_rules:
        if house and rule.name in house.rules:
            yield _bullet(
                f"**House rule:** we play `{rule.name}={house.rules[rule.name]}`. {rule.help}."
            )
    for note in house.notes if house else ():
        yield _bullet(f"**House note.** {note}")


def _option(rule: Field, default: str) -> Block:
    usual = f" (usually {default})" if default else ""
    return _bullet(f"`{rule.name}={rule.kind.label}` - {rule.help}{usual}.")


def page_for(game: Game[Any], house: House | None = None, own: OwnGameRecord | None = None) -> Page:
    if game.definition:
        sections = [
            Section("", [Block("text", (game.summary,))]),
            *read_sections(own.page if own else ""),
        ]
    else:
        sections = read_sections(page_file(game.key).read_text(encoding="utf-8"))
    example = [
        block for section in sections if section.heading == TO_TYPE for block in section.blocks
    ]
    sections = [section for section in sections if section.heading != TO_TYPE]
    if ours := list(_house_blocks(game, house)):
        sections.append(Section(OUR_HOUSE, ours))
    if game.playable:
        verbs = main_verbs(game)
        entries = [_bullet(f"`{usage(verb)}` - {verb.help}.", "log enter record") for verb in verbs]
        lead_in = (
            [Block("text", ("For example:",))] if example and example[0].kind == "code" else []
        )
        sections.append(Section(TO_TYPE, entries + lead_in + example))
    if game.house_rules:
        defaults = written_rules(game, smallest_table(game, {}))
        sections.append(
            Section(
                HOUSE_OPTIONS, [_option(rule, defaults[rule.name]) for rule in game.house_rules]
            )
        )
    return Page(game, sections, game.author.url if game.author else own.url if own else "")
