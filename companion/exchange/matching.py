"""Telling which of a file's sessions the book has, which the file has changed, and which are new.

Only the book is asked, under today's names for players and games. A session from a file with ids is
known by its id. Any other is known by what it says, so a corrected row looks new, and leaves behind a
stored session that no row matches. Those two are then paired.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, starmap
from typing import NamedTuple

from companion.book import Book
from companion.book.records.lineage import relation
from companion.book.records.merged_games import counted_as
from companion.book.records.session import Session, Summary, id_for
from companion.core.names import fold
from companion.scoring import clock
from companion.scoring.sheets.editing import under_todays_names

TAKEN_BACK = "taken back"
_ENOUGH_ALIKE = 7  # rows and scores in common, which two files would not have by chance


class _Facts(NamedTuple):
    """What two versions of a session may have in common."""

    game: str
    day: object
    row: str
    players: frozenset[str]
    scores: tuple[float, ...]
    standings: frozenset[tuple[object, ...]]


class Incoming(NamedTuple):
    session: Session
    where: str
    has_own_id: bool
    is_dated: bool
    has_entries: bool  # as a sheet or pad does, where other files give only a result


class ChangedRow(NamedTuple):
    stored: Summary
    incoming: Incoming


@dataclass
class Matches:
    new: list[Incoming] = field(default_factory=list)
    changed: list[ChangedRow] = field(default_factory=list)
    known: list[Summary | None] = field(default_factory=list)  # None for one that is damaged
    gone: list[Summary] = field(default_factory=list)  # from the file, since it was imported
    unsure: int = 0  # undated rows that are like stored sessions, and may be other games

    @property
    def stored(self) -> list[Summary]:
        """The sessions that a row was matched with."""
        return [*filter(None, self.known), *(each.stored for each in self.changed)]


Pair = tuple[Summary, Incoming]
Key = Callable[[_Facts], Hashable]  # None where it says nothing

# What stays the same when one thing in a row is corrected, surest first.
_CORRECTIONS: Sequence[Key] = (
    lambda each: (each.game, each.day, each.players, each.row),
    lambda each: (each.game, each.day, each.players),
    lambda each: (each.game, each.day, each.scores) if each.scores else None,
    lambda each: (each.game, each.day, each.row),
    lambda each: (each.game, each.standings, each.scores or each.row),
    lambda each: (each.day, each.standings),
)


def _row(session: Session | Summary) -> str:
    """An imported session's time of day is its place in the file."""
    return session.began.partition("T")[2]


class Matcher:
    def __init__(self, book: Book, *, as_new: bool, update: bool) -> None:
        self._book, self._roster = book, book.roster()
        self._merged_games = counted_as(book.game_aliases.all())
        self._as_new, self._update = as_new, update
        summaries = book.sessions.summaries(with_bin=True)
        taken_back = {each.id for each in summaries if each.binned and each.imported == TAKEN_BACK}
        self._stored = {each.id: each for each in summaries if each.id not in taken_back}
        self._ids = set(book.sessions.ids()) - taken_back  # with those that are damaged
        self._by_source = {each.source: each for each in self._stored.values() if each.source}
        self._matched: set[str] = set()
        self.matches = Matches()

    def set_aside_known(self, file: Sequence[Incoming]) -> list[Incoming]:
        """Settles those that the book knows, and gives the rest.

        Rows without dates are often alike by chance. They are surely known only where the file
        holds all of an earlier import, each row in its place.
        """
        is_undated = not any(each.is_dated or each.has_own_id for each in file)
        if is_undated and self._as_new:
            # The same command on the same day finds them again, and so completes an interrupted import.
            stem = id_for(" ".join([str(clock.today()), *(each.session.id for each in file)]))
            file = [_with_id(each, id_for(f"{each.session.id} {stem}")) for each in file]
            return [each for incoming in file if (each := self._unless_known_by_id(incoming))]
        pairs = list(chain(*self._in_place(file, self._is_the_same))) if is_undated else []
        if pairs and (len(pairs) == len(file) or self._is_no_coincidence(pairs)):
            return list(map(self._with_a_free_id, self._settle_all(pairs, file)))
        before = len(self._matched)
        known = [(old, new) for new in file if (old := self._by_source.get(new.session.source))]
        rest = self._settle_all(known, file)
        rest = [each for incoming in rest if (each := self._unless_known_by_id(incoming))]
        rest = self._pair(
            rest,
            self._unmatched(),
            lambda each: (each.game, each.day, each.players),
            self._is_a_copy,
        )
        if is_undated and not self._update:
            self.matches.unsure += len(self._matched) - before
        return rest

    def pair_the_rest(self, rest: list[Incoming]) -> None:
        """Pairs each row that looks like a correction with its session. The others are new."""
        if not self._as_new:
            for pairs in list(self._in_place(rest, self._is_mostly_the_same)):
                if self._is_no_coincidence(pairs) or all(
                    self._is_of_one_night(*each) for each in pairs
                ):
                    rest = self._settle_all(pairs, rest)
            left = [each for each in self._unmatched() if not each.binned]
            found = Counter(
                self._stored[each].imported for each in self._matched & self._stored.keys()
            )
            lost = Counter(each.imported for each in left)
            # Most of these imports is in the file, so it is a later version of theirs.
            same_file = [each for each in left if found[each.imported] >= lost[each.imported]]
            for key in _CORRECTIONS:
                rest = self._pair(rest, same_file, key)
            self.matches.gone += [each for each in same_file if each.id not in self._matched]
        self.matches.new += rest

    def _with_a_free_id(self, incoming: Incoming) -> Incoming:
        while incoming.session.id in self._ids:
            incoming = _with_id(incoming, id_for(f"{incoming.session.id} again"))
        return incoming

    def _unless_known_by_id(self, incoming: Incoming) -> Incoming | None:
        session_id = incoming.session.id
        if session_id not in self._ids:
            return incoming
        if session_id in self._matched:  # the row that first had this id has been corrected since
            return self._unless_known_by_id(_with_id(incoming, id_for(f"{session_id} again")))
        if stored := self._stored.get(session_id):
            self._settle(stored, incoming)
        else:
            self.matches.known.append(None)
        return None

    def _unmatched(self) -> list[Summary]:
        """The imported sessions that no row has been matched with."""
        return [
            each for each in self._stored.values() if each.imported and each.id not in self._matched
        ]

    def _in_place(
        self, file: Sequence[Incoming], fits: Callable[[Summary, Incoming], bool]
    ) -> Iterator[list[Pair]]:
        """For each import, its unmatched sessions, if every one fits the row that is now in its place."""
        by_row = {_row(each.session): each for each in file if not each.has_own_id}
        imports = defaultdict(list)
        for summary in self._unmatched() if by_row else ():
            imports[summary.imported].append(summary)
        for stored in sorted(imports.values(), key=len, reverse=True):
            rows = {_row(each): each for each in stored}
            if len(rows) == len(stored) and all(
                row in by_row and fits(old, by_row[row]) for row, old in rows.items()
            ):
                yield [(old, by_row.pop(row)) for row, old in rows.items()]

    def _pair(
        self,
        rest: list[Incoming],
        stored: Sequence[Summary],
        key: Key,
        fits: Callable[[Summary, Incoming], bool] = lambda stored, incoming: True,
    ) -> list[Incoming]:
        """Gives those that found no pair."""
        free = [each for each in rest if not each.has_own_id] if stored else []
        is_dated = any(each.is_dated for each in free)
        waiting: dict[Hashable, list[Summary]] = defaultdict(list)
        for summary in stored if free else ():
            if summary.id not in self._matched and (its := key(self._facts(summary, is_dated))):
                waiting[its].append(summary)
        pairs = []
        for incoming in free:
            alike = waiting[key(self._facts(incoming.session, is_dated))]
            if pair := next((each for each in alike if fits(each, incoming)), None):
                alike.remove(pair)
                pairs.append((pair, incoming))
        return self._settle_all(pairs, rest)

    def _settle_all(self, pairs: Sequence[Pair], file: Sequence[Incoming]) -> list[Incoming]:
        """Gives the file's other rows."""
        for pair in pairs:
            self._settle(*pair)
        settled = {incoming.session.id for _, incoming in pairs}
        return [each for each in file if each.session.id not in settled]

    def _settle(self, stored: Summary, incoming: Incoming) -> None:
        self._matched.add(stored.id)
        if not stored.binned and self._has_news(stored, incoming):
            self.matches.changed.append(ChangedRow(stored, incoming))
        else:
            self.matches.known.append(stored)

    def _has_news(self, stored: Summary, incoming: Incoming) -> bool:
        """A file that has not changed leaves alone whatever was corrected in the book."""
        new = incoming.session
        if stored.source and stored.result.lowest_wins != new.result.lowest_wins:
            return True
        if stored.source == new.source:
            is_as_filed = stored.result == new.result and (
                stored.date == new.date or not incoming.is_dated
            )
            if is_as_filed or not self._is_read_differently(stored, new):
                return False
        if not (stored.source or incoming.has_own_id) and stored.id == new.id:
            return False  # the first release kept no digest, so a difference may be a correction
        if incoming.has_entries:
            return self._relation(stored, incoming) not in ("same", "behind")
        if stored.status != "finished" and new.status != "finished":
            return False
        old_facts, new_facts = self._both(stored, incoming)
        if old_facts._replace(row="") != new_facts._replace(row=""):
            return True
        if (stored.friendly, stored.status) != (new.friendly, new.status):
            return True
        # Only a file's second version can have changed the note, which is not in a summary.
        return bool(stored.source) and self._book.sessions.find(stored.id).note != new.note

    def _is_read_differently(self, stored: Summary, new: Session) -> bool:
        """For an unchanged row: an update was taken back, or an earlier release misread it."""
        if changes := self._book.sessions.find(stored.id).changes:
            return changes[-1].kind == "revert"
        return stored.players == new.result.players

    def _relation(self, stored: Summary, incoming: Incoming) -> str:
        """Under today's names. The book's own definition of the game stands."""
        old, new = (
            under_todays_names(self._book, each, self._roster)
            for each in (self._book.sessions.find(stored.id), incoming.session)
        )
        if len({facts.game for facts in self._both(stored, incoming)}) == 1:
            new = new._replace(game=old.game, definition=old.definition)
        rules = {**new.rules, **old.rules}  # a later release may have added one
        old = old._replace(rules=rules, binned=False)
        return relation(new if incoming.is_dated else new._replace(date=old.date), old)

    def _facts(self, session: Session | Summary, is_dated: bool) -> _Facts:
        def today(players: Sequence[str]) -> frozenset[str]:
            return frozenset(fold(self._roster.known_as(name)) for name in players)

        sides = session.result.standings
        return _Facts(
            self._merged_games.get(session.game, session.game),
            session.date if is_dated else None,
            _row(session),
            today(session.result.players),
            tuple(sorted(side.score for side in sides if side.score is not None)),
            frozenset((today(each.players), each.score, each.place, each.winner) for each in sides),
        )

    def _both(self, stored: Summary, incoming: Incoming) -> tuple[_Facts, _Facts]:
        is_dated = incoming.is_dated
        return self._facts(stored, is_dated), self._facts(incoming.session, is_dated)

    def _is_the_same(self, stored: Summary, incoming: Incoming) -> bool:
        old, new = self._both(stored, incoming)
        has_one_result = (old.game, old.standings) == (new.game, new.standings)
        return has_one_result or stored.source == incoming.session.source

    def _is_a_copy(self, stored: Summary, incoming: Incoming) -> bool:
        """The same result, or a longer or shorter sheet. One with no entries could be the start of any."""
        if not incoming.has_entries:
            return self._is_the_same(stored, incoming)
        how = self._relation(stored, incoming)
        have_entries = incoming.session.entries and self._book.sessions.find(stored.id).entries
        return how == "same" or (how != "parted" and bool(have_entries))

    def _is_mostly_the_same(self, stored: Summary, incoming: Incoming) -> bool:
        """As a row is after a correction, or when the file is read with another flag or heading."""
        old, new = self._both(stored, incoming)
        if old.standings == new.standings:
            return True
        if old.day != new.day or old.players.isdisjoint(new.players):
            return False
        if incoming.has_entries:
            before: Sequence[object] = self._book.sessions.find(stored.id).entries
            after: Sequence[object] = incoming.session.entries
        elif old.scores and new.scores:
            before, after = old.scores, new.scores
        else:  # numbers that were read as scores and now as places
            return old.players == new.players and old.scores != new.scores
        kept = (Counter(before) & Counter(after)).total()
        if old.players != new.players:  # a name or a column has changed, so the scores have not
            return kept == min(len(before), len(after))
        return kept * 2 >= len(before) > 0

    def _is_of_one_night(self, stored: Summary, incoming: Incoming) -> bool:
        """A winner alone, or a few scores without a date, may be alike in two games by chance."""
        old, new = self._both(stored, incoming)
        is_one_game = old.game == new.game or (bool(old.scores) and old.standings == new.standings)
        return is_one_game and old.day == new.day and (incoming.is_dated or incoming.has_entries)

    def _is_no_coincidence(self, pairs: Sequence[Pair]) -> bool:
        scores = (set(old.scores) & set(new.scores) for old, new in starmap(self._both, pairs))
        return sum(1 + len(shared) for shared in scores) >= _ENOUGH_ALIKE


def _with_id(incoming: Incoming, session_id: str) -> Incoming:
    return incoming._replace(session=incoming.session._replace(id=session_id))
