"""Runs simulations under a progress bar, and reports them side by side."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from rich.progress import Progress

from blackjack.cli.odds import RATES
from blackjack.cli.output import console, print_json, rules_line, table
from blackjack.lab.runs import PERCENTILES, Runs, bankroll_runs
from blackjack.lab.simulator import Backend, Tally, simulate, why_slow
from blackjack.lab.solver import Exact, evaluate
from blackjack.lab.strategies import Strategy
from blackjack.money import DOLLAR, money
from blackjack.rules import Rules


@dataclass(frozen=True)
class Trial:
    strategy: Strategy
    seed: int
    exact: Exact | None
    tally: Tally
    runs: Runs | None = None

    def with_runs(self, rules: Rules, start: int, bet: int) -> "Trial":
        runs = bankroll_runs(rules, self.strategy, self.tally, start, bet, self.seed)
        return replace(self, runs=runs)


def run(
    rules: Rules, strategies: Sequence[Strategy], hands: int, seed: int, backend: Backend
) -> list[Trial]:
    """Ctrl-C keeps what has been counted."""
    errors, done = console(stderr=True), {}
    try:
        with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
            for place, strategy in enumerate(strategies):
                if cause := why_slow(strategy):
                    errors.print(
                        f"This is the slow path, through the engine: {cause}.", soft_wrap=True
                    )
                if strategy.caveat:
                    errors.print(strategy.caveat, soft_wrap=True)
                task = bar.add_task(f"Strategy {place + 1} of {len(strategies)}", total=hands)
                exact = evaluate(rules, strategy.plan) if strategy.plan else None
                for tally in simulate(rules, strategy, hands, seed, backend):
                    done[place] = Trial(strategy, seed, exact, tally)
                    bar.update(task, completed=tally.hands)
    except KeyboardInterrupt:
        errors.print("Stopped early." if done else "Stopped before any hand was counted.")
    return list(done.values())


def report(rules: Rules, trials: Sequence[Trial], *, as_json: bool, as_list: bool) -> None:
    if not trials:
        return
    if as_json:
        print_json([_as_json(trial) for trial in trials] if as_list else _as_json(trials[0]))
        return
    shown = table(f"Seed {trials[0].seed}", *(trial.strategy.name for trial in trials))
    columns = [_column(trial) for trial in trials]
    for name in dict.fromkeys(name for column in columns for name in column):
        shown.add_row(name, *(column.get(name, "unknown") for column in columns))
    console().print(rules_line(rules), shown)


def _column(trial: Trial) -> dict[str, str]:
    tally, exact, runs = trial.tally, trial.exact, trial.runs
    cells = {"Hands": f"{tally.hands:,}"}
    cells |= {name: f"{rate:.2%}" for name, rate in zip(RATES.values(), tally.rates, strict=True)}
    cells["Return per hand"] = f"{tally.ev:+.4%}"
    cells["95% interval"] = f"±{tally.margin:.4%}" if len(tally.nets) > 1 else "unknown"
    cells["Exact return"] = f"{exact.ev:+.4%}" if exact else "unknown"
    if exact and exact.rates:
        rates = zip(RATES.values(), exact.rates, strict=True)
        cells |= {f"Exact {name.lower()}": f"{rate:.2%}" for name, rate in rates}
    if runs:
        cells["Hands per run"] = f"{runs.hands[-1]:,}"
        cells["Went broke"] = f"{runs.broke:.1%}"
        cells |= {f"{n}th percentile": money(runs.bands[n][-1]) for n in PERCENTILES}
    return cells


def _as_json(trial: Trial) -> dict[str, Any]:
    tally = trial.tally
    result: dict[str, Any] = {
        "strategy": trial.strategy.name,
        "seed": trial.seed,
        "hands": tally.hands,
        **dict(zip(RATES, tally.rates, strict=True)),
        "ev": tally.ev,
        "ev_stderr": tally.ev_stderr,
        "exact_ev": trial.exact.ev if trial.exact else None,
    }
    if trial.runs:
        bands = {n: [cents / DOLLAR for cents in band] for n, band in trial.runs.bands.items()}
        result["bankroll"] = asdict(trial.runs) | {"bands": bands}
    return result
