"""Checks that a counter's figures can be trusted, and times the way to them.

`seeds [N]` compares three counts under N seeds, against the long run that they make together.
`trips` checks the chance of going broke against trips through real shoes.
`time [CHECKOUT]` times the comparison, and the same command in another checkout.
"""

import json
import os
import resource
import subprocess
import sys
from collections import Counter, deque
from functools import reduce
from operator import add
from pathlib import Path
from time import perf_counter

import numpy as np

from blackjack import Rules
from blackjack.lab import compare
from blackjack.lab.counting.options import read_counting
from blackjack.lab.hands import BET
from blackjack.lab.planning.study import Study, side_by_side
from blackjack.lab.planning.trips import trip
from blackjack.lab.simulation import chunks, kernel, state_tables
from blackjack.lab.simulation.ramps import best_ramps
from blackjack.lab.simulation.simulator import threads
from blackjack.lab.simulation.trial import Trial

RULES, COUNTS = Rules.preset("casino").change(hit_soft_17=True), ("hi-lo", "ko", "zen")
COMMAND = (
    "simulate --rules casino --hit-soft-17 --penetration 80 --count hi-lo --count ko --count zen "
    "--spread 12 --indices computed --seed 1 --json"
)


def with_best_bets(count):
    trial = Trial.of(RULES, None, 0, read_counting(80, count), "computed")
    return trial.with_ramp(next(best_ramps(trial.rehearsal(threads(), None), 12)).ramp)


def seeds(many="20"):
    trials, runs = list(map(with_best_bets, COUNTS)), []
    orders, winners, covered = Counter(), Counter(), Counter()
    for seed in range(1, int(many) + 1):
        studies = [Study(trial.with_ramp(trial.counting.ramp, seed)) for trial in trials]
        runs.append([step.tally for step in dict(side_by_side(studies, threads())).values()])
        results = list(map(Trial.summary, trials, runs[-1]))
        comparison = compare(results)
        orders[" > ".join(result.count for result in comparison.ranked)] += 1
        winners[comparison.best.count if comparison.best else "none"] += 1
        shown = (f"{one.estimates()['score']} in {one.hands:,}" for one in results)
        print(seed, *shown, sep="   ", flush=True)
    for trial, tallies in zip(trials, zip(*runs, strict=True), strict=True):
        known = trial.summary(reduce(add, tallies)).estimates()
        print(f"{trial.counting.name} over all seeds: {known['score']}")
        for tally in tallies:
            for name, (value, margin) in trial.summary(tally).estimates().items():
                covered[name] += abs(value - known[name].value) <= margin
    print(f"Orders: {dict(orders)}. Winners named: {dict(winners)}.")
    print(f"Intervals that cover the long run's figure, of {3 * int(many)}: {dict(covered)}")


def real_rounds(trial, shoes):
    """Returns the units won in each round of this many shoes, in the order that they were dealt."""
    tables, counting, won = state_tables.build(trial.rules, trial.strategy), trial.counting, []
    work, chance = chunks.workspace(tables.shoe, counting), np.random.PCG64(1)
    work.generators[:] = chance.random_raw(work.generators.shape)
    for _ in range(shoes // kernel.SHOES):
        kernel.play_lasting(tables, work, 1, chance.random_raw(4))  # it deals every lane a shoe
        for row in range(0, kernel.SHOES * kernel.ROW, kernel.ROW):
            states = work.states[row : row + int(work.cut) + 1].astype(int)
            ends = np.flatnonzero(states[1:] < kernel.RESULTS) + 1
            starts = np.append(0, ends[:-1])
            results = np.where(states[ends], states[ends], work.finished_apart[row + starts])
            counts = 26 * work.running[row + starts].astype(int) // (len(tables.shoe) - starts)
            won.append(work.bets[counts + len(work.bets) // 2] * (results - kernel.EVEN) / BET)
    return np.concatenate(won)


def trips():
    trial = with_best_bets("hi-lo")
    tally, won = deque(trial.until_precise(threads()), maxlen=1).pop(), real_rounds(trial, 500_000)
    for rounds, units in ((100, 100), (400, 100), (400, 250), (2000, 300)):
        paths = units + won[: len(won) // rounds * rounds].reshape(-1, rounds).cumsum(axis=1)
        broke = (paths < 1).any(axis=1)
        low, high = np.percentile(np.where(broke, 0, paths[:, -1]) - units, (5, 95))
        said = trip(trial, tally, rounds, 100 * units, 100)
        print(
            f"{rounds} rounds from {units} units: broke {said.broke.chance()}, {said.low} to "
            f"{said.high}. In {len(paths):,} real: {broke.mean():.2%}, {low:.0f} to {high:.0f}"
        )


def time(*others):
    for checkout in (Path(__file__).parents[1], *map(Path, others)):
        line = [checkout.resolve() / ".venv/bin/python", "-m", "blackjack", *COMMAND.split()]
        start, before = perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = subprocess.run(
            line, cwd=checkout, stdin=subprocess.DEVNULL, capture_output=True, check=True
        )
        cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        scores = ", ".join(
            f"{run['count']} {run['score']:.1f} ± {3.92 * run['ev_stderr'] / run['ev']:.0%}"
            for run in json.loads(done.stdout)
        )
        wall, load = perf_counter() - start, os.getloadavg()[0]
        print(f"{checkout}: {wall:.1f} s, {cpu:.1f} s of CPU, at a load of {load:.1f}: {scores}")


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (seeds, trips, time)}
    if len(sys.argv) < 2 or sys.argv[1] not in jobs:
        sys.exit(__doc__)
    jobs[sys.argv[1]](*sys.argv[2:])
