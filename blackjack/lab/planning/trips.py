"""What may become of a bankroll on one trip."""

import math
from dataclasses import dataclass, field

from blackjack.lab.estimates import Estimate
from blackjack.lab.simulation.bankroll_runs import (
    MAX_RUN_HANDS,
    MOST_HANDS_DRAWN,
    Runs,
    drawn_runs,
    smooth_runs,
)
from blackjack.lab.simulation.betting import System
from blackjack.lab.simulation.tally import Tally
from blackjack.lab.simulation.trial import Trial
from blackjack.money import DOLLAR


@dataclass(frozen=True)
class Trip:
    rounds: int
    broke: Estimate
    """The chance of going broke on the way."""
    low: Estimate
    """One trip in twenty ends with a worse result than this, in dollars."""
    median: Estimate
    high: Estimate
    """One trip in twenty ends with a better result than this."""
    runs: Runs = field(repr=False)


def trip(
    trial: Trial, tally: Tally, rounds: int, start: int, bet: int, system: System | None = None
) -> Trip:
    """Takes cents. Each error is that of the runs, together with that of the return."""
    if system or (trial.exact and rounds <= MOST_HANDS_DRAWN):
        rounds = min(rounds, MAX_RUN_HANDS)
        runs = luckier = drawn_runs(trial.chances_of_results(tally), rounds, start, bet, system)
    elif exact := trial.exact:
        runs = luckier = smooth_runs(exact.ev, exact.sd, 0, rounds, start, bet)
    else:
        # How uncertain the variance still is says how unevenly it comes.
        spell = tally.hands * (2 * tally.sd_stderr / tally.sd) ** 2
        runs, luckier = (
            smooth_runs(ev, tally.sd, spell, rounds, start, bet)
            for ev in (tally.ev, tally.ev + tally.margin)
        )

    def result(percentile: int) -> Estimate:
        end = runs.bands[percentile][-1]
        margin = math.hypot(runs.margins[percentile], luckier.bands[percentile][-1] - end)
        return Estimate((end - start) / DOLLAR, margin / DOLLAR)

    margin = math.hypot(runs.chance_of_going_broke.margin, luckier.broke - runs.broke)
    return Trip(rounds, Estimate(runs.broke, margin), result(5), result(50), result(95), runs)
