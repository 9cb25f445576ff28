"""Working out what an import would do. Nothing here writes."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime, time, timedelta
from functools import partial, reduce
from itertools import chain, islice
from typing import Any, NamedTuple

from companion.book import Book
from companion.book.records import digests
from companion.book.records.roster import Alias, Roster
from companion.book.records.session import (
    ID_LENGTH,
    SHOWN_ID_LENGTH,
    Session,
    id_for,
    is_id,
    time_stamp,
)
from companion.copies.mentions import Person, with_clean_notes
from companion.core.game import Definition, Game
from companion.core.names import fold
from companion.core.problems import Invalid, Problem
from companion.exchange import remarks
from companion.exchange.doubts import Background
from companion.exchange.forgotten import ForgottenNames
from companion.exchange.imported_games import GameFinder
from companion.exchange.matching import ChangedRow, Incoming, Matcher, Matches
from companion.exchange.options import Options
from companion.exchange.proposals import Proposal, other_proposals, propose
from companion.exchange.readers import open_file
from companion.scoring.enrolling import newcomers
from companion.scoring.sheets.draft import Draft
from companion.scoring.sheets.vetting import Vetted, refused, vet

Progress = Callable[[Sequence[Any], str], Iterable[Any]]

_MOST_OFFERS = 5


class ImportChoices(NamedTuple):
    """What to do with the sessions, however they were read. Each is named after its flag."""

    dry_run: bool = False
    update: bool = False
    as_new: bool = False
    skip_bad: bool = False
    force: bool = False

    @property
    def skips_bad_rows(self) -> bool:
        return self.skip_bad or self.force

    def flags(self) -> list[str]:
        return [f"--{name.replace('_', '-')}" for name, is_on in self._asdict().items() if is_on]


class ImportPlan(NamedTuple):
    id: str
    new: list[Session]
    updates: list[ChangedRow]
    differing: list[ChangedRow]  # changed in the file, and to be left as they are
    already_there: int
    troubled: list[Vetted]  # with problems of any level
    new_players: list[str]
    new_games: list[Definition]
    turned_games: list[Definition]  # that an earlier import took for highest-wins
    taken_for_highest: set[str]  # the keys of new games whose scores may count the other way
    people: Mapping[str, str]  # our names for the ids that the files give their players
    table_ids: list[str]
    remarks: list[Problem]  # some may stop the import

    @property
    def bad(self) -> list[Vetted]:
        return [vetted for vetted in self.troubled if vetted.is_bad]

    @property
    def has_few_bad_rows(self) -> bool:
        """Where many are bad, the good ones are likely to be misread too."""
        good = len(self.new) + len(self.updates) + len(self.differing) + self.already_there
        return len(self.bad) <= max(good // 4, min(good, 2))

    @property
    def conflicts(self) -> list[Problem]:
        """Where the reading goes against a game, or an earlier reading, that the book has."""
        codes = ("import.lowest-wins", "import.read-before")
        return [each for each in self.remarks if each.stops and each.code in codes]

    def is_refused(self, choices: ImportChoices) -> bool:
        has_bad_rows = bool(self.bad) and not choices.skips_bad_rows
        return has_bad_rows or any(remark.stops for remark in self.remarks)


class ReadingOffer(NamedTuple):
    """A reading that has been tried against the book, so that its command works."""

    proposal: Proposal
    skips_bad_rows: bool
    is_taken_for_highest: bool

    def flags(self, given: Options) -> list[str]:
        return self.proposal.options.flags(given) + (["--skip-bad"] if self.skips_bad_rows else [])


def read(book: Book, path: str, options: Options) -> Proposal:
    game = GameFinder(book).known(options.game) if options.game else None
    people = {alias.old: alias.new for alias in book.outside_ids.all()}
    background = Background(book.roster().knows, bool(game and game.lowest_wins), people)
    return propose(path, open_file(path, options, background), options)


def offers_for(book: Book, first: Proposal, choices: ImportChoices) -> list[ReadingOffer]:
    """The readings of a file that is in doubt or has bad rows. Those that skip no row come first."""
    offers = []
    for each in islice(
        chain([first] if first.is_in_doubt else [], other_proposals(first)), _MOST_OFFERS
    ):
        plan = plan_import(book, [each], choices)
        has_good_rows = len(plan.bad) < len(each.reading.drafts) and plan.has_few_bad_rows
        if has_good_rows and not plan.conflicts:
            skips = bool(plan.bad) and not choices.skips_bad_rows
            offers.append(ReadingOffer(each, skips, bool(plan.taken_for_highest)))
    return sorted(offers, key=lambda offer: offer.skips_bad_rows)


def _identity(draft: Draft, session: Session) -> str:
    """What makes a row the same row in another copy of its file, however that was saved."""
    if draft.finishes:
        sides = [(side.players, side.score, side.place, side.winner) for side in draft.finishes]
        return digests.results_text(session.game, draft.date, sides)
    return digests.entries_text(session.game, draft.date, session.sides, session.entries)


def _incoming(draft: Draft, session: Session, row: int, repeats: Counter[str]) -> Incoming:
    """Without a time of its own it gets one that keeps the file's order, and is the same on any machine."""
    identity = _identity(draft, session)
    known_by = draft.id or identity
    repeats[known_by] += 1
    is_own_id = is_id(known_by) and repeats[known_by] == 1
    session_id = known_by if is_own_id else id_for(f"{known_by} {repeats[known_by]}")
    details = digests.details_text(
        rounds=draft.rounds,
        rules=draft.rules,
        comments=draft.comments,
        note=draft.note,
        friendly=draft.friendly,
        abandoned=draft.abandoned,
    )
    in_order = datetime.combine(session.date, time.min, UTC) + timedelta(milliseconds=row)
    session = session._replace(
        id=session_id,
        began=draft.began or time_stamp(in_order),
        recorded=len(session.records) == 1,
        source=id_for(f"{session_id} {identity} {details}"),
    )
    has_entries = not draft.finishes or len(session.records) > 1
    return Incoming(session, draft.where, bool(draft.id), bool(draft.date), has_entries)


def _vetted(draft: Draft, games: GameFinder, roster: Roster, *, force: bool) -> Vetted:
    if any(problem.stops for problem in draft.problems):
        return Vetted(draft, None, draft.problems)
    try:
        return vet(draft, games.game_for(draft), roster, force=force)
    except Invalid as refusal:
        return refused(draft, refusal)


def _matched(
    book: Book,
    files: Sequence[Proposal],
    games: GameFinder,
    choices: ImportChoices,
    progress: Progress,
    *,
    stand_ins: Mapping[str, str] = {},
    look_at: Callable[[list[Incoming]], None] = lambda sessions: None,
) -> tuple[Matches, list[Vetted], str]:
    """What the book makes of the files' sessions, those with problems, and the import's id."""
    # A forgotten name is read as its stand-in's nickname, since a nickname is never written.
    nicknames = [Alias(name, each, merge=False, nickname=True) for name, each in stand_ins.items()]
    roster = Roster(book.players.all(), [*book.aliases.all(), *nicknames])
    people = [Person([name], each) for name, each in stand_ins.items()]
    matcher = Matcher(book, as_new=choices.as_new, update=choices.update)
    troubled: list[Vetted] = []
    ids: dict[str, None] = {}  # two files may hold one session
    unknown = []
    undated: Counter[str] = Counter()  # but rows without dates are alike by chance
    for file in files:
        sessions: list[Incoming] = []
        repeats: Counter[str] = Counter()
        for row, draft in enumerate(progress(file.reading.drafts, "Checking")):
            vetted = _vetted(draft, games, roster, force=choices.force)
            if vetted.problems:
                troubled.append(vetted._replace(card=None))
            if vetted.card and not vetted.is_bad:
                session = reduce(with_clean_notes, people, vetted.card.session)
                incoming = _incoming(
                    draft, session, row, repeats if draft.date or draft.id else undated
                )
                if incoming.session.id not in ids:
                    ids[incoming.session.id] = None
                    sessions.append(incoming)
        look_at(sessions)
        unknown.append(matcher.set_aside_known(sessions))
    for rest in unknown:
        matcher.pair_the_rest(rest)
    # An import's id names only its own sessions, even where it gave undated rows new ids.
    renamed = [each.session.id for each in matcher.matches.new if each.session.id not in ids]
    return matcher.matches, troubled, id_for(" ".join([*ids, *renamed]))[:SHOWN_ID_LENGTH]


def _read_another_way(book: Book, table_ids: Sequence[str], matches: Matches) -> list[str]:
    """The earlier imports of these very tables that gave sessions which this reading does not."""
    earlier = {
        import_id for name, import_id in book.settings.all() if name[:ID_LENGTH] in table_ids
    }
    matched = {each.id for each in matches.stored}
    summaries = book.sessions.summaries() if earlier else []
    return sorted(earlier & {each.imported for each in summaries if each.id not in matched})


def _won_the_other_way(book: Book, names: Iterable[str]) -> list[Game[Any]]:
    """Those of the book's games that the user calls lowest-wins, and are not."""
    games = map(GameFinder(book).known, names)
    return list({game.key: game for game in games if game and not game.lowest_wins}.values())


def plan_import(
    book: Book,
    files: Sequence[Proposal],
    choices: ImportChoices,
    progress: Progress = lambda items, doing: items,
    who_wins: Mapping[str, bool] = {},
) -> ImportPlan:
    """`who_wins` says whether the lowest does, for the folded name of each game that was asked about."""
    drafts = [draft for file in files for draft in file.reading.drafts]
    called_lowest = {
        fold(draft.game): True
        for file in files
        if file.options.lowest_wins
        for draft in file.reading.drafts
    }
    games = GameFinder(book, drafts, {**who_wins, **called_lowest})
    forgotten = ForgottenNames(book)
    matched = partial(_matched, book, files, games, choices, progress)
    matches, troubled, import_id = matched(look_at=forgotten.look_at)
    # The same file with --lowest-wins corrects a game that it brought in the wrong way up.
    other_way = _won_the_other_way(book, called_lowest) if called_lowest else []
    again = {each.game for each in matches.stored}
    turned = {
        game.key: game.definition._replace(lowest_wins=True)
        for game in other_way
        if game.definition and game.is_plain and game.key in again and not games.created
    }
    for definition in turned.values():
        games.redefine(definition)
    stand_ins = forgotten.sure | (forgotten.likely if choices.update else {})
    if turned or stand_ins:
        matches, troubled, import_id = matched(stand_ins=stand_ins)

    def is_taken(changed: ChangedRow) -> bool:
        old, new = changed.stored.result, changed.incoming.session.result
        is_turned = new.lowest_wins and not old.lowest_wins and bool(called_lowest)
        return choices.update or (
            is_turned and changed.stored.source == changed.incoming.session.source
        )

    new = [incoming.session._replace(imported=import_id) for incoming in matches.new]
    updates = list(filter(is_taken, matches.changed))
    differing = [each for each in matches.changed if not is_taken(each)]
    saved = [*new, *(each.incoming.session for each in updates)]
    played = {session.game for session in saved}
    scored = {each.game for each in saved if any(side.score for side in each.result.standings)}
    roster = book.roster()
    new_players = list(
        dict.fromkeys(roster.known_as(name) for each in saved for name in newcomers(each, roster))
    )
    is_overruled = not (games.created or any(file.options.yes for file in files))
    table_ids = [file.reading.table_id for file in files if file.reading.table_id]
    may_double = new and table_ids and not choices.as_new
    doubled = _read_another_way(book, table_ids, matches) if may_double else []
    return ImportPlan(
        id=import_id,
        new=new,
        updates=updates,
        differing=differing,
        already_there=len(matches.known),
        troubled=troubled,
        new_players=new_players,
        new_games=[each for each in games.created.values() if each.key in played],
        turned_games=list(turned.values()),
        taken_for_highest=games.taken_for_highest & scored,
        people={
            key: stand_ins.get(name, name)
            for file in files
            for key, name in file.reading.people.items()
        },
        table_ids=table_ids,
        remarks=[
            *map(remarks.read_another_way, doubled),
            *(
                remarks.lowest_does_not_apply(game, stops=is_overruled)
                for game in other_way
                if game.key not in turned
            ),
            *([remarks.unsure_of_undated_rows(matches.unsure)] if matches.unsure else []),
            *remarks.under_another_game(differing if new else []),
            *remarks.stay_forgotten(stand_ins if saved else {}),
            *remarks.may_be_forgotten({} if choices.update or choices.as_new else forgotten.likely),
            *remarks.in_the_future(matches.new),
            *remarks.alike_but_for_punctuation(new_players, roster),
            *remarks.differences([] if matches.unsure else differing),
            *remarks.gone_from_the_file(
                [] if matches.unsure or any(each.is_bad for each in troubled) else matches.gone
            ),
        ],
    )
