"""Lists of sessions: a line for each, or night by night."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby, islice
from typing import Any, NamedTuple

from companion.book import Book
from companion.book.records.lengths import length_in_words
from companion.book.records.roster import Roster
from companion.book.records.session import Summary
from companion.catalogue import finding
from companion.core.columns import Cell, Column, TonedText
from companion.core.game import Game
from companion.core.phrases import shortened
from companion.core.standings import Standing
from companion.scoring.scorecard import marks_of, standings_of


def _marks(summary: Summary) -> list[str]:
    if summary.status == "live":
        return ["live", *marks_of(summary)]
    is_draw = summary.status == "finished" and summary.result.is_draw
    return ["draw", *marks_of(summary)] if is_draw else marks_of(summary)


def _result(summary: Summary, game: Game[Any], roster: Roster) -> Cell:
    spans = []
    for side in standings_of(summary, roster.known_as):
        star = "*" if side.winner else ""
        score = "" if side.score is None else f" {game.written(side.score)}"
        text = f"{'+'.join(side.players)}{star}{score}"
        spans += [TonedText(", "), TonedText(text, "good" if side.winner else "")]
    if marks := _marks(summary):
        spans.append(TonedText(f" ({', '.join(marks)})", "warning"))
    return Cell("".join(span.text for span in spans[1:]), tuple(spans[1:]))


def history_columns(book: Book, roster: Roster, summaries: Sequence[Summary]) -> list[Column]:
    game_of = finding.games_today(book)
    titles = [shortened(game_of(each).title, 23) for each in summaries]
    lengths = [length_in_words(each.minutes) for each in summaries]
    results = [_result(each, game_of(each), roster) for each in summaries]
    return [
        Column("Id", [each.short_id for each in summaries]),
        Column("Date", [each.date for each in summaries]),
        Column("Game", titles, wraps=True),
        Column("Took", lengths, is_number=True, spare=1),
        Column("Result (* won)", results, wraps=True),
    ]


class PastGame(NamedTuple):
    session: Summary
    game: Game[Any]
    standings: list[Standing]  # best first
    remarks: list[str]


def nights(book: Book, skip: int, count: int) -> list[tuple[date, list[PastGame]]]:
    """A page of nights, with the latest first."""
    summaries, known_as = book.sessions.summaries(), book.roster().known_as
    game_of = finding.games_today(book)

    def game(summary: Summary) -> PastGame:
        remarks = list(filter(None, [*_marks(summary), length_in_words(summary.minutes)]))
        return PastGame(summary, game_of(summary), standings_of(summary, known_as), remarks)

    by_date = groupby(reversed(summaries), key=lambda summary: summary.date)
    return [(day, list(map(game, night))) for day, night in islice(by_date, skip, skip + count)]
