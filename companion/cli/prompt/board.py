"""What the prompt keeps in view and completes, for one session."""

from collections.abc import Sequence

from companion.cli import session_view as view
from companion.cli.output import Line
from companion.cli.prompt.questions import starting_with
from companion.core.common_verbs import verbs_of
from companion.core.names import fold, near_matches
from companion.core.phrases import counted
from companion.core.suggestions import suggestions
from companion.scorekeeper.scorecard import Scorecard

COMMANDS = {
    "undo": "Take back the last entry",
    "redo": "Put it back",
    "show": "List the numbered entries",
    "fix N ENTRY": "Replace entry N; fix N remove takes it out",
    "keep": "Keep the entry that was just refused, marked with a !",
    "rules [WORDS]": "The rules, or the answer to a question",
    "abandon": "Stop, and keep the session out of the standings",
    "again": "A rematch",
    "new": "Another game",
    "help": "This list",
    "quit": "Leave. Everything is already saved",
}


def help_lines(card: Scorecard) -> list[Line]:
    width = max(map(len, COMMANDS))
    return [
        Line("Entries. The start of a name is enough, and Tab completes.", "strong"),
        *view.verb_help(card.at, common=True),
        Line("Commands", "strong"),
        *(Line(f"  {name:<{width}}  {what}", hang=width + 4) for name, what in COMMANDS.items()),
    ]


def instead_of_an_entry(line: str) -> str:
    """For a line that names no player, and may have been a command or a question."""
    first, *rest = line.split()
    if len(rest) > 2:
        return "To ask a question, begin with: rules"
    near = near_matches(first, (command.split()[0] for command in COMMANDS))
    return f"Or did you mean {near[0]}?" if near else "For what you can type: help"


def _hint(card: Scorecard, typed: str) -> str:
    first = fold(typed).partition(" ")[0]
    for command, what in COMMANDS.items():
        if first == command.split()[0]:
            return f"{command}: {what}"
    verbs = verbs_of(card.game)
    if not card.session.is_live and first not in verbs:
        return f"again | new | {'tiebreak PLAYER | ' * card.can_play_off}undo | quit"
    if not first:
        return f"{view.next_pattern(card.at)} | undo | end | help"
    verb = verbs.get(first) or next(iter(verbs.values()))
    return view.pattern(card.at, verb, with_fields=True)


def in_view(card: Scorecard, news: Sequence[str], typed: str) -> list[Line]:
    entries = counted(len(card.session.entries), "entry", "entries")
    return [
        Line(""),
        *(Line(line, "warning", 2) for line in news),
        Line(f"{view.name_of(card)}, {entries}", "quiet"),
        *view.state(card),
        Line(_hint(card, typed), "quiet", 2),
    ]


def completions(card: Scorecard, words: Sequence[str], partial: str) -> list[str]:
    if len(words) >= 2 and fold(words[0]) == "fix":
        steps = {str(number): step for number, step in enumerate(card.replay.steps, start=1)}
        step = steps.get(words[1])
        return suggestions(step.before, words[2:], partial) if step else []
    commands = [command.split()[0] for command in COMMANDS]
    if words and fold(words[0]) in commands:
        return []
    entries = suggestions(card.at, words, partial)
    # `a` and Tab should give Ann, not a choice between Ann, again and abandon.
    players = [word for word in entries if word not in verbs_of(card.game)]
    if words:
        return entries
    if partial and players and card.session.is_live:
        return players
    return entries + starting_with(partial, commands)
