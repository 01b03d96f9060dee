"""Defines the workers' jobs. Each imports what it needs, so the bot never loads NumPy."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, TypeVar

from blackjack.lab.coach import SolvedOdds
from blackjack.lab.estimates import ERRORS_IN_A_MARGIN, Estimate
from blackjack.lab.simulation.betting import System
from blackjack.lab.wording import Captions
from blackjack.rules import Rules
from db import files

Result = TypeVar("Result")

HANDS_WITHOUT_NUMBA = 100_000
"""Plain Python plays this many in under half a minute, without numba's memory."""
_LONGEST_RUN = 1000


def most_hands(allowed: int) -> int:
    """Returns how many hands `/simulate` may play, given how many the host allows."""
    return allowed if find_spec("numba") else min(allowed, HANDS_WITHOUT_NUMBA)


def needs_numba(most: int) -> bool:
    return most > HANDS_WITHOUT_NUMBA


def read(path: Path, use_case: Callable[..., Result], *given: object) -> Result:
    with files.opened(path) as tx:
        return use_case(tx, *given)


def solve(rules: Rules) -> SolvedOdds:
    from blackjack.lab.exact.basic import solved_odds

    return solved_odds(rules)


def strategy_tables(
    tables: Mapping[str, Mapping[str, Mapping[int, str]]], captions: Captions
) -> bytes:
    from blackjack.lab.files.plots import plot_tables

    return plot_tables(tables, captions)


def bankroll_chart(balances: Sequence[int], captions: Captions) -> bytes:
    from blackjack.lab.files.plots import plot_bankroll

    return plot_bankroll(balances, captions)


@dataclass(frozen=True)
class SimulationReport:
    rates: tuple[Estimate, ...]
    ev: Estimate
    exact_ev: float
    run_hands: int
    broke: Estimate
    plot: bytes
    system: System | None


class SimulationOrder(NamedTuple):
    rules: Rules
    strategy: str
    hands: int
    stakes: tuple[int, int]
    """These are the starting bankroll and the flat bet."""
    seed: int
    system: System | None


def simulate(order: SimulationOrder, captions: Captions, use_numba: bool) -> SimulationReport:
    from blackjack.lab import strategies
    from blackjack.lab.files import plots
    from blackjack.lab.planning.trips import trip
    from blackjack.lab.simulation import simulator
    from blackjack.lab.simulation.trial import Trial

    rules, name, hands, stakes, seed, system = order
    trial = Trial(rules, strategies.built_in(name, rules), seed, use_numba=use_numba)
    assert trial.exact
    tally = trial.tally(hands, simulator.threads(1))
    run = trip(trial, tally, min(hands, _LONGEST_RUN), *stakes, system)
    return SimulationReport(
        tuple(Estimate.of_a_share(rate, hands) for rate in tally.rates),
        # The exact spread gives an honest error even for a handful of hands.
        Estimate(tally.ev, ERRORS_IN_A_MARGIN * trial.exact.sd / hands**0.5),
        trial.exact.ev,
        run.rounds,
        run.broke,
        plots.plot_runs({name: run.runs}, captions),
        system,
    )
