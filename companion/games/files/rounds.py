"""Scoring a round or a turn once its cells are full, and opening the next."""

from collections.abc import Sequence
from contextlib import suppress

from companion.core import limits
from companion.core.box_records import with_round
from companion.core.numbers import Number, write_number
from companion.core.problems import Invalid
from companion.core.remedies import log_entry
from companion.core.standings import merit, places_from
from companion.core.table import Player
from companion.games.files.arithmetic import LARGEST, as_score, exact
from companion.games.files.design import IN_ORDER
from companion.games.files.pad import At, Sums, open_boxes, playing, with_pad


def last_round(at: At) -> int | None:
    rounds = Sums(at).if_known(at.state.design.rounds, 0)
    return None if rounds is None else int(rounds)


def next_dealer(at: At) -> Player:
    seats = at.table.seats
    after = seats.index(at.state.dealer) + 1
    return next(
        (player for player in seats[after:] + seats[:after] if player.side not in at.gone),
        at.state.dealer,
    )


def charged(at: At, work: int) -> At:
    """Adds to the work of the session's formulas, which is capped because every command replays it."""
    work += at.state.work
    if work > limits.FORMULA_WORK.most:
        raise Invalid(
            "limit.formula-work",
            f"The limit is {limits.FORMULA_WORK.most:,} {limits.FORMULA_WORK.what}, and this has more.",
            fix="Make the game's formulas shorter.",
            remedies=[log_entry("To stop this session as it stands", "end")],
        )
    return at if work == at.state.work else with_pad(at, work=work)


def with_unasked(at: At) -> At:
    """Marks the cells whose box has a `when` that is known to be false."""
    conditional = [box for box in at.state.design.boxes.values() if box.when]
    at = with_pad(at, unasked=frozenset()) if conditional else at
    for box in conditional:
        sums = Sums(at)
        cells = {(box.name, side) for side in sums.sides if sums.if_known(box.when, side) == 0}
        at = charged(with_pad(at, unasked=at.state.unasked | cells), sums.work)
    return at


def settled(at: At, changed: Sequence[int] = ()) -> At:
    """The position once whatever can be scored has been. `changed` sides have new cells."""
    design = at.state.design
    if design.turns:
        return _turn_scored(at, changed)
    if not (at.state.cells and playing(at)) or open_boxes(at):
        return _running(at, changed) if design.is_one_pad else at
    if design.is_one_pad:
        # Its cells are kept, so that it can still be shown and added to.
        at = _scored(with_pad(at, carried={}, records={}), playing(at))
        return _finished(at)
    # In a plain game, a score that is forced in for someone who has left still counts.
    sides = sorted({*playing(at), *changed}) if design.is_plain else playing(at)
    at, has_ended = _has_ended(_scored(at, sides))
    return _next_round(_finished(at) if has_ended or _is_last_round(at) else ranked(at))


def _turn_scored(at: At, sides: Sequence[int]) -> At:
    """With no `sides`, somebody has left, which may be all that the game was waiting for."""
    if sides:
        at = with_pad(_scored(at, sides), cells={}, played=(*at.state.played, *sides))
    owed = at.state.last_turns
    if owed is None:
        at, has_ended = _has_ended(at, sides)
        if has_ended:
            owed = frozenset(at.staying if at.state.design.has_last_turn else ())
    if owed is not None:
        at = with_pad(at, last_turns=owed - {*sides, *at.gone})
    is_round_full = set(playing(at)) <= set(at.state.played)
    is_over = at.state.last_turns == frozenset() or (is_round_full and _is_last_round(at))
    at = _finished(at) if is_over else ranked(at)
    return _next_round(at) if is_round_full else at


def before_turn(at: At, side: int) -> At:
    """A side's second turn opens the next round, even if others have not had their first."""
    return _next_round(at) if side in at.state.played else at


def whose_turn(at: At) -> int | None:
    """The next in seat order, or None where turns do not go round."""
    pad = at.state
    if pad.design.turns != IN_ORDER:
        return None
    waiting = sorted(pad.last_turns or playing(at))
    latest = pad.played[-1] if pad.played else pad.latest
    return next((side for side in [*(s for s in waiting if s > latest), *waiting]), None)


def _next_round(at: At) -> At:
    pad = at.state
    following = with_pad(
        at,
        dealer=next_dealer(at) if pad.design.has_dealer else pad.dealer,
        round=pad.round + 1,
        cells={},
        waiting=frozenset(),
        played=(),
        latest=pad.played[-1] if pad.played else pad.latest,
    )
    return with_unasked(following)


def _added(at: At, amounts: Sequence[tuple[int, Number]]) -> At:
    at = at.adding(amounts)
    if not all(-LARGEST <= (score or 0) <= LARGEST for score in at.scores):
        raise Invalid(
            "formula.failed", "That gives a total of more than 12 digits.", fix="Check the numbers."
        )
    return at


def _with_scores(at: At, sums: Sums, sides: Sequence[int]) -> At:
    """The pad's worth for these sides, in place of what it was worth before."""
    pad = at.state
    worth = {side: sums.score_of(side) for side in sides}
    at = _added(at, [(side, worth[side] - pad.running.get(side, 0)) for side in sides])
    return with_pad(at, running={**pad.running, **worth}) if pad.design.is_one_pad else at


def _running(at: At, changed: Sequence[int]) -> At:
    sums = Sums(at, blank=0)
    sides = playing(at) if at.state.design.score.compares_sides else changed
    for side in sides:
        # A blank that counts 0 may be divided by, which is no fault of this entry.
        with suppress(Invalid):
            at = _with_scores(at, sums, [side])
    return charged(at, sums.work)


def _scored(at: At, sides: Sequence[int]) -> At:
    """With what these sides' cells give: scores, carried values, remarks and records."""
    pad, design, sums = at.state, at.state.design, Sums(at)
    carried = {
        (name, side): exact(as_score(sums.of(formula, side)))
        for name, formula in design.carry.items()
        for side in sides
    }
    remarks = tuple(
        (side, words)
        for words, formula in design.remarks.items()
        for side in sides
        if sums.of(formula, side)
    )
    records = {} if design.is_plain else {side: _records(at, side) for side in sides}
    at = with_pad(
        _with_scores(at, sums, sides),
        carried={**pad.carried, **carried},
        remarks=remarks,
        records={**pad.records, **records},
    )
    return charged(at, sums.work)


def _records(at: At, side: int) -> dict[str, int]:
    """A side's figures with this round's cells in them. A book keeps only whole figures."""
    pad = at.state
    cells = [
        (box.name, int(pad.cells.get((box.name, side), 0)), box.best)
        for box in pad.design.boxes.values()
        if not box.has_decimals and (box.is_added_to or (box.name, side) in pad.cells)
    ]
    rare = [box.name for box in pad.design.boxes.values() if box.when or pad.design.turns]
    return with_round(pad.records.get(side, {}), cells, rare)


def _afterwards(at: At) -> Sums:
    """For formulas in which `total` has the round in it."""
    return Sums(with_pad(at, running={}) if at.state.running else at)


def _has_ended(at: At, scorers: Sequence[int] = ()) -> tuple[At, bool]:
    """Whether `ends` is true for any side. After a turn, it is usually enough to ask who scored."""
    ends, sums = at.state.design.ends, _afterwards(at)
    if ends is None:
        return at, False
    sides = scorers if scorers and not ends.compares_sides else sums.sides
    has_ended = any(sums.of(ends, side) for side in sides)
    return charged(at, sums.work), has_ended


def _is_last_round(at: At) -> bool:
    rounds = at.state.design.rounds
    return rounds is not None and at.state.round >= Sums(at).of(rounds, 0)


def ranked(at: At, before_bonus: At | None = None) -> At:
    """With places by the file's `rank`, and then by the scores."""
    rank = at.state.design.rank
    if rank is None:
        return at
    sums = _afterwards(before_bonus or at)
    places = places_from([(-sums.of(rank, side), merit(at, side)) for side in at.sides])
    return charged(at._replace(places=tuple(places)), sums.work)


def _finished(at: At) -> At:
    design, played_out = at.state.design, at
    if design.end_bonus and not at.over:
        sums = _afterwards(at)
        bonuses = [(side, as_score(sums.of(design.end_bonus, side))) for side in sums.sides]
        told = [(side, f"got a bonus of {write_number(each)}") for side, each in bonuses if each]
        at = with_pad(_added(at, bonuses), remarks=(*at.state.remarks, *told))
    return decided(at, played_out)._replace(over=True)


def decided(at: At, before_bonus: At | None = None) -> At:
    """With its final places. Those who play together have won if they reached the end."""
    if at.state.design.wins == "together" and _has_ended(at)[1]:
        at = at._replace(winners=frozenset(at.sides))
    return ranked(at, before_bonus)
