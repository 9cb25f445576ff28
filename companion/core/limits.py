"""The stated limits on input."""

from typing import NamedTuple

from companion.core.problems import Invalid


class Limit(NamedTuple):
    name: str
    most: int
    what: str

    def enforce(self, size: int) -> None:
        if size > self.most:
            raise Invalid(
                f"limit.{self.name}",
                f"The limit is {self.most:,} {self.what}, and this has {size:,}.",
                fix="Make it smaller, or split it.",
            )


PLAYERS = Limit("players", 30, "players in a session")
ENTRIES = Limit("entries", 5_000, "entries in a session")
PLAYER_NAME = Limit("player-name", 60, "characters in a player's name")
GAME_NAME = Limit("game-name", 200, "characters in a game's name")
SEASON_NAME = Limit("season-name", 60, "characters in a season's name")
ENTRY = Limit("entry", 1_000, "characters in an entry")
NOTE = Limit("note", 10_000, "characters in a note")
PAGE = Limit("page", 100_000, "bytes in a rules page")
COLUMNS = Limit("columns", 1_000, "columns in a spreadsheet")
QUESTION = Limit("question", 300, "characters in a question")
URL = Limit("url", 200, "characters in a link")
FILE = Limit("file", 100_000_000, "bytes (100 MB) in a file, unpacked")
