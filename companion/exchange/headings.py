"""What the words at the top of a column mean."""

import re

from companion.core.names import fold

ROLES = ("date", "game", "id", "player", "team", "score", "place", "winner", "note")
SEAT = "seat"  # a column of names: 1st, 2nd, or Player 1, Player 2
SEAT_SCORE = "seat score"
OTHER = "other"  # known to be neither a player nor a result

_NUMBERED = r"(?: ?(?:id|no|nr|num|number|#))"
_ORDINAL = (
    r"(?:[0-9]{1,2}(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|last)"
)
_NUMBERED_SEAT = r"(?:player|p|name|team) ?[0-9a-d][0-9]?|home|away"
_SEAT = rf"(?:{_NUMBERED_SEAT}|{_ORDINAL}(?: place)?|place [0-9]{{1,2}}|runner ?up|losers?)"
_PATTERNS = {
    "date": r"date|day|when|night|datum|data|fecha|timestamp"
    r"|(?:play|game|match) ?date|date ?(?:played|time)|played(?: on| at)?",
    "game": r"(?:board ?)?game(?: ?(?:name|title|played|type))?|title|what did you play|spiel|gioco|juego",
    "id": rf"id|(?:game|play|match|session){_NUMBERED}|match|session|play",
    "player": r"players?(?: ?name)?|(?:your )?name|who|person|spieler|giocatore|jugador",
    "team": r"team|side",
    "score": r"(?:(?:final|total|player|victory|your) ?)?(?:score|points)|pts|vp|punkte|punti|puntos",
    "place": r"place|placing|placement|rank|ranking|position|pos|finish|finishing (?:place|position|order)|platz",
    "winner": r"winners?(?: ?name)?|won(?: by)?|win|is ?winner|who won|did you win"
    r"|result|outcome|gewinner|vincitore|ganador",
    "note": r"notes?|comments?|remarks?",
    "status": r"status",
    "friendly": r"friendly",
    "guest": r"guest",
    "checks": r"checks",  # in our own export, whose results were checked when they were entered
    SEAT: _SEAT,
    SEAT_SCORE: rf"(?:score|points) ?[0-9a-d][0-9]?|(?:{_SEAT}|winner|winning|losing) (?:score|points)",
    OTHER: rf"#|no|nr|n|index|row|unnamed [0-9]+|(?:round|hand|deal|week|player|row){_NUMBERED}?"
    r"|rounds|hands|totals?|sum"
    r"|average|avg|diff|difference|margin|year|month|season|time|duration|length|minutes|mins|location|venue"
    r"|dealer|seat|(?:number|no|num|#) (?:of )?players|player count|wins|\w+ (?:running )?total",
}
_COMPILED = {role: re.compile(pattern) for role, pattern in _PATTERNS.items()}


def role_of(heading: str) -> str | None:
    words = " ".join(re.sub(r"\(.*\)|[-_.:?*]", " ", fold(heading[:80])).split())
    return next((role for role, pattern in _COMPILED.items() if pattern.fullmatch(words)), None)


def is_seat_not_place(heading: str) -> bool:
    """`Player 1` says nothing of who won, where `2nd` does."""
    return re.fullmatch(_NUMBERED_SEAT, fold(heading)) is not None


def player_in(heading: str) -> str:
    """`Ann`, from `Ann` or `Ann's score`."""
    return re.sub(r"(?:['’]s)?[ _](?:score|points|pts)$", "", heading, flags=re.I)
