"""Skill ratings, by openskill's Bradley-Terry model."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from openskill.models import BradleyTerryFull

_CAUTION = 3  # standard deviations taken off the estimate


class Ratings:
    def __init__(self) -> None:
        self._model = BradleyTerryFull()
        self._skills: dict[str | None, tuple[float, float]] = {}

    def _skill(self, player: str | None) -> tuple[float, float]:
        return self._skills.get(player, (self._model.mu, self._model.sigma))

    def of(self, player: str) -> float:
        mu, sigma = self._skill(player)
        return round(mu - _CAUTION * sigma, 6)

    def update(self, sides: Sequence[Sequence[str | None]], places: Sequence[int]) -> None:
        """A guest is None, and counts as a newcomer.

        The model adds up a team, which would make any pair the favourite against one player.
        So each side plays as its average member, and its members share what that one gains.
        """
        averages = [
            (fmean(mu for mu, _ in skills), sqrt(fmean(sigma**2 for _, sigma in skills)))
            for skills in ([self._skill(player) for player in side] for side in sides)
        ]
        rated = self._model.rate(
            [[self._model.rating(mu, sigma)] for mu, sigma in averages],
            ranks=list(map(float, places)),
        )
        for side, (side_mu, side_sigma), [after] in zip(sides, averages, rated, strict=True):
            for player in filter(None, side):
                mu, sigma = self._skill(player)
                gain = (after.mu - side_mu) * (sigma / side_sigma) ** 2
                self._skills[player] = mu + gain, sigma * after.sigma / side_sigma
