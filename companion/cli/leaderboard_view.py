"""A leaderboard as a table, a chart, or text for a chat."""

from pathlib import Path

from companion.cli.output import KEEP_TOGETHER, Line, say, terminal_width
from companion.cli.tables import Column, print_table
from companion.core.names import printable
from companion.core.numbers import rounded
from companion.core.phrases import counted, ordinal
from companion.league import race
from companion.league.leaderboard import BY_MEASURE
from companion.scorekeeper.standings import Standings


def live_lines(shown: Standings) -> list[Line]:
    return [Line(shown.live_line, "warning")] if shown.live else []


def print_board(shown: Standings) -> None:
    board, rows = shown.board, shown.board.rows
    measure = board.game.measure.label.capitalize() if board.game and board.game.measure else ""
    has_history = any(row.movement is not None for row in rows)
    say(Line(f"{shown.title}: {counted(len(board.sessions), 'session')}", "strong"))
    print_table(
        Column("#", [row.place if row.qualified else "-" for row in rows], is_number=True),
        Column("Player", [row.player for row in rows], wraps=True),
        Column("Played", [row.played for row in rows], is_number=True),
        Column("Wins", [row.wins for row in rows], is_number=True),
        Column("Draws", [row.draws for row in rows], is_number=True, spare=3),
        Column("Win%", [f"{row.win_rate:.0%}" for row in rows], is_number=True, spare=4),
        Column("Points", [f"{row.points:.1f}" for row in rows], is_number=True),
        Column(
            "Avg",
            [f"{row.average:.1f}" for row in rows],
            is_number=True,
            spare=5 * (board.by != "average"),
        ),
        Column("Rating", [row.shown_rating for row in rows], is_number=True),
        Column(measure, [rounded(row.measure) for row in rows], is_number=True),
        Column("Form", [row.form for row in rows], spare=1),
        Column(
            "Move",
            [row.shown_movement if has_history else "" for row in rows],
            is_number=True,
            spare=2,
        ),
    )
    champions = [Line(shown.champion_line, "good")] if shown.champions else []
    say(*champions, *(Line(note, "quiet") for note in board.notes), *live_lines(shown))


def for_chat(shown: Standings) -> str:
    """No columns, and no marks that a chat would turn into lists or italics."""
    board = shown.board
    lines = [shown.title]
    for row in board.rows:
        facts = [f"{rounded(row.points)} pts", f"{counted(row.wins, 'win')} in {row.played}"]
        if board.by == "average":
            facts.insert(0, f"average {rounded(row.average)}")
        elif board.by == "rating":
            facts.insert(0, f"rating {rounded(row.rating)}{' (provisional)' * row.provisional}")
        if board.game and board.game.measure and row.measure is not None:
            facts.insert(
                0 if board.by == BY_MEASURE else 2,
                f"{board.game.measure.label} {rounded(row.measure)}",
            )
        lines.append(
            f"{ordinal(row.place) if row.qualified else 'Unplaced'} {row.player}: {', '.join(facts)}"
        )
    return printable("\n".join(lines + [shown.champion_line] * bool(shown.champions)))


def chart(shown: Standings) -> list[Line]:
    points_race = race.points_race(shown.board, shown.roster)
    key = [
        f"{number} {player} ({rounded(points[-1])})".replace(" ", KEEP_TOGETHER)
        for number, (player, points) in enumerate(points_race.runners.items(), start=1)
    ]
    return [
        Line(f"{shown.title}: league points, night by night", "strong"),
        *map(Line, race.as_characters(points_race, terminal_width())),
        Line(", ".join(key)),
    ]


def write_chart(shown: Standings, path: Path) -> None:
    from companion.exchange.files import write_file

    write_file(path, race.as_svg(race.points_race(shown.board, shown.roster), shown.title).encode())
