"""Defining an event, and who is in it."""

from collections.abc import Sequence
from typing import Any

from companion.book import Book
from companion.book.records.event import EVENT_NAME, GROUP, ROUNDS, Entrants, Event
from companion.book.records.roster import Roster
from companion.core.game import Game
from companion.core.names import clean_name, find, fold
from companion.core.phrases import counted, listing
from companion.core.problems import Invalid, Refusal, error
from companion.core.remedies import Message, run_command
from companion.core.seating import find_rule
from companion.core.table import Sides
from companion.events.changing import Changed, changing_event, save
from companion.events.knockout import Place, first_draw
from companion.events.report import EventReport, game_of_event, report_on
from companion.events.seating.options import known_group, table_sizes
from companion.events.seating.splits import in_order
from companion.scoring import clock
from companion.scoring.enrolling import enrol, lookalikes
from companion.scoring.requests import Request


def _welcome(request: Request, players: Sequence[str]) -> list[Message]:
    """Enrols new players. A sender who can be asked is first asked about names close to known ones."""
    roster, fix = request.book.roster(), "If so, correct the name. If not, go on as it is."
    request.weigh([each._replace(fix=fix, remedies=()) for each in lookalikes(players, roster)])
    return enrol(request.book, players, roster, were_asked=request.on_doubt != "warn")


def game_to_play(book: Book, event: Event) -> Game[Any]:
    if game := game_of_event(book, event):
        return game
    raise Invalid(
        "game.unknown",
        f'{event.name} is played at "{event.game}", which is no longer among the games.',
        remedies=[run_command("Add it again, saying how it is won", "games add", event.game)],
    )


def refuse_if_over(report: EventReport) -> None:
    if report.champions:
        raise Refusal(
            error(
                "event.over",
                f"{report.name} is over: {listing(report.champions)} won it.",
                remedies=[run_command("See the standings", "events show", report.name)],
            )
        )


def opening_draw(book: Book, game: Game[Any], event: Event, entrants: Sequence[str]) -> list[Place]:
    """The first round of a knockout."""
    legal = table_sizes(book, game, event, len(entrants)).legal
    apart = [size for size, shape in legal.items() if len(shape) == size]
    if draw := first_draw(entrants, event.knockout or 2, apart):
        return draw
    message = f"Tables of {game.title} cannot bring {len(entrants)} down to one winner."
    fix = "Choose another size of table, or enter one more or one fewer."
    raise Refusal(error("event.no-bracket", message, fix=fix))


def _described(book: Book, event: Event) -> str:
    """Refuses an event that could not be seated."""
    if event.length is not None:
        ROUNDS.enforce(event.length)
        if event.length < 1:
            raise Invalid("event.rounds", "An event needs a round.", fix="Give 1 or more, or none.")
    game, entrants = game_to_play(book, event), Entrants(event.teams).of(event.players)
    field = counted(len(entrants), "team") if event.teams else len(entrants)
    if event.knockout:
        draw = opening_draw(book, game, event, entrants)
        byes = [name for name in entrants if Place((name,)) in draw]
        with_byes = f", with a bye for {listing(byes)}" if byes else ""
        return f"{event.name}: a knockout of {game.title} for {field}{with_byes}."
    sizes = list(map(sum, table_sizes(book, game, event, len(entrants)).tables(len(entrants))))
    tables = listing(
        f"{counted(sizes.count(size), 'table')} of {size}{' teams' if event.teams else ''}"
        for size in dict.fromkeys(sizes)
    )
    if resting := len(entrants) - sum(sizes):
        tables += f", and {resting} resting"
    rounds = "rounds" if event.length is None else counted(event.length, "round")
    how = "seated by standing" if event.swiss else "mixed"
    return f"{event.name}: {rounds} of {game.title} for {field}, at {tables}, {how}."


def _entered(event: Event, arriving: Sides, roster: Roster) -> Event:
    """The event with these players or teams in it. A team that has left may come back."""
    today = event.renamed(roster.known_as)
    arriving = tuple(tuple(known_group(side, roster)) for side in arriving)
    GROUP.enforce(len(today.players) + sum(map(len, arriving)))
    has_teams = bool(event.teams) if event.names else any(len(side) > 1 for side in arriving)
    teams, new = {fold(name): team for team in today.teams for name in team}, []
    for side in arriving:
        if has_teams != (len(side) > 1):
            message = f"{'+'.join(side)} is {'not ' if has_teams else ''}a team, unlike the others."
            fix = "Either all come as teams, written as Ann+Bob, or each is named alone."
            raise Invalid("event.team-size", message, fix=fix)
        for name in side:
            team = teams.get(fold(name))
            if team and (set(team) != set(side) or team in new):
                fix = "A player keeps to one team. If this is someone else, add an initial."
                message = f"{name} is already in the team {'+'.join(team)}."
                raise Invalid("event.two-teams", message, fix=fix)
            if name in today.players:
                fix = "If this is someone else, add an initial to the name."
                raise Invalid("event.already-in", f"{name} is already in {event.name}.", fix=fix)
        if has_teams and fold(side[0]) not in teams:
            teams |= dict.fromkeys(map(fold, side), side)
            new.append(side)
    players = known_group([*today.players, *(name for side in arriving for name in side)], roster)
    return event._replace(players=tuple(players), teams=(*event.teams, *new))


def _as_knockout(book: Book, game: Game[Any], event: Event) -> Event:
    """Winners go on together, so where the game makes teams they are fixed, in the order named."""
    if event.swiss or event.length is not None:
        message = "A knockout has no set number of rounds, and is not seated by standing."
        raise Invalid("event.knockout", message, fix="Leave those out, or the knockout.")
    sizes = table_sizes(book, game, event, len(Entrants(event.teams).of(event.players)))
    shape = sizes.legal[sizes.preferred or min(sizes.legal)]
    if not game.winnable or len(shape) < 2:
        message = f"Nobody beats anybody at {game.title}, so it can have no knockout."
        raise Refusal(error("event.no-final", message, fix="Play it in rounds instead."))
    if shape[0] > 1:
        if len(event.players) % shape[0]:
            message = f"{len(event.players)} players do not make teams of {shape[0]}."
            raise Invalid("event.team-size", message, fix="Name the teams, as in Ann+Bob.")
        teams = in_order(event.players, [shape[:1] * (len(event.players) // shape[0])]).tables[0]
        event = event._replace(teams=teams)
    return event._replace(knockout=len(shape))


def _about_the_final(book: Book, game: Game[Any], event: Event) -> list[Message]:
    """Warns players who enter alone that a final would crown a team, and says how to avoid it."""
    sizes = table_sizes(book, game, event, len(event.players))
    shape = sizes.final(len(event.players))
    if not game.winnable or len(shape) in (1, sum(shape)):
        return []
    alone = [size for size, sides in sizes.legal.items() if len(sides) == size]
    ways = [
        run_command(
            "For one champion, before the final", "events change", event.name, "--table", size
        )
        for size in alone[:1]
    ]
    return [Message(f"A final would seat {sum(shape)} in teams, and crown a team.", ways)]


def add(request: Request, event: Event, entrants: Sides, *, knockout: bool = False) -> Changed:
    """`event` has nobody in it yet."""
    book = request.book
    game = game_to_play(book, event)
    event = _entered(event, entrants, book.roster())._replace(
        name=clean_name(event.name, EVENT_NAME),
        rules={find_rule(game, name).name: value for name, value in event.rules.items()},
        began=clock.now(),
    )
    event = _as_knockout(book, game, event) if knockout else event
    messages = [Message(f"Added {_described(book, event)}")]
    if 0 < len(event.teams) < len(entrants):
        messages.append(Message(f"The teams are {listing(map('+'.join, event.teams))}."))
    if not (event.teams or event.knockout):
        messages += _about_the_final(book, game, event)
    with book.locked():
        for other in book.events.all():
            if request.id in other.requests:
                return Changed(report_on(book, other), [])
            if fold(other.name) == fold(event.name):
                raise Invalid(
                    "event.taken",
                    f"There is already an event {other.name}.",
                    fix="Choose another name.",
                    remedies=[run_command("Or forget that one", "events remove", other.name)],
                )
        messages += _welcome(request, event.players)
        return Changed(save(request, event, event), messages)


@changing_event
def change(
    request: Request, report: EventReport, length: int | None, table_size: int | None
) -> Changed:
    refuse_if_over(report)
    if report.event.knockout:
        message = f"{report.name} is a knockout, so its bracket sets its rounds and tables."
        raise Invalid("event.knockout", message, fix="For other tables, add another event.")
    if length is not None and length < len(report.played):
        message = f"{report.name} has already had {counted(len(report.played), 'round')}."
        raise Invalid("event.rounds", message, fix="Give that many or more.")
    event = report.event._replace(
        length=report.event.length if length is None else length,
        table_size=report.event.table_size if table_size is None else table_size,
        plan=(),
    )
    changed = Message(f"Changed to {_described(request.book, event)}")
    return Changed(save(request, report.event, event), [changed])


def _from_next_round(event: Event, entrants: Sequence[str], verb: str) -> Message:
    ending = "" if event.teams or len(entrants) > 1 else "s"
    return Message(f"{listing(entrants)} {verb}{ending} {event.name} from the next round.")


@changing_event
def join(request: Request, report: EventReport, arriving: Sides) -> Changed:
    book, roster = request.book, request.book.roster()
    if not arriving:
        raise Invalid("name.empty", "Nobody is named.", fix="Say who is joining.")
    event = _entered(report.event, arriving, roster)
    today = event.renamed(roster.known_as)
    joined = Entrants(today.teams).of(today.players)[len(report.present) :]
    # Leaving can end a knockout by a walkover, and that must not stop the leaver coming back.
    if any(each.is_final for each in report.played):
        refuse_if_over(report)
    drawn = {name for each in report.played for name in each.everyone}
    if report.bracket and not drawn.issuperset(joined):
        undo = run_command("If nothing is scored, first take it back", "events undo", event.name)
        message = f"The bracket of {event.name} is drawn, so it has no place for a newcomer."
        raise Refusal(error("event.drawn-up", message, remedies=[undo]))
    if event.teams != report.event.teams:
        table_sizes(book, game_to_play(book, event), event, GROUP.most)  # for the teams' sizes
    messages = [_from_next_round(event, joined, "join"), *_welcome(request, event.players)]
    return Changed(save(request, report.event, event), messages)


def find_entrant(report: EventReport, roster: Roster, names: Sequence[str]) -> str:
    """The entrant that these names stand for. Any one of a team's players stands for the team."""
    hint = f"In {report.name}: {listing(report.present) or 'nobody'}."
    named, players = [(player, player) for player in report.players], []
    for player in map(roster.known_as, names):
        # A whole name is never taken for the start of another: Ann is not Anna.
        if roster.knows(player) and player not in report.players:
            raise Invalid("player.unknown", f"{player} is not in {report.name}.", fix=hint)
        players.append(find(player, named, "player", hint=hint))
    entrant, *others = report.entrants.of(players)
    if others:
        raise Invalid("event.no-team", f"{'+'.join(players)} is not a team.", fix=hint)
    return entrant


@changing_event
def leave(request: Request, report: EventReport, going: Sides) -> Changed:
    refuse_if_over(report)
    if not going:
        raise Invalid("name.empty", "Nobody is named.", fix="Say who is leaving.")
    roster = request.book.roster()
    leaving = list(dict.fromkeys(find_entrant(report, roster, names) for names in going))
    staying = report.entrants.players_in(name for name in report.present if name not in leaving)
    # A team that was never seated is forgotten, so that its players can find other partners.
    seated = (roster.known_as(name) for each in report.event.rounds for name in each.everyone)
    needed = {*staying, *seated}
    teams = tuple(team for team in report.event.teams if roster.known_as(team[0]) in needed)
    event = report.event._replace(players=staying, teams=teams)
    messages = [_from_next_round(report.event, leaving, "leave")]
    for table in report.latest.live if report.played else ():
        here = [name for name in table.result.players if name in leaving]
        others = report.entrants.players_in(
            name for name in table.result.players if name not in leaving
        )
        ways = []
        if event.knockout and len(report.entrants.of(others)) == 1:
            ways = [
                run_command("For a walkover", "log", "--id", table.short_id, "winner", others[0])
            ]
        messages += [
            Message(f"{name} is still at table {table.number}, which plays on.", ways)
            for name in here
        ]
    return Changed(save(request, report.event, event), messages)


@changing_event
def remove(request: Request, report: EventReport) -> Changed:
    request.book.events.remove(report.name)
    return Changed(report, [Message(f"Removed {report.name}. Its sessions stay in the book.")])
