"""League points. They are added as whole units, so that level players are exactly level."""

from fractions import Fraction
from math import lcm

from companion.core import limits
from companion.core.phrases import listing

FIRST_PLACE = 10
UNITS_PER_POINT = 2 * lcm(*range(1, limits.PLAYERS.most + 1)) * 10**6


def units_by_side(places: tuple[int, ...], by_place: tuple[str, ...]) -> tuple[int, ...]:
    """Level sides share the points of the places that they fill."""

    def worth(place: int) -> Fraction:
        if by_place:
            return Fraction(by_place[place - 1]) if place <= len(by_place) else Fraction(0)
        return Fraction(FIRST_PLACE * (len(places) - place), len(places) - 1)

    def share(place: int) -> int:
        level = places.count(place)
        return round(sum(map(worth, range(place, place + level))) * UNITS_PER_POINT / level)

    return tuple(map(share, places))


def in_words(by_place: tuple[str, ...]) -> str:
    if by_place:
        return f"Points: {listing(by_place)} by place, then 0; ties share."
    return f"Points: {FIRST_PLACE} for first, 0 for last, even steps between; ties share."
