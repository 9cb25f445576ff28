"""One night: each game's result, the night's winner, moves in the season and records broken."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from companion.book import Book
from companion.book.records.group import Season
from companion.book.records.lengths import length_in_words
from companion.book.records.session import Summary
from companion.catalogue import finding
from companion.core.game import Game
from companion.core.phrases import counted, listing, ordinal
from companion.core.problems import Invalid
from companion.core.standings import Standing
from companion.events.report import EventReport, report_on
from companion.league.choosing import Filters
from companion.league.direction import chat_text
from companion.league.players.report import measured
from companion.league.seasons.calendar import ALL_TIME, season_of
from companion.league.standings.leaderboard import LeagueRow
from companion.league.standings.points import points_in_words
from companion.league.standings.report import Leaderboard, season_title, standings
from companion.recap.records import Broken, records_broken
from companion.scoring.event_tables import all_events
from companion.scoring.scorecard import standings_of

NOTHING_YET = "No finished sessions yet."
_MOST_MOVES = 6


class GameResult(NamedTuple):
    session: Summary
    game: Game[Any]
    sides: list[Standing]  # best first, under today's names
    final_of: str = ""  # an event's name

    @property
    def heading(self) -> str:
        title = f"{self.final_of}, the final" if self.final_of else self.game.title
        friendly = "friendly" if self.session.friendly else ""
        remarks = ", ".join(filter(None, [friendly, length_in_words(self.session.minutes)]))
        return f"{title} ({remarks})" if remarks else title

    @property
    def winners(self) -> list[Standing]:
        return [side for side in self.sides if side.winner]

    @property
    def others(self) -> list[Standing]:
        return [side for side in self.sides if not side.winner]

    @property
    def verb(self) -> str:
        """What stands between the winners and the others, or after whichever of them there are."""
        if self.winners:
            return "beat" if self.others else "won"
        return "drew" if self.session.result.is_draw else "played, with no winner"

    def listed(self, sides: Iterable[Standing]) -> str:
        """Such as `Ann & Cy (67) and Bob & Di (53)`."""
        return listing(
            " & ".join(side.players)
            + ("" if side.score is None else f" ({self.game.written(side.score)})")
            for side in sides
        )

    @property
    def in_words(self) -> str:
        winners, others = self.listed(self.winners), self.listed(self.others)
        return f"{winners} {self.verb} {others}".strip() if winners else f"{others} {self.verb}"

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.session.id,
            "game": self.session.game,
            "title": self.game.title,
            "friendly": self.session.friendly,
            "minutes": self.session.minutes,
            "standings": [side.as_json() for side in self.sides],
        }


def record_in_words(record: Broken) -> str:
    """What was broken, in words that follow the players' names."""
    if (game := record.game) is None:
        return f"won {record.figure} in a row, the most yet (it was {record.previous})."
    what = "a record" if record.kind == "game" else "a personal best"
    figure, previous = measured(record.figure, game), game.written(record.previous)
    return f"set {what} at {game.title}: {figure} (it was {previous})."


def move_in_words(row: LeagueRow) -> str:
    """A change of place, in words that follow the player's name."""
    place = ordinal(row.place)
    if row.movement is None:
        return f"comes in at {place}."
    if row.movement > 0:
        return f"is up {row.movement} to {place}."
    return f"is down {-row.movement} to {place}."


class Recap(NamedTuple):
    day: date
    games: list[GameResult]
    night: Leaderboard
    season: Leaderboard  # as it stood at the end of the night
    cups: dict[str, list[str]]  # the champions of each event whose final was played
    records: list[Broken]
    nights: list[date]  # every one that has a recap, oldest first

    @property
    def title(self) -> str:
        return f"{self.day:%A} {self.day.day} {self.day:%B} {self.day.year}"

    @property
    def size(self) -> str:
        players = {name for game in self.games for side in game.sides for name in side.players}
        size = f"{counted(len(self.games), 'game')}, {counted(len(players), 'player')}"
        live = len(self.night.live)
        if not self.games:
            return f"{counted(live, 'game')} still to finish"
        return f"{size} so far, with {counted(live, 'game')} still to finish" if live else size

    @property
    def is_over(self) -> bool:
        """Whether every game that can give points is finished."""
        return all(summary.friendly for summary in self.night.live)

    @property
    def winners(self) -> list[str]:
        return self.ahead if self.is_over else []

    @property
    def ahead(self) -> list[str]:
        """Who tops the night. Nobody tops one on which everyone is level, unless they all beat guests."""
        rows = self.night.board.rows
        has_contest = any(each.result.is_contest for each in self.night.board.sessions)
        beat_somebody = any(row.place > 1 for row in rows) or all(
            row.wins == row.played for row in rows
        )
        return self.night.board.leaders if has_contest and beat_somebody else []

    @property
    def ahead_in_words(self) -> str:
        """How the night stands, in words that follow the names of those who are ahead."""
        best, is_shared = self.night.board.rows[0], len(self.ahead) > 1
        verb = "won the night" if self.is_over else f"{'lead' if is_shared else 'leads'} so far"
        margin = f"{points_in_words(best.points)} and {counted(best.wins, 'win')}"
        return f"{verb}, with {margin}{' each' if is_shared else ''}"

    @property
    def season_title(self) -> str:
        return season_title(self.season.board.season)

    @property
    def lead_in_words(self) -> str:
        """How the season stands, in words that follow its leaders' names."""
        board = self.season.board
        verb = "leads" if len(board.leaders) == 1 else "lead"
        if board.by == "points":
            return f"{verb} with {points_in_words(board.rows[0].points)}."
        return f"{verb} by {board.by}."

    @property
    def moves(self) -> list[LeagueRow]:
        """Who changed place. Nobody does on a season's first night, or on one that did not count."""
        board = self.season.board
        if not self.night.board.sessions or board.sessions[0].date == self.day:
            return []
        return [row for row in board.rows if row.qualified and row.movement != 0]

    @property
    def moves_in_words(self) -> list[str]:
        """The biggest moves, since a chat has room for no more."""
        biggest = sorted(self.moves, key=lambda row: -abs(row.movement or 0))[:_MOST_MOVES]
        return [f"{row.player} {move_in_words(row)}" for row in self.moves if row in biggest]

    def for_chat(self) -> str:
        leaders = self.season.board.leaders
        parts = [[f"Game night, {self.title}", self.size]]
        if self.ahead:
            cup = "🏆 " if self.is_over else ""
            parts.append([f"{cup}{listing(self.ahead)} {self.ahead_in_words}."])
        parts += [[f"🏆 {listing(names)} won {cup}."] for cup, names in self.cups.items()]
        if results := [f"{game.heading}: {game.in_words}." for game in self.games]:
            parts.append(["Results", *results])
        if leaders:
            lead = f"{listing(leaders)} {self.lead_in_words}"
            parts.append([self.season_title, lead, *self.moves_in_words])
        if self.records:
            records = [f"{listing(each.players)} {record_in_words(each)}" for each in self.records]
            parts.append(["Records", *records])
        return chat_text(map("\n".join, parts), "\n\n")

    def as_json(self) -> dict[str, Any]:
        return {
            "date": self.day,
            "sessions": [game.as_json() for game in self.games],
            "winners": self.winners,
            "events": [{"name": cup, "champions": names} for cup, names in self.cups.items()],
            "season": self.season.board.season.name,
            "leaders": self.season.board.leaders,
            "moves": [
                {"player": row.player, "place": row.place, "movement": row.movement}
                for row in self.moves
            ],
            "records": [record.as_json() for record in self.records],
            "text": self.for_chat(),
        }


def _finals_among(book: Book, games: list[GameResult]) -> dict[str, EventReport]:
    """The events whose finals are among these games, by the session's id."""
    ids = {game.session.id for game in games}
    return {
        session_id: report_on(book, event)
        for event in all_events(book)
        for played in event.rounds
        for session_id in ids.intersection(played.sessions if played.is_final else ())
    }


def recap_of(
    book: Book,
    day: date | None = None,
    *,
    within: Season = ALL_TIME,
    summaries: list[Summary] | None = None,
) -> Recap | None:
    """A night's recap. By default it is the latest night `within` that has a finished session."""
    summaries = book.sessions.summaries() if summaries is None else summaries
    finished = [summary for summary in summaries if summary.status == "finished"]
    nights = sorted({summary.date for summary in summaries if summary.status != "abandoned"})
    day = day or max((each.date for each in finished if within.holds(each.date)), default=None)
    if not (day and nights):
        return None
    if day not in nights:
        nearest = min(nights, key=lambda night: abs(night - day))
        message = f"No session was finished on {day}."
        raise Invalid("night.unknown", message, fix=f"The nearest night is {nearest}.")
    that_day = Filters(first_day=day, last_day=day)
    so_far = Filters(season=season_of(day, book.seasons.all()), last_day=day)
    night = standings(book, day, that_day, tonight=True, summaries=summaries)
    season = standings(book, day, so_far, summaries=summaries)
    game_of = finding.games_today(book)
    games = [
        GameResult(summary, game_of(summary), standings_of(summary, night.roster.known_as))
        for summary in finished
        if summary.date == day
    ]
    records = records_broken(summaries, day, night.roster, game_of)
    finals = _finals_among(book, games)
    cups = {event.name: event.champions for event in finals.values() if event.champions}
    names = {session_id: event.name for session_id, event in finals.items()}
    games = [game._replace(final_of=names.get(game.session.id, "")) for game in games]
    finals_first = sorted(games, key=lambda game: not game.final_of)
    return Recap(day, finals_first, night, season, cups, records, nights)
