"""Bet ramps: how many units a counter bets at each count, and the ramp that scores best."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from blackjack.lab.simulation.tally import Tally

MAX_BET = 1000
_SCALES_TRIED = 400


@dataclass(frozen=True)
class Ramp:
    steps: tuple[tuple[int, int], ...] = ((0, 1),)
    """Each is a count and the units bet from it upward. The first also holds for lower counts."""

    @classmethod
    def of(cls, bets: Mapping[int, int] | Iterable[int]) -> "Ramp":
        """Takes units by count, or a list of units for the counts 0, 1, 2 and so on."""
        pairs = sorted(bets.items()) if isinstance(bets, Mapping) else enumerate(bets)
        (_, lowest), *rest = (next(run) for _, run in groupby(pairs, itemgetter(1)))
        return cls(((rest[0][0] - 1 if rest else 0, lowest), *rest))

    def bet(self, count: int) -> int:
        reached = (units for start, units in reversed(self.steps) if count >= start)
        return next(reached, self.steps[0][1])

    def __str__(self) -> str:
        """Returns the ramp as `--bets` reads it."""
        return ",".join(f"{count}:{units}" for count, units in self.steps)


FLAT = Ramp()


class _Band(NamedTuple):
    """Neighbouring counts that get one bet, with sums over their rounds at one unit."""

    lowest_count: int
    won: float
    won_squared: float

    @property
    def kelly(self) -> float:
        """The share of a bankroll that is best bet here."""
        return self.won / (self.won_squared or 1)


def best_ramp(tally: Tally, spread: int) -> Ramp:
    """Returns the ramp from 1 to `spread` units that has the best score on these rounds.

    Its bets are in proportion to each count's return over its mean squared result, so only
    the scale has to be searched for.
    """
    bands = _rising_bands(tally)
    favourable = [band.kelly for band in bands if band.kelly > 0]
    if not favourable:
        return FLAT
    lowest, highest = 1 / favourable[-1], spread / favourable[0]

    def bets_at(step: int) -> dict[int, int]:
        scale = lowest * (highest / lowest) ** (step / _SCALES_TRIED)
        return {band.lowest_count: min(max(round(scale * band.kelly), 1), spread) for band in bands}

    def return_for_risk(bets: Mapping[int, int]) -> float:
        won = sum(bets[band.lowest_count] * band.won for band in bands)
        return won / math.sqrt(
            sum(bets[band.lowest_count] ** 2 * band.won_squared for band in bands)
        )

    return Ramp.of(max(map(bets_at, range(_SCALES_TRIED + 1)), key=return_for_risk))


def _rising_bands(tally: Tally) -> list[_Band]:
    """Pools each count with those below it that did better, which was luck in a rare count."""
    bands: list[_Band] = []
    for count, rounds in tally.by_count().items():
        band = _Band(count, rounds.hands * rounds.ev, rounds.hands * (rounds.sd**2 + rounds.ev**2))
        while bands and bands[-1].kelly >= band.kelly:
            lower = bands.pop()
            band = _Band(
                lower.lowest_count, lower.won + band.won, lower.won_squared + band.won_squared
            )
        bands.append(band)
    return bands
