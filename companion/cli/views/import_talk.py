"""In a terminal: asking about an import, and taking changes to it, before anything is saved."""

from collections.abc import Sequence

import typer

from companion.book import Book
from companion.cli.asking import ask, choose
from companion.cli.views.import_preview import show_reading
from companion.cli.views.imports import counts_in_words, progress
from companion.core.names import fold
from companion.core.phrases import counted, listing
from companion.core.problems import Refusal
from companion.exchange import memory, planning
from companion.exchange.changes import changed
from companion.exchange.options import LAYOUTS, ROLES, Options
from companion.exchange.planning import ImportChoices, ImportPlan
from companion.exchange.proposals import Proposal
from companion.exchange.tables.mapping import ColumnMapping
from companion.terminal.output import Line, problem_lines, say

_CHANGES = {
    "D player": f"Gives a column, by letter or heading, a role: {listing(ROLES, 'or')}.",
    **{f"layout {name}": f"Reads it as {words}." for name, words in LAYOUTS.items()},
    "header 2": "The row that holds the headings, or 0 for none.",
    "rows 3-9": "The rows to read.",
    "game Rummy": "The game, where no column says.",
    "lowest": "The lowest score wins. To change back, type highest.",
    "running": "The numbers are running totals.",
    "sideways": "The players run down the side.",
    "absent 0": "What stands for someone who did not play. Any other flag is typed this way too.",
    "back": "Takes back your last change.",
}


class ImportTalk:
    """Raises `typer.Abort` if the user stops."""

    def __init__(self, book: Book, choices: ImportChoices) -> None:
        self._book, self.choices = book, choices
        self._who_wins: dict[str, bool] = {}
        self.confirmed: list[Proposal] = []  # the files that were shown and accepted

    def _read(self, file: Proposal, options: Options) -> Proposal:
        return planning.read(self._book, file.path, options)

    def _plan(self, *files: Proposal) -> ImportPlan:
        return planning.plan_import(self._book, files, self.choices, progress, self._who_wins)

    def _with_its_games(self, file: Proposal) -> tuple[Proposal, ImportPlan]:
        """Asks which game it is, and who wins any that is new."""
        while file.lacks_a_game:
            game = ask(f"Which game is {file.path} about?")
            file = self._read(file, file.given._replace(game=game or None))
        plan = self._plan(file)
        unsure = [each.title for each in plan.new_games if each.key in plan.taken_for_highest]
        for title in unsure:
            question = f"{title} is new. Does the highest score win, or the lowest?"
            is_lowest = choose(question, "highest", "lowest", default="highest") == "lowest"
            if is_lowest and {draft.game for draft in file.reading.drafts} == {title}:
                file = self._read(file, file.given._replace(lowest_wins=True))
            self._who_wins[fold(title)] = is_lowest and not file.options.lowest_wins
        return file, self._plan(file) if unsure else plan

    def about_table(self, file: Proposal) -> Proposal:
        """The reading that the user accepts, or accepted for a file with the same headings."""
        if not self.choices.dry_run and (recalled := memory.recall(self._book, file)):
            file, plan = self._with_its_games(self._read(file, recalled))
            if not (file.doubts or file.reading.is_refused or plan.bad):
                say(
                    f"{file.path} has headings that you have seen to before, so it is read the same way."
                )
                return file
        shown = [file]
        while mapping := shown[-1].reading.mapping:
            shown[-1], plan = self._with_its_games(shown[-1])
            others = [
                way.options
                for way in show_reading(shown[-1], shown[-1].reading.mapping or mapping, plan)
            ]
            if self._is_accepted(shown, mapping, plan, others):
                break
        self.confirmed.append(file := shown[-1]._replace(doubts=()))
        return file

    def _is_accepted(
        self,
        shown: list[Proposal],
        mapping: ColumnMapping,
        plan: ImportPlan,
        others: Sequence[Options],
    ) -> bool:
        """If it is not, the last of `shown` is now the reading to show."""
        file = shown[-1]
        by_number = {str(number): options for number, options in enumerate(others, start=1)}
        accepting, what_next = self._way_to_accept(file, plan)
        column = (mapping.having("player") or mapping.table.columns)[-1].letter
        example = f"{column} {'skip' if file.reading.drafts else 'player'}"
        say(
            "",
            what_next,
            f"Or change it, as in: {example}, layout pad, rows 2-9. Type ? for more, q to stop.",
        )
        while (word := fold(typed := ask(">"))) not in accepting:
            if word in ("", "y", "yes"):
                say(what_next)
            elif word in ("n", "no"):
                raise typer.Abort
            elif word in ("?", "help"):
                say(*(Line(f"  {each:<16}{words}", hang=18) for each, words in _CHANGES.items()))
            elif word in ("back", "undo"):
                del shown[max(len(shown) - 1, 1) :]
                return False
            else:
                try:
                    shown.append(
                        self._read(file, by_number.get(word) or changed(file, typed, mapping.table))
                    )
                    return False
                except Refusal as refusal:
                    say(*problem_lines(refusal.problems))
        self.choices = self.choices._replace(skip_bad=self.choices.skip_bad or word == "skip")
        return True

    def _way_to_accept(self, file: Proposal, plan: ImportPlan) -> tuple[Sequence[str], Line]:
        """What may be typed to accept the reading, and a line that says so."""
        if plan.conflicts or len(plan.bad) == len(file.reading.drafts):
            return (), Line("It cannot be imported as it is.", "error")
        verb = "see that it would import" if self.choices.dry_run else "import"
        counts = counts_in_words(plan, verb, "update")
        if plan.bad and not self.choices.skips_bad_rows:
            return ["skip"], Line(f"Correct the file, or type skip to {counts}", "warning")
        return ("", "y", "yes"), Line(f"Press Enter to {counts}", "good")

    def about_sessions(self, files: Sequence[Proposal]) -> ImportPlan:
        """Asks about rows that may be sessions which the book has."""
        plan = self._plan(*files)
        alike = ("import.undated", "import.forgotten-seat")
        asked = [each for each in plan.remarks if each.code in (*alike, "import.changed")]
        if not asked:
            return plan
        say(*(Line(each.message, "warning", hang=2) for each in asked[:3]))
        if asked[0].code in alike:
            answer = choose("Are they the same games, or other games?", "same", "other")
        elif any(each.incoming.has_own_id for each in plan.differing):
            answer = choose("Update the book, or leave it?", "update", "leave", default="leave")
        else:
            rows = counted(len(plan.differing), "changed row")
            question = f"Update the book from the {rows}, add as other games, or leave it?"
            answer = choose(question, "update", "add", "leave", default="leave")
        self.choices = self.choices._replace(
            update=answer in ("same", "update"), as_new=answer in ("other", "add")
        )
        return plan if answer == "leave" else self._plan(*files)
