"""Runs simulations under a progress bar, and works out what they mean for a bankroll."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from rich.progress import Progress

from blackjack.cli.output import console
from blackjack.cli.stakes import Stakes
from blackjack.lab.results import Simulation
from blackjack.lab.simulation.bankroll_runs import Runs
from blackjack.lab.simulation.simulator import Backend, why_slow
from blackjack.lab.simulation.tally import Tally
from blackjack.lab.simulation.trial import Trial


@dataclass(frozen=True)
class FinishedTrial:
    trial: Trial
    result: Simulation
    stakes: Stakes
    runs: Runs | None = None

    @property
    def risk_of_ruin(self) -> float | None:
        """It is None under a betting system, where its formula does not hold."""
        if not self.stakes.bankroll or self.stakes.system:
            return None
        return self.result.risk_of_ruin(self.stakes.bankroll / self.stakes.unit)

    @property
    def risk_range(self) -> tuple[float, float] | None:
        """It is None where there is no risk of ruin, or where the return is exact."""
        if not self.stakes.bankroll or self.stakes.system or self.result.exact:
            return None
        return self.result.risk_range(self.stakes.bankroll / self.stakes.unit)

    @property
    def largest_unit(self) -> int | None:
        """The largest unit in cents that keeps the bankroll within the risk, given an edge."""
        bankroll, risk = self.stakes.bankroll, self.stakes.risk
        if not (bankroll and risk and (unit := self.result.unit_for(bankroll, risk))):
            return None
        return min(max(int(unit), 1), bankroll)

    @property
    def bankroll_needed(self) -> int | None:
        units = self.result.bankroll_for(self.stakes.risk) if self.stakes.risk else None
        return None if units is None else round(units * self.stakes.unit)


def run(
    trials: Sequence[Trial], hands: int, backend: Backend, spread: int | None
) -> list[tuple[Trial, Tally]]:
    """Ctrl-C stops the run and keeps what has been counted."""
    errors, done = console(stderr=True), {}
    try:
        with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
            for place, given in enumerate(trials):
                if cause := why_slow(given.strategy):
                    errors.print(
                        f"This is the slow path, through the engine: {cause}.", soft_wrap=True
                    )
                task = bar.add_task(f"Run {place + 1} of {len(trials)}", total=hands)
                trial = given.with_best_ramp(spread, hands, backend) if spread else given
                for tally in trial.tallies(hands, backend):
                    done[place] = trial, tally
                    bar.update(task, completed=tally.hands)
    except KeyboardInterrupt:
        errors.print("Stopped early." if done else "Stopped before any hand was counted.")
    return list(done.values())


def finish(counted: Sequence[tuple[Trial, Tally]], stakes: Stakes) -> list[FinishedTrial]:
    done = [_with_its_unit(trial, trial.summary(tally), stakes) for trial, tally in counted]
    if start := stakes.bankroll:
        with suppress(KeyboardInterrupt):  # what was counted is still worth printing
            for place, (trial, tally) in enumerate(counted):
                runs = trial.runs(tally, start, done[place].stakes.unit, stakes.system)
                done[place] = replace(done[place], runs=runs)
    return done


def _with_its_unit(trial: Trial, result: Simulation, stakes: Stakes) -> FinishedTrial:
    """Without an edge no unit is safe, so the default one stays."""
    done = FinishedTrial(trial, result, stakes)
    if stakes.finds_unit and done.largest_unit:
        return replace(done, stakes=replace(stakes, unit=done.largest_unit))
    return done
