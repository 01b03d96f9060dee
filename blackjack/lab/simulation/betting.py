"""Ways to choose a simulation's bets: the ramp that scores best, or a betting system."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from blackjack.lab.counting.counts import FLAT, Ramp
from blackjack.lab.simulation.tally import Tally

_SCALES_TRIED = 400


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


SYSTEMS = ("martingale", "paroli")


class System(NamedTuple):
    name: str
    limit: int
    """The table's largest bet, in cents."""
