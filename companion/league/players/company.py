"""How a player has done against each opponent, and with each partner."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from companion.book.records.roster import Roster
from companion.core.names import fold
from companion.league.standings.careers import ENOUGH, Career, seats


def steadied_rate(wins: int, played: int) -> Fraction:
    """A win rate with one more win and one more loss, so that a single lucky game does not top a list."""
    return Fraction(wins + 1, played + 2)


class HeadToHead(NamedTuple):
    opponent: str
    ahead: int
    level: int
    behind: int

    @property
    def meetings(self) -> int:
        return self.ahead + self.level + self.behind


class Partnership(NamedTuple):
    partner: str
    played: int
    wins: int

    @property
    def is_proven(self) -> bool:
        return self.played >= ENOUGH and 2 * self.wins > self.played

    @property
    def merit(self) -> tuple[bool, Fraction, int]:
        """What both a player's best partner and the season's best partnership go by."""
        return self.is_proven, steadied_rate(self.wins, self.played), self.played


def rivals_of(career: Career, roster: Roster) -> list[HeadToHead]:
    """Their opponents, with the most met first. Guests are left out."""
    leads: dict[str, list[int]] = defaultdict(list)  # in places
    for session, mine, *_ in career.showings:
        for side in session.result.standings:
            if side is not mine and session.result.is_contest:
                for name in filter(None, seats(side, session, roster)):
                    leads[name].append(side.place - mine.place)
    rivals = [
        HeadToHead(
            name, sum(lead > 0 for lead in each), each.count(0), sum(lead < 0 for lead in each)
        )
        for name, each in leads.items()
    ]
    return sorted(rivals, key=lambda each: (-each.meetings, fold(each.opponent)))


def partners_of(player: str, career: Career, roster: Roster) -> list[Partnership]:
    """Their team-mates, by name. Guests are left out."""
    wins: dict[str, list[bool]] = defaultdict(list)
    for session, mine, *_ in career.showings:
        for name in filter(None, seats(mine, session, roster)):
            if name != player and session.result.is_contest:
                wins[name].append(mine.winner)
    return [Partnership(name, len(wins[name]), sum(wins[name])) for name in sorted(wins, key=fold)]
