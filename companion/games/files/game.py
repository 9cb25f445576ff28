"""A game file as an ordinary `Game`."""

from collections.abc import Iterator, Mapping, Sequence

from companion.core.box_records import CUT_SHORT, figure_names
from companion.core.common_verbs import WINNER
from companion.core.game import Definition, Entry, Field, Measure, Position, Verb
from companion.core.grid import Grid
from companion.core.kinds import ANY_NUMBER, Choice
from companion.core.numbers import write_number
from companion.core.phrases import counted, listing
from companion.core.problems import Invalid, Problem, error
from companion.core.scoring import final_totals, finish_with_totals, listed, score_verb
from companion.core.seating import written_rules
from companion.core.table import Sides, Table
from companion.games.files.arithmetic import as_score
from companion.games.files.boxes import box_verb, values_of
from companion.games.files.checking import check_failed, failing_sides
from companion.games.files.cover import ListedGame
from companion.games.files.design import IN_ORDER, PLAIN_BOX
from companion.games.files.grid import grid_at
from companion.games.files.hints import hints_at, question_for
from companion.games.files.pad import (
    At,
    Pad,
    Sums,
    due_box,
    has_dealer,
    open_boxes,
    playing,
    with_pad,
)
from companion.games.files.reading import read_design
from companion.games.files.rounds import (
    before_turn,
    decided,
    last_round,
    next_dealer,
    ranked,
    settled,
    whose_turn,
    with_unasked,
)
from companion.games.shared.joining import join_verb, seated

WON_OR_LOST = Verb(
    "we",
    "Everyone won, or everyone lost",
    "we won",
    values=(Field("outcome", Choice("won", "lost"), "Have you won or lost?"),),
    apply=lambda at, entry: at._replace(
        over=True, winners=frozenset(at.sides if entry["outcome"] == "won" else ())
    ),
    tell=lambda at, entry: f"Everyone {entry['outcome']}.",
    is_play=False,
    label="Won or lost",
)


def check_score(at: At, entry: Entry) -> Iterator[Problem]:
    final = with_pad(at._replace(scores=final_totals(at, entry)), running={})
    sums, design = Sums(final), at.state.design
    if design.rank and design.rank.reads & {*design.carry}:
        message = f"{at.game.title} is not won on {at.game.unit} alone."
        yield error("box.totals-do-not-decide", message, fix="Say who won, or log each round.")
    if design.is_plain:
        yield from _check_whole_rounds(at, final)
    for check in design.final_checks:
        if sides := failing_sides(sums, check, playing(final)):
            yield check_failed(
                final, check._replace(fix=check.fix or "Recount."), sides, "box.final"
            )


def _check_whole_rounds(at: At, final: At) -> Iterator[Problem]:
    """Where every round makes one sum, final totals add a multiple of it to what is logged."""
    total = at.state.design.boxes[PLAIN_BOX].total
    if total is None or total.constant is None:
        return
    due = as_score(total.constant)
    logged, made = (sum(score or 0 for score in each.scores) for each in (at, final))
    added = made - logged
    if added and (not due or added % due or added * due < 0):
        yield error(
            "own.totals",
            f"These make {write_number(made)}, which rounds of {write_number(due)} cannot give.",
            fix="Recount, or log the rounds one by one.",
        )


def apply_score(at: At, entry: Entry) -> At:
    return decided(finish_with_totals(at, entry))


def apply_join(at: At, entry: Entry) -> At:
    at, pad = seated(at, entry["player"], entry["score"]), at.state
    if pad.cells and not pad.design.is_one_pad:
        at = with_pad(at, waiting=pad.waiting | {entry["player"].side})
    return ranked(with_unasked(at))


class FileGame(ListedGame[Pad]):
    def __init__(self, definition: Definition) -> None:
        super().__init__(definition)
        design = self.design = read_design(self.file)
        self.house_rules, self.is_plain, self.card_list = (
            design.house,
            design.is_plain,
            design.cards,
        )
        self.decimal_places = max((box.places for box in design.boxes.values()), default=0)
        self.totals_decide = not (
            design.rank and (design.end_bonus or design.rank.reads & {*design.carry})
        )
        self.verbs = (WON_OR_LOST,) if design.wins == "together" else ()
        if not design.boxes:
            self.starting_score = None
            return
        box_verbs = tuple(map(box_verb, design.boxes.values()))
        score = score_verb("score Ann=31 Bob=18", check_score, amount=ANY_NUMBER, apply=apply_score)
        join = join_verb(ANY_NUMBER, default=0, apply=apply_join)
        self.verbs = (*box_verbs, score, *(self.verbs or [join]))
        self.measure = Measure("average score", "average")
        if not self.is_plain:
            self.boxes, self.hidden_figures = box_verbs, tuple(figure_names(design.boxes))

    def lowest_wins_at(self, table: Table) -> bool:
        condition = self.design.lowest_if
        return (
            bool(Sums(self.opening(table)).if_known(condition, 0))
            if condition
            else self.lowest_wins
        )

    def start(self, table: Table) -> Pad:
        return self.opening(table).state

    def opening(self, table: Table) -> At:
        pad = Pad(self.design, dealer=table.seats[0])
        return with_unasked(Position(self, table, pad, (0,) * len(table.sides)))

    def arrange(self, sides: Sides) -> Sides:
        if self.design.wins == "together":
            return (tuple(name for side in sides for name in side),)
        if len(sides) not in self.design.teams or any(len(side) > 1 for side in sides):
            return sides
        names = tuple(name for (name,) in sides)
        return names[::2], names[1::2]

    def check_rules(self, table: Table) -> Iterator[Problem]:
        sizes = [len(side) for side in table.sides]
        halves = [table.size // 2, (table.size + 1) // 2]
        if table.size in self.design.teams and sorted(sizes) != halves:
            wanted = listing(dict.fromkeys(halves))
            yield error(
                "table.teams",
                f"{table.size} play {self.title} as two teams of {wanted}, not as {listing(sizes)}.",
                fix="Name the players in seat order, without +.",
            )
        sums = Sums(self.opening(table))
        try:
            failed = [each for each in self.design.table_checks if failing_sides(sums, each, [0])]
            sums.so_far(self.design.rounds, 0)
        except Invalid as refusal:
            yield refusal.problems[0]._replace(fix="Check the house rules.", remedies=())
            return
        for check in failed:
            rules = written_rules(self, table).items()
            numbers = [f"{name} {value}" for name, value in rules if name in check.that.reads]
            here = listing([counted(table.size, "player"), *numbers])
            fix = check.fix or "Change a house rule, or the number of players."
            yield Problem(check.level, "box.table", f"{check.say} Here: {here}.", fix)

    def after_leaving(self, at: At) -> At:
        if at.state.dealer.side in at.gone:
            at = with_pad(at, dealer=next_dealer(at))
        return at if at.over else settled(with_unasked(at))

    def round_count(self, table: Table) -> int | None:
        return last_round(self.opening(table))

    def setup(self, table: Table) -> list[str]:
        is_as_summarised = all(table.rules[rule.name] == rule.default for rule in self.house_rules)
        lines = [self.summary] if is_as_summarised else []
        if table.size in self.design.teams and table.size > 2:
            lines.append("Sit as 2 teams, in alternate seats.")
        return lines

    def next_verb(self, at: At) -> str:
        return due_box(at).name if self.design.boxes else (self.verbs or [WINNER])[0].name

    def question(self, at: At, verb: Verb) -> str:
        box = self.design.boxes.get(verb.name)
        return question_for(at, box) if box else verb.question

    def still_due(self, at: At) -> Sequence[Verb]:
        if not at.state.cells or self.design.is_one_pad:
            return ()
        due = open_boxes(at)
        return [verb for verb in self.verbs if verb.name in due]

    def unspoken_verbs(self, at: At) -> Sequence[str]:
        due = self.next_verb(at)
        return [due, WON_OR_LOST.name] if self.design.wins == "together" and self.boxes else [due]

    def turn(self, at: At) -> int | None:
        if self.design.turns == IN_ORDER:
            return whose_turn(at)
        return at.state.dealer.side if has_dealer(at) else None

    def grid(self, at: At) -> Grid | None:
        return grid_at(at) if self.design.boxes else None

    def hints(self, at: At) -> list[str]:
        return hints_at(at)

    def pad_label(self, at: At, entry: Entry) -> str:
        if entry.verb.name not in self.design.boxes:
            is_in_a_round = at.state.cells and not self.design.is_one_pad
            return str(at.state.round) if entry.verb.name == "leave" and is_in_a_round else ""
        if self.design.turns:
            at = before_turn(at, entry["scores"][0][0].side)
        return entry.verb.name if self.design.is_one_pad else str(at.state.round)

    def pad_notes(self, at: At, entry: Entry) -> Mapping[int, str]:
        """The box of a turn, or what is known before a round is played, such as its bids."""
        design, box = self.design, self.design.boxes.get(entry.verb.name)
        if box is None or len(design.boxes) == 1 or design.is_one_pad:
            return {}
        if design.turns:
            return dict.fromkeys(listed(entry), box.name)
        if entry.verb is not self.verbs[0]:
            return {}
        values = values_of(box, at, entry).items()
        if box.is_tick and box.default:
            return {side: box.name for side, value in values if value}
        is_early = box.name not in design.together
        return {side: f"{box.name} {write_number(value)}" for side, value in values if is_early}

    def remarks(self, before: At, after: At) -> Mapping[int, str]:
        new = () if after.state.remarks is before.state.remarks else after.state.remarks
        return {side: listing(words for each, words in new if each == side) for side, _ in new}

    def is_short_of_its_end(self, at: At) -> bool:
        ends = self.design.ends
        if ends is None or self.design.rounds or "round" in ends.reads or self.is_plain:
            return False
        sums = Sums(with_pad(at, running={}))
        try:
            return all(sums.so_far(ends, side) == 0 for side in playing(at))
        except Invalid:
            return False

    def figures(self, at: At, places: Sequence[int]) -> Mapping[str, Sequence[int | None]]:
        pad = at.state
        carried = {
            name: [round(pad.carried.get((name, side), 0)) for side in at.sides]
            for name in self.design.carry
        }
        records = {
            name: [pad.records.get(side, {}).get(name) for side in at.sides]
            for name in self.hidden_figures
        }
        if at.stopped and self.boxes and (self.design.ends or self.design.rounds):
            records[CUT_SHORT] = [1 for _ in at.sides]
        return {**carried, **records}
