"""What happens to a bankroll over many hands, at a flat bet or under a betting system.

A run draws each hand's result from the simulated rates. That is exact where every round has
a fresh shoe. In a shoe that lasts, it leaves out that large bets come in spells.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from blackjack.lab.exact.grid import Ints
from blackjack.lab.hands import BET
from blackjack.lab.simulation.betting import System
from blackjack.lab.simulation.tally import Tally

PERCENTILES = (5, 25, 50, 75, 95)
MAX_RUN_HANDS = 100_000

_POINTS = 100
_MOST_DRAWS = 50_000_000


@dataclass(frozen=True)
class Runs:
    runs: int
    broke: float
    """The share of runs that could no longer cover the bet."""
    hands: list[int]
    bands: dict[int, list[int]]
    """Each percentile's bankroll in cents, after each of `hands`."""


def bankroll_runs(
    counted: Tally, hands: int, start: int, bet: int, seed: int, system: System | None = None
) -> Runs:
    wins = Counter[int]()
    for result, times in sorted(counted.results.items()):
        wins[result.won] += times
    results, chances = np.array(list(wins)), np.array(list(wins.values())) / counted.hands
    chance = np.random.default_rng(seed)
    runs = min(10_000, max(1_000, _MOST_DRAWS // hands))
    bankrolls = np.full(runs, start)
    points = np.unique(np.linspace(0, hands, _POINTS + 1).astype(int))
    bands = [np.full(len(PERCENTILES), start)]
    doublings = np.zeros(runs, dtype=int)
    for step in np.diff(points):
        playing = np.flatnonzero(bankrolls >= bet)
        drawn = chance.choice(results, (len(playing), step), p=chances)
        if system:
            bankrolls[playing], doublings[playing] = _follow(
                system, bet, bankrolls[playing], doublings[playing], drawn
            )
        else:
            paths = bankrolls[playing, None] + (drawn * bet // BET).cumsum(axis=1)
            broke = paths < bet
            last = np.where(broke.any(axis=1), broke.argmax(axis=1), step - 1)
            bankrolls[playing] = np.maximum(paths[np.arange(len(playing)), last], 0)
        bands.append(np.percentile(bankrolls, PERCENTILES, method="nearest"))
    by_percentile = dict(zip(PERCENTILES, np.array(bands).T.tolist(), strict=True))
    return Runs(runs, float((bankrolls < bet).mean()), points.tolist(), by_percentile)


def _follow(
    system: System, bet: int, bankrolls: Ints, doublings: Ints, nets: Ints
) -> tuple[Ints, Ints]:
    """Bets by the system, up to the table's limit and the bankroll. A tie keeps the bet."""
    most = (system.limit // bet).bit_length()
    for net in nets.T:
        stakes = np.minimum(np.minimum(bet << doublings, system.limit), bankrolls) * (
            bankrolls >= bet
        )
        bankrolls = np.maximum(bankrolls + stakes * net // BET, 0)
        if system.name == "martingale":
            doublings = np.where(net > 0, 0, np.minimum(doublings + (net < 0), most))
        else:
            doublings = np.where(net < 0, 0, (doublings + (net > 0)) % 3)
    return bankrolls, doublings
