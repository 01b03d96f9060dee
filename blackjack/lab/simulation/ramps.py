"""Finds the bets that score best, from what one unit returns at each count."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from blackjack.lab.counting.counts import FLAT, Ramp
from blackjack.lab.estimates import ERRORS_IN_A_MARGIN
from blackjack.lab.simulation.tally import Tally

_SCALES_TRIED = 400


class _Band(NamedTuple):
    """Neighbouring counts that get one bet, with their part of each mean at one unit."""

    lowest_count: int
    won: float
    won_squared: float
    error_squared: float

    @property
    def kelly(self) -> float:
        """The share of a bankroll that is best bet here."""
        return self.won / (self.won_squared or 1)


class Choice(NamedTuple):
    ramp: Ramp
    least_ev: float
    """The low end of the 95% interval of its return."""
    sd: float


def best_ramps(tally: Tally, spread: int, *, sits_out: bool = False) -> Iterator[Choice]:
    """Yields the ramp that scores best up to `spread` units, and then up to each smaller bet.

    Its bets are in proportion to each count's return over its mean squared result, so only
    the scale has to be searched for.
    """
    bands = _rising_bands(tally)
    counts, won, squared, errors = map(np.array, zip(*bands, strict=True))
    kelly = np.array([band.kelly for band in bands])
    if kelly[-1] <= 0:
        yield Choice(FLAT, tally.ev - tally.margin, tally.sd)
        return
    for largest in range(spread, 0, -1):
        scales = np.geomspace(1 / kelly[-1], largest / kelly[kelly > 0][0], _SCALES_TRIED + 1)
        tried = np.clip(np.round(scales[:, None] * kelly), 0 if sits_out else 1, largest)
        bets = tried[np.argmax(tried @ won / np.sqrt(tried**2 @ squared))]
        yield Choice(
            Ramp.of(dict(zip(counts.tolist(), map(int, bets), strict=True))),
            float(bets @ won - ERRORS_IN_A_MARGIN * np.sqrt(bets**2 @ errors)),
            float(np.sqrt(bets**2 @ squared)),
        )


def _rising_bands(tally: Tally) -> list[_Band]:
    """Pools each count with those below it that did better, which was luck in a rare count."""
    bands: list[_Band] = []
    for count, rounds in tally.by_count().items():
        share, square = rounds.hands / tally.hands, rounds.sd**2 + rounds.ev**2
        band = _Band(count, share * rounds.ev, share * square, (share * rounds.ev_stderr) ** 2)
        while bands and bands[-1].kelly >= band.kelly:
            lower = bands.pop()
            band = _Band(lower.lowest_count, *np.add(lower[1:], band[1:]).tolist())
        bands.append(band)
    return bands
