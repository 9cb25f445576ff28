"""A night's recap as a picture for a chat. Its smallest type is 12 px on a 360 px phone."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from companion.core.phrases import counted, listing, shortened
from companion.core.problems import Problem, warning
from companion.league.standings.leaderboard import LeagueRow
from companion.printing.poster import WIDTH, Poster, Type
from companion.printing.system_fonts import letters_lacking
from companion.recap.report import GameResult, Recap, record_in_words

_GROUND, _BAND, _CARD = "#14102a", "#312783", "#241d47"
_WHITE, _FAINT, _PINK, _GOLD, _GREEN = "#f4f0ff", "#bdb6dc", "#ff8ac6", "#ffc93c", "#5fdc92"
_SUITS = ("#e6007e", "#8f84f0", "#00aae9", "#009640")
_MEDALS = {1: _GOLD, 2: "#d5d8e6", 3: "#e39a5c"}

_SMALL, _STRONG = Type(36, _FAINT), Type(42, _WHITE, bold=True)
_LEFT, _RIGHT, _MIDDLE = 48, WIDTH - 48, WIDTH / 2
_ROOM = _RIGHT - _LEFT

# A chat shrinks a very long picture until it cannot be read.
_MOST_GAMES, _MOST_PLACES, _MOST_RECORDS = 10, 6, 4


class RecapPicture(NamedTuple):
    png: bytes
    problems: Sequence[Problem]


def font_problems(recap: Recap) -> list[Problem]:
    """A warning, if no font on this computer has some of the picture's letters."""
    names = [row.player for row in recap.season.board.rows[:_MOST_PLACES]]
    results = [f"{game.heading} {game.in_words}" for game in recap.games]
    text = " ".join([recap.season_title, *names, *results])
    if not (lacking := set(letters_lacking(text))):
        return []
    words = dict.fromkeys(word.strip(",.") for word in text.split() if lacking & set(word))
    message = f"The picture shows ? in {shortened(listing(words), 80)}, for want of a font."
    return [warning("recap.font", message, fix="Install one, such as Noto Sans, or send the text.")]


def recap_picture(recap: Recap) -> RecapPicture:
    poster = Poster(_GROUND)
    top = _masthead(poster, recap)
    for section in (_winners, _cups, _results, _season, _records):
        top = section(poster, recap, top)
    top = poster.write("Table Companion", _SMALL, _MIDDLE, top + 36, anchor="m")
    return RecapPicture(poster.as_png(top + 36), font_problems(recap))


def _masthead(poster: Poster, recap: Recap) -> float:
    top = poster.write("Game night", Type(84, _WHITE, bold=True), _MIDDLE, 32, anchor="m")
    top = poster.write(recap.title, Type(44, _WHITE), _MIDDLE, top, anchor="m")
    top = poster.write(recap.size, _SMALL, _MIDDLE, top + 4, anchor="m") + 30
    poster.box((0, 0), (WIDTH, top), _BAND)
    tooth = WIDTH // 20
    for number, left in enumerate(range(0, WIDTH, tooth)):
        corners = [(left, top), (left + tooth, top), (left + tooth / 2, top + 32)]
        poster.polygon(corners, _SUITS[number % len(_SUITS)])
    return top + 32


def _crown(poster: Poster, top: float) -> float:
    points = [(-62, 84), (-78, 14), (-36, 48), (0, 0), (36, 48), (78, 14), (62, 84)]
    poster.polygon([(_MIDDLE + x, top + y) for x, y in points], _GOLD)
    for x, y in points[1::2]:
        poster.disc((_MIDDLE + x, top + y), 11, _GOLD)
    poster.box((_MIDDLE - 62, top + 92), (_MIDDLE + 62, top + 106), _GOLD, 5)
    return top + 118


def _winners(poster: Poster, recap: Recap, top: float) -> float:
    if not recap.ahead:
        return top
    top = _crown(poster, top + 44) if recap.is_over else top + 24
    names = listing(recap.ahead)
    looks = [Type(size, _GOLD, bold=True) for size in (104, 80, 60)]
    look = next((each for each in looks if each.width_of(names) <= _ROOM), looks[-1])
    top = poster.write(names, look, _MIDDLE, top, _ROOM, "m")
    return poster.write(recap.ahead_in_words, Type(42, _WHITE), _MIDDLE, top, _ROOM, "m")


def _cups(poster: Poster, recap: Recap, top: float) -> float:
    for cup, names in recap.cups.items():
        top += 32
        look = Type(52, _GROUND, bold=True)
        bottom = poster.write(
            f"{listing(names)} won {cup}", look, _MIDDLE, top + 16, _ROOM - 48, "m"
        )
        poster.box((_LEFT, top), (_RIGHT, bottom + 20), _GOLD, 18)
        top = bottom + 20
    return top


def _heading(poster: Poster, text: str, top: float) -> float:
    return poster.write(text, Type(46, _PINK, bold=True), _LEFT, top + 40, _ROOM) + 10


def _more(poster: Poster, number: int, noun: str, top: float) -> float:
    if number <= 0:
        return top
    return poster.write(f"and {counted(number, f'more {noun}')}", _SMALL, _LEFT, top + 4)


def _results(poster: Poster, recap: Recap, top: float) -> float:
    if not recap.games:
        return top
    top = _heading(poster, "Results", top)
    for game, colour in zip(recap.games[:_MOST_GAMES], cycle(_SUITS)):
        top = _result(poster, game, colour, top) + 14
    return _more(poster, len(recap.games) - _MOST_GAMES, "game", top)


def _result(poster: Poster, game: GameResult, colour: str, top: float) -> float:
    left, room = _LEFT + 40, _ROOM - 64
    winners, others = game.listed(game.winners), game.listed(game.others)
    title, bottom = Type(36, _PINK), top + 14
    if title.width_of(game.heading) + _STRONG.width_of(winners or others) + 30 <= room:
        poster.write(game.heading, title, left + room, bottom + 6, room, "r")
    else:
        bottom = poster.write(game.heading, title, left, bottom, room)
    bottom = poster.write(winners or others, _STRONG, left, bottom, room)
    rest = f"{game.verb} {others}" if winners else game.verb
    bottom = poster.write(rest, _SMALL, left, bottom, room) + 18
    poster.box((_LEFT, top), (_LEFT + 60, bottom), colour, 18)
    poster.box((_LEFT + 14, top), (_LEFT + 80, bottom), _CARD)
    poster.box((_LEFT + 40, top), (_RIGHT, bottom), _CARD, 18)
    return bottom


def _season(poster: Poster, recap: Recap, top: float) -> float:
    rows = [row for row in recap.season.board.rows if row.qualified]
    if not rows:
        return top
    figures = next(each for each in recap.season.columns if each.key == recap.season.sorted_by)
    top = _heading(poster, f"{recap.season_title}, by {recap.season.board.by}", top)
    for row, figure in zip(rows[:_MOST_PLACES], figures.cells, strict=False):
        top = _place(poster, row, str(figure), top, has_moved=row in recap.moves) + 8
    return _more(poster, len(rows) - _MOST_PLACES, "player", top)


def _place(poster: Poster, row: LeagueRow, figure: str, top: float, *, has_moved: bool) -> float:
    bottom = poster.write(row.player, _STRONG, _LEFT + 100, top + 12, _ROOM - 430) + 14
    poster.box((_LEFT, top), (_RIGHT, bottom), _CARD, 18)
    middle, medal = (top + bottom) / 2, _MEDALS.get(row.place)
    poster.disc((_LEFT + 48, middle), 28, medal or _BAND)
    number = Type(36, _GROUND if medal else _WHITE, bold=True)
    poster.write(str(row.place), number, _LEFT + 48, middle - 23, anchor="m")
    poster.write(figure, _STRONG, _RIGHT - 24, middle - 27, anchor="r")
    if has_moved:
        if row.movement is None:
            move, colour = "new", _FAINT
        else:
            move, colour = (
                (f"▲{row.movement}", _GREEN) if row.movement > 0 else (f"▼{-row.movement}", _PINK)
            )
        poster.write(move, Type(36, colour, bold=True), _RIGHT - 220, middle - 23, anchor="r")
    return bottom


def _records(poster: Poster, recap: Recap, top: float) -> float:
    if not recap.records:
        return top
    top = _heading(poster, "Records", top)
    for record in recap.records[:_MOST_RECORDS]:
        star = Type(42, _FAINT if record.kind == "personal" else _GOLD)
        poster.write("★", star, _LEFT, top)
        text = f"{listing(record.players)} {record_in_words(record)}"
        top = poster.write(text, Type(40, _WHITE), _LEFT + 54, top + 2, _ROOM - 54) + 12
    return _more(poster, len(recap.records) - _MOST_RECORDS, "record", top)
