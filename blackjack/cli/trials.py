"""Runs simulations under a progress bar, and reports them side by side."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from rich.progress import Progress
from rich.table import Table

from blackjack.cli.output import console, print_json, rules_line, table
from blackjack.cli.stakes import Stakes
from blackjack.lab.counting import Counting
from blackjack.lab.results import Simulation, figures
from blackjack.lab.runs import PERCENTILES, Runs
from blackjack.lab.simulator import Backend, why_slow
from blackjack.lab.tally import Tally
from blackjack.lab.trial import Trial
from blackjack.money import DOLLAR, money

_KEYS = (
    *("strategy", "seed", "hands", "win", "push", "lose", "ev", "ev_stderr"),
    *("sd", "average_bet", "win_per_100", "score", "n0"),
)
_COMMON = 0.005
"""A true count with a smaller share is not printed."""


@dataclass(frozen=True)
class Done:
    found: Simulation
    stakes: Stakes
    runs: Runs | None = None

    @property
    def title(self) -> str:
        system = self.stakes.system
        return f"{self.found.strategy}, {system.name}" if system else self.found.strategy

    @property
    def risk_of_ruin(self) -> float | None:
        """Its formula does not hold under a betting system."""
        bankroll, unit = self.stakes.bankroll, self.stakes.unit
        return (
            self.found.risk_of_ruin(bankroll / unit)
            if bankroll and not self.stakes.system
            else None
        )

    @property
    def bankroll_needed(self) -> int | None:
        units = self.found.bankroll_for(self.stakes.risk) if self.stakes.risk else None
        return None if units is None else round(units * self.stakes.unit)


def run(trials: Sequence[Trial], hands: int, backend: Backend) -> list[tuple[Trial, Tally]]:
    """Ctrl-C keeps what has been counted."""
    errors, done = console(stderr=True), {}
    try:
        with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
            for place, trial in enumerate(trials):
                if cause := why_slow(trial.strategy):
                    errors.print(
                        f"This is the slow path, through the engine: {cause}.", soft_wrap=True
                    )
                task = bar.add_task(f"Strategy {place + 1} of {len(trials)}", total=hands)
                for tally in trial.tallies(hands, backend):
                    done[place] = trial, tally
                    bar.update(task, completed=tally.hands)
    except KeyboardInterrupt:
        errors.print("Stopped early." if done else "Stopped before any hand was counted.")
    return list(done.values())


def finish(counted: Sequence[tuple[Trial, Tally]], stakes: Stakes) -> list[Done]:
    done = [Done(trial.summary(tally), stakes) for trial, tally in counted]
    if start := stakes.bankroll:
        with suppress(KeyboardInterrupt):  # what was counted is still worth printing
            runs = [
                trial.runs(tally, start, stakes.unit, stakes.system) for trial, tally in counted
            ]
            return [replace(one, runs=its) for one, its in zip(done, runs, strict=True)]
    return done


def report(first: Trial, done: Sequence[Done], *, as_json: bool, as_list: bool) -> None:
    if as_json:
        print_json(list(map(_as_json, done)) if as_list else _as_json(done[0]))
        return
    shown = table(f"Seed {first.seed}", *(one.found.strategy for one in done))
    columns = [figures(one.found) | _money(one) for one in done]
    for name in dict.fromkeys(name for column in columns for name in column):
        shown.add_row(name, *(column.get(name, "unknown") for column in columns))
    out = console()
    out.print(rules_line(first.rules))
    if first.counting:
        out.print(_counting_line(first.counting, len(first.strategy.indices.plays)))
    out.print(shown, *([_by_count(done)] if first.counting else []))
    if first.counting and any(abs(one.found.ev) < 2 * one.found.ev_stderr for one in done):
        out.print("These are too few hands to tell whether there is an edge.", style="yellow")


def plot(done: Sequence[Done], file: Path) -> None:
    from blackjack.lab.plots import plot_counts, plot_runs

    if done[0].found.counts:
        file.write_bytes(plot_counts([(one.title, one.found.counts, one.runs) for one in done]))
    elif runs := {one.title: one.runs for one in done if one.runs}:
        file.write_bytes(plot_runs(runs))


def _counting_line(counting: Counting, plays: int) -> str:
    tags = " ".join(f"{tag:g}" for tag in counting.tags)
    return (
        f"Penetration {counting.penetration:g}%, tags for A to 10: {tags}, "
        f"bets: {' '.join(map(str, counting.bets))}, index plays: {plays}"
    )


def _money(done: Done) -> dict[str, str]:
    stakes, runs, cells = done.stakes, done.runs, {}
    if stakes.bankroll or stakes.risk:
        cells["One unit"] = money(stakes.unit)
    if stakes.risk:
        needed = done.bankroll_needed
        name = f"Bankroll for a {100 * stakes.risk:g}% risk"
        cells[name] = "none is enough" if needed is None else money(needed)
    if stakes.bankroll and done.risk_of_ruin is not None:
        cells[f"Risk of ever losing {money(stakes.bankroll)}"] = f"{done.risk_of_ruin:.2%}"
    if stakes.system:
        cells["Runs bet by"] = f"{stakes.system.name}, up to {money(stakes.system.limit)}"
    if runs:
        cells["Hands per run"] = f"{runs.hands[-1]:,}"
        cells["Went broke"] = f"{runs.broke:.1%}"
        cells |= {f"{n}th percentile": money(runs.bands[n][-1]) for n in PERCENTILES}
    return cells


def _by_count(done: Sequence[Done]) -> Table:
    names = [f"{one.found.strategy}: return per unit" for one in done]
    shown = table("True count", "Share of rounds", *names)
    returns = [{at.count: f"{at.ev:+.2%}" for at in one.found.counts} for one in done]
    for count, share, _ in done[0].found.counts:
        if share >= _COMMON:
            cells = (column.get(count, "unknown") for column in returns)
            shown.add_row(f"{count:+}" if count else " 0", f"{share:.1%}", *cells)
    return shown


def _as_json(done: Done) -> dict[str, Any]:
    found, stakes = done.found, done.stakes
    result = {key: getattr(found, key) for key in _KEYS}
    result["exact_ev"] = found.exact.ev if found.exact else None
    if found.counts:
        result["counts"] = [count._asdict() for count in found.counts]
    if done.risk_of_ruin is not None:
        result["risk_of_ruin"] = done.risk_of_ruin
    if stakes.risk:
        result["bankroll_needed"] = done.bankroll_needed and done.bankroll_needed / DOLLAR
    if stakes.system:
        result["system"] = {"name": stakes.system.name, "limit": stakes.system.limit / DOLLAR}
    if done.runs:
        bands = {n: [cents / DOLLAR for cents in band] for n, band in done.runs.bands.items()}
        result["bankroll"] = asdict(done.runs) | {"bands": bands}
    return result
