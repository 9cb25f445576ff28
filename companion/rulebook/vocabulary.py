"""Turning a question, or a line of the rules, into the terms that a search compares."""

import re
from functools import lru_cache

from companion.core.names import fold

_FILLER = """
a about after again all am an and any anyone anything allowed are as at be been being but by can cant could did do does
doing dont each for from game get gets go goes happen happens has have how i if in is it its may me mean
means much my now of on or our please rule rules should so some someone tell than that the their them then
there these they this to up us was we were what whats when where which who whos whose why will with work
works would you your
"""
_FILLER_WORDS = frozenset(_FILLER.split())

# The first word of each line stands for the others.
_SYNONYMS = """
tie tied level drawn deadlock stalemate tiebreak
worth value point score scoring count pts
win won winner victory
lose lost loser loss
end finish over
steal stole stolen theft rob nick
deal dealt dealer
start begin setup
team partner pair
highest higher high biggest strongest best top
lowest lower low weakest
accuse accusation
vote voting
colour color
dead die dies died dying death kill killed
lead led leader
ace 1
two 2
three 3
four 4
five 5
six 6
seven 7
eight 8
nine 9
ten 10
soldier jack fante
knight horse cavallo
"""


def _stem(word: str) -> str:
    word = re.sub(r"(?<=..)ie[sd]$", "y", word)
    word = re.sub(r"(?<=...)(?:ing|ed)$|(?<=..[^s])s$", "", word)
    return re.sub(r"(?<=...)e$|(?<=[^ls])(?<=(.))\1$", "", word) if word.isalpha() else word


_STANDS_FOR = {
    _stem(word): _stem(line.split()[0]) for line in _SYNONYMS.splitlines() for word in line.split()
}


@lru_cache(maxsize=4096)
def term(word: str) -> str:
    stem = _stem(word)
    return _STANDS_FOR.get(stem, stem)


def words_in(text: str) -> list[str]:
    plain = re.sub(r"\bset[- ]up\b", "setup", fold(text)).replace("'s", "").replace("'", "")
    return [word for word in re.findall(r"[^\W_]+", plain) if word not in _FILLER_WORDS]


def known_words() -> list[str]:
    """Words that a page need not hold for a misspelling of them to be recognised."""
    return _SYNONYMS.split()
