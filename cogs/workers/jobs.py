"""Work for other processes. Each job imports what it needs, so the bot never loads NumPy."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from blackjack.lab.captions import Captions
from blackjack.lab.coach import Odds
from blackjack.lab.systems import System
from blackjack.rules import Rules


def solve(rules: Rules) -> Odds:
    from blackjack.lab.basic import odds

    return odds(rules)


def strategy_table(rows: Mapping[str, Mapping[int, str]], captions: Captions) -> bytes:
    from blackjack.lab.plots import plot_table

    return plot_table(rows, captions)


def bankroll_chart(balances: Sequence[int], captions: Captions) -> bytes:
    from blackjack.lab.plots import plot_bankroll

    return plot_bankroll(balances, captions)


@dataclass(frozen=True)
class Simulation:
    rates: tuple[float, float, float]
    ev: float
    margin: float | None
    """None where too few hands were played to tell."""
    exact_ev: float
    run_hands: int
    broke: float
    plot: bytes
    system: System | None


def simulate(
    rules: Rules,
    name: str,
    hands: int,
    stakes: tuple[int, int],
    captions: Captions,
    seed: int,
    system: System | None,
) -> Simulation:
    """`stakes` are the starting bankroll and the flat bet."""
    from blackjack.lab import plots, runs, simulator, solver, strategies

    strategy = strategies.built_in(name, rules)
    assert strategy.plan
    tally = deque(simulator.simulate(rules, strategy, hands, seed, simulator.threads(1)), 1).pop()
    run = runs.bankroll_runs(rules, strategy, tally, *stakes, seed, longest=1000, system=system)
    exact = solver.evaluate(rules, strategy.plan)
    plot = plots.plot_runs({name: run}, captions)
    margin = tally.margin if len(tally.nets) > 1 else None
    return Simulation(
        tally.rates, tally.ev, margin, exact.ev, run.hands[-1], run.broke, plot, system
    )
