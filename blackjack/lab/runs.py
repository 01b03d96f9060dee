"""What happens to a bankroll over many hands, at a flat bet or under a betting system.

The shoe is shuffled before every round, so hands are independent, and a run can draw each
hand's result from the simulated rates.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from blackjack.lab.game import BET
from blackjack.lab.grid import Ints
from blackjack.lab.simulator import Tally, simulate, threads, why_slow
from blackjack.lab.strategies import Strategy
from blackjack.lab.systems import System
from blackjack.rules import Rules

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
    rules: Rules,
    strategy: Strategy,
    counted: Tally,
    start: int,
    bet: int,
    seed: int,
    longest: int = MAX_RUN_HANDS,
    system: System | None = None,
) -> Runs:
    """Runs as long as the simulation that was `counted`, up to `longest`."""
    hands = min(counted.hands, longest)
    enough = 100_000 if why_slow(strategy) else 20_000_000
    if counted.hands < enough:  # or every run would share one small sample's luck
        counted = deque(simulate(rules, strategy, enough, seed, threads(1)), maxlen=1).pop()
    nets = sorted(counted.nets)
    results = np.array(nets)
    chances = np.array([counted.nets[net] for net in nets]) / counted.hands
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
    """A bet is cut to the table's limit and to the bankroll. A tie changes nothing."""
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
