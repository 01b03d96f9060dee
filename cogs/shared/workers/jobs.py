"""Defines the workers' jobs. Each imports what it needs, so the bot never loads NumPy."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, TypeVar

from blackjack.lab.coach import SolvedOdds
from blackjack.lab.simulation.betting import System
from blackjack.lab.wording import Captions
from blackjack.rules import Rules
from db import files

Result = TypeVar("Result")

HANDS_WITHOUT_NUMBA = 100_000
"""Plain Python plays this many in under half a minute, without numba's memory."""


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
    rates: tuple[float, float, float]
    ev: float
    margin: float | None
    """This is None where too few hands were played to tell."""
    exact_ev: float
    run_hands: int
    broke: float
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
    from blackjack.lab.simulation import simulator
    from blackjack.lab.simulation.trial import Trial

    rules, name, hands, stakes, seed, system = order
    trial = Trial(rules, strategies.built_in(name, rules), seed, use_numba=use_numba)
    assert trial.exact
    tally = trial.tally(hands, simulator.threads(1))
    run = trial.runs(tally, *stakes, system, longest=1000)
    plot = plots.plot_runs({name: run}, captions)
    return SimulationReport(
        tally.rates,
        tally.ev,
        tally.margin or None,
        trial.exact.ev,
        run.hands[-1],
        run.broke,
        plot,
        system,
    )
