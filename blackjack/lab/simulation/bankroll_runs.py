"""What happens to a bankroll over many hands. Money is in cents.

Short runs, and those under a betting system, draw each hand's result. The rest move a stretch of
hands at a time, as a Brownian motion, which takes no longer for a long run than for a short one.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from blackjack.lab.estimates import Estimate
from blackjack.lab.exact.grid import Ints
from blackjack.lab.simulation.betting import System

PERCENTILES = (5, 25, 50, 75, 95)
MAX_RUN_HANDS = 100_000
MOST_HANDS_DRAWN = 1_000
"""A longer run at a flat bet is as good as smooth."""

_POINTS = 100
_SMOOTH_RUNS, _MOST_DRAWS = 40_000, 10_000_000
_SEED = 0
"""Runs only do arithmetic on known odds, so they give one answer whatever a simulation's seed."""


@dataclass(frozen=True)
class Runs:
    runs: int
    broke: float
    """The share of runs that could no longer cover the bet."""
    hands: list[int]
    bands: dict[int, list[int]]
    """Each percentile's bankroll, after each of `hands`."""
    margins: dict[int, float]
    """Half the width of the 95% interval of each percentile's last bankroll."""

    @property
    def chance_of_going_broke(self) -> Estimate:
        return Estimate.of_a_share(self.broke, self.runs)


def smooth_runs(ev: float, sd: float, spell: float, hands: int, start: int, bet: int) -> Runs:
    """Takes a round's result in units. `spell` is how uneven the play is, in rounds.

    A counter's large bets come in spells, so some stretches hold far more play than others. The
    amount in a stretch of n rounds is drawn with a mean of n and a variance of n × `spell`.
    """
    chance = np.random.default_rng(_SEED)

    def play(bankrolls: Ints, playing: Ints, rounds: int) -> Ints:
        before, runs = bankrolls[playing], len(bankrolls)
        # Broke runs draw too, so that another `ev` gives each run the same luck.
        amount = chance.gamma(rounds / spell, spell, runs)[playing] if spell else rounds
        swing, dip = chance.normal(size=runs)[playing], chance.exponential(size=runs)[playing]
        variance = amount * (sd * bet) ** 2
        after = before + amount * ev * bet + swing * np.sqrt(variance)
        has_touched_zero = 2 * before * after <= dip * variance  # at some time in between
        return np.where(has_touched_zero, 0, after.round()).astype(np.int64)

    return _runs(play, _SMOOTH_RUNS, hands, start, bet)


def drawn_runs(
    results: Mapping[float, float], hands: int, start: int, bet: int, system: System | None = None
) -> Runs:
    """Takes the chance of each net result, per unit bet."""
    chance, runs = np.random.default_rng(_SEED), min(10_000, max(1_000, _MOST_DRAWS // hands))
    nets, chances = np.array(list(results)), np.array(list(results.values()))
    doublings = np.zeros(runs, dtype=int)

    def play(bankrolls: Ints, playing: Ints, rounds: int) -> Ints:
        left, doubled = bankrolls[playing], doublings[playing]
        for net in chance.choice(nets, (rounds, len(playing)), p=chances / chances.sum()):
            stakes = np.minimum(np.minimum(bet << doubled, system.limit), left) if system else bet
            left = np.maximum(left + (stakes * net).round().astype(int) * (left >= bet), 0)
            doubled = _after(system, bet, doubled, net) if system else doubled
        doublings[playing] = doubled
        return left

    return _runs(play, runs, hands, start, bet)


def _after(system: System, bet: int, doublings: Ints, net: Ints) -> Ints:
    """Returns how often each run's next bet is doubled. A tie keeps the bet."""
    if system.name == "martingale":
        most = (system.limit // bet).bit_length()
        return np.where(net > 0, 0, np.minimum(doublings + (net < 0), most))
    return np.where(net < 0, 0, (doublings + (net > 0)) % 3)


def _runs(
    play: Callable[[Ints, Ints, int], Ints], runs: int, hands: int, start: int, bet: int
) -> Runs:
    """`play` takes the bankrolls, which of them play on and how long, and returns those ones."""
    bankrolls = np.full(runs, start)
    points = np.unique(np.linspace(0, hands, _POINTS + 1).astype(int))
    bands = [np.full(len(PERCENTILES), start)]
    for rounds in np.diff(points).tolist():
        if len(playing := np.flatnonzero(bankrolls >= bet)):
            bankrolls[playing] = play(bankrolls, playing, rounds)
        bands.append(np.percentile(bankrolls, PERCENTILES, method="nearest"))

    def margin(percentile: int) -> float:
        share, by = Estimate.of_a_share(percentile / 100, runs)
        return float(np.ptp(np.quantile(bankrolls, (share - by, share + by)))) / 2

    return Runs(
        runs,
        float((bankrolls < bet).mean()),
        points.tolist(),
        dict(zip(PERCENTILES, np.array(bands).T.tolist(), strict=True)),
        {percentile: margin(percentile) for percentile in PERCENTILES},
    )
