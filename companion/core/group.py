"""What a group keeps beside its sessions and players."""

import datetime
from collections.abc import Mapping
from typing import NamedTuple

from companion.core.game import Definition

SORT_KEYS = ("points", "average", "wins", "rating")


class Season(NamedTuple):
    name: str
    first_day: datetime.date
    last_day: datetime.date
    points: tuple[str, ...] = ()  # by place, as written; empty for the usual 10 to 0
    by: str = "points"
    min_played: int = 0

    def holds(self, day: datetime.date) -> bool:
        return self.first_day <= day <= self.last_day


class House(NamedTuple):
    """A group's default house rules for one game, and its rulings in words."""

    game: str
    rules: Mapping[str, str]
    notes: tuple[str, ...] = ()


class OwnGameRecord(NamedTuple):
    definition: Definition
    page: str = ""
    url: str = ""
    imported: str | None = None  # the import that created it
