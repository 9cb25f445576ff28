"""The roster, and one player's record."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from companion.book import Book
from companion.book.records.roster import Roster
from companion.book.records.session import Summary
from companion.catalogue import finding
from companion.core.box_records import BoxRecord, box_records
from companion.core.columns import Column, json_rows
from companion.core.game import Game
from companion.core.names import fold
from companion.core.numbers import rounded
from companion.core.phrases import counted, ordinal
from companion.core.words import quote
from companion.league import choosing
from companion.league.choosing import Filters
from companion.league.players.company import Partnership, partners_of, rivals_of
from companion.league.standings.careers import (
    DRAW,
    LOSS,
    NO_CONTEST,
    WIN,
    Career,
    Showing,
    showings_in,
)


def sessions_by_player(roster: Roster, summaries: Sequence[Summary]) -> dict[str, int]:
    """How many sessions each player has, leaving out a name with none, such as a mended slip."""
    sat = Counter(roster.known_as(name) for summary in summaries for name in summary.players)
    return {
        name: sat[name]
        for name in roster.names
        if sat[name] or roster.is_guest(name) or roster.former_names(name)
    }


def roster_columns(roster: Roster, summaries: Sequence[Summary]) -> list[Column]:
    sat = sessions_by_player(roster, summaries)
    names = list(sat)
    guests = list(map(roster.is_guest, names))
    shown = [f"{name} (guest)" if roster.is_guest(name) else name for name in names]
    also = list(map(roster.former_names, names))
    return [
        Column("Player", shown, wraps=True, key="name", values=names),
        Column("Sessions", list(sat.values()), is_number=True, key="sessions"),
        Column("", (), key="guest", values=guests),
        Column("Also known as", list(map(", ".join, also)), wraps=True, key="also", values=also),
    ]


class _GameRecord(NamedTuple):
    """A player's sessions of one game."""

    game: Game[Any]
    career: Career

    @property
    def best(self) -> tuple[float, date] | tuple[None, None]:
        """Their personal best, and the day on which it was first reached."""
        measure, showings = self.game.measure, self.career.showings
        marks = [
            (figure, each.session.date)
            for each in showings
            if measure and each.can_set_records and (figure := each.figure(measure)) is not None
        ]
        best_of = min if showings[-1].session.result.lowest_wins else max
        return best_of(marks, key=lambda mark: mark[0]) if marks else (None, None)

    @property
    def boxes(self) -> list[Column]:
        """Their average and best in each box, if the game is scored in boxes."""
        figures = [
            each.side.figures for each in self.career.showings if not each.session.result.forced
        ]
        return _box_columns(boxes) if (boxes := box_records(figures)) else []


class PlayerRecord(NamedTuple):
    player: str
    showings: list[Showing]  # latest first, including those that do not count
    career: Career
    by_game: list[_GameRecord]  # the most played first
    roster: Roster
    titles: dict[str, str]

    @property
    def totals(self) -> dict[str, int]:
        letters = self.career.letters
        return {"played": len(letters), "wins": letters.count(WIN), "draws": letters.count(DRAW)}

    @property
    def in_words(self) -> str:
        return ", ".join(map(counted, self.totals.values(), ("session", "win", "draw")))

    @property
    def best_partner(self) -> Partnership | None:
        have_won = [
            each for each in partners_of(self.player, self.career, self.roster) if each.wins
        ]
        return max(have_won, key=lambda each: each.merit, default=None)

    @property
    def highlights(self) -> list[str]:
        streaks = self.career.streaks
        lines = [f"Wins in a row: {streaks[-1]} now, {max(streaks)} at best."]
        if pair := self.best_partner:
            lines.append(
                f"Best partner: {pair.partner}, with {counted(pair.wins, 'win')} in {pair.played}."
            )
        return lines

    @property
    def games(self) -> list[Column]:
        games = [each.game for each in self.by_game]
        letters = [each.career.letters for each in self.by_game]
        marks = [each.best for each in self.by_game]
        bests, days = [best for best, _ in marks], [day for _, day in marks]
        units = [
            "" if best is None else game.measured_unit
            for best, game in zip(bests, games, strict=True)
        ]
        return [
            Column("", (), key="game", values=[game.key for game in games]),
            Column("Game", [game.title for game in games], wraps=True, key="title"),
            Column("Played", list(map(len, letters)), is_number=True, key="played"),
            Column("Wins", [each.count(WIN) for each in letters], is_number=True, key="wins"),
            Column(
                "Draws",
                [each.count(DRAW) for each in letters],
                is_number=True,
                spare=1,
                key="draws",
            ),
            Column("Personal best", list(map(measured, bests, games)), key="best", values=bests),
            Column("Set on", [day or "" for day in days], spare=2, key="best_on", values=days),
            Column("", (), key="unit", values=units),
        ]

    @property
    def rivals(self) -> list[Column]:
        rivals = rivals_of(self.career, self.roster)
        names = [each.opponent for each in rivals]
        return [
            Column("Head to head", names, wraps=True, names_players=True, key="opponent"),
            Column("Ahead", [each.ahead for each in rivals], is_number=True, key="ahead"),
            Column("Level", [each.level for each in rivals], is_number=True, key="level"),
            Column("Behind", [each.behind for each in rivals], is_number=True, key="behind"),
        ]

    def company_in(self, showing: Showing) -> list[str]:
        return [
            name
            for name in map(self.roster.known_as, showing.session.players)
            if name != self.player
        ]

    @staticmethod
    def outcome_of(showing: Showing) -> str:
        sides = len(showing.session.result.standings)
        if showing.session.status != "finished":
            return showing.session.status.capitalize()
        if showing.letter == LOSS and sides > 2:
            return f"{ordinal(showing.side.place)} of {sides}"
        return {WIN: "Won", DRAW: "Drew", LOSS: "Lost", NO_CONTEST: "Played"}[showing.letter]

    def as_json(self) -> dict[str, Any]:
        games = zip(json_rows(self.games), self.by_game, strict=True)
        return {
            "player": self.player,
            **self.totals,
            "games": [row | {"boxes": json_rows(game.boxes)} for row, game in games],
            "head_to_head": json_rows(self.rivals),
            "best_partner": self.best_partner and self.best_partner._asdict(),
            "current_streak": self.career.streaks[-1],
            "longest_streak": max(self.career.streaks),
        }


def _box_columns(boxes: Sequence[BoxRecord]) -> list[Column]:
    names, averages, bests, rounds = zip(*boxes, strict=True)
    labels = [name.replace("_", " ").capitalize() for name in names]
    return [
        Column("Box", labels, wraps=True, key="box", values=names),
        Column("Rounds", rounds, is_number=True, key="rounds"),
        Column(
            "Average", list(map(rounded, averages)), is_number=True, key="average", values=averages
        ),
        Column("Best", list(map(rounded, bests)), is_number=True, key="best", values=bests),
    ]


def measured(figure: float | None, game: Game[Any]) -> str:
    """A figure with its unit, as in `1 poo` and `14 poos`."""
    if figure is None:
        return ""
    unit = game.measured_unit
    return f"{game.written(figure)} {unit.removesuffix('s') if figure == 1 else unit}"


def player_record(
    book: Book, summaries: list[Summary], name: str, filters: Filters = choosing.EVERYTHING
) -> PlayerRecord:
    """One player's record. A guest has one too."""
    roster, game_of = book.roster(), finding.games_today(book)
    player = roster.find(name)
    theirs = choosing.filtered(book, summaries, roster, filters._replace(players=[quote(player)]))
    showings = [
        each for each in showings_in(theirs) if player in map(roster.known_as, each.side.players)
    ]
    career = Career([each for each in showings if each.session.counts])
    by_key: dict[str, list[Showing]] = defaultdict(list)
    for showing in career.showings:
        by_key[showing.session.game].append(showing)
    games = [_GameRecord(game_of(each[-1].session), Career(each)) for each in by_key.values()]
    games.sort(key=lambda each: (-len(each.career.showings), fold(each.game.title)))
    return PlayerRecord(player, showings[::-1], career, games, roster, finding.titles(book, theirs))
