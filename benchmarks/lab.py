"""The simulator beside a plain compiled loop and Gymnasium, and the solver's CPU time.

With the argument `counting`, it only compares the ways of counting, and a plain C loop.
"""

import ctypes
import json
import os
import resource
import shutil
import subprocess
import sys
from functools import partial, reduce
from operator import add
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import gymnasium
import numba
import numpy as np

from benchmarks import noise
from blackjack import Rules
from blackjack.lab.charts import UPS
from blackjack.lab.counting.counts import Counting
from blackjack.lab.counting.options import read_counting
from blackjack.lab.files.chart_csv import card_value
from blackjack.lab.simulation import chunks, simulator, state_tables
from blackjack.lab.simulation.trial import Trial

CASINO = Rules.preset("casino")
HI_LO = read_counting(75, "hi-lo", "1,1,2,4,6,8")
KO = read_counting(75, "ko", "-5:1,-4:2,-2:4,0:6,2:8")
WORK = {
    "fresh shoe, classic": (Rules(), "basic", 1),
    "fresh shoe, casino": (CASINO, "basic", 1),
    "75%, flat bets": (CASINO, "basic", 1, Counting(75)),
    "75%, Hi-Lo, bets and 18 indices": (
        *(CASINO, "basic", 1),
        HI_LO,
        "illustrious-18",
    ),
    "75%, Hi-Lo, bets and all computed indices": (CASINO, "basic", 1, HI_LO, "computed"),
    "75%, KO, bets and all computed indices": (CASINO, "basic", 1, KO, "computed"),
}
USUAL_COUNTING = "75%, Hi-Lo, bets and 18 indices"
C_LOOP = "A plain C loop of the game with 18 indices"
REFERENCE = Path(__file__).parents[1] / "tests/fixtures/reference-counting.json"
REFERENCE_NAMES = {
    USUAL_COUNTING: "illustrious-18",
    "75%, Hi-Lo, bets and all computed indices": "computed",
}
SOLVE = """
from time import process_time
from blackjack import Rules
from blackjack.lab.exact.card_chances import card_chances
from blackjack.lab.exact import solver
start = process_time()
solver.solve(card_chances(Rules.preset("casino")))
print(process_time() - start)
"""


@numba.njit
def plain_loop(rounds):
    """Six decks at 75%, as one would first write it. It only hits and stays, and keeps no count."""
    shoe, dealt, net = np.minimum(np.arange(312) % 13 + 1, 10), 312, 0
    for _ in range(rounds):
        if dealt >= 234:
            np.random.shuffle(shoe)
            dealt = 0
        up, dealt = shoe[dealt], dealt + 1
        mine, dealt = draw_to(12 if 2 <= up <= 6 else 17, shoe[dealt], shoe, dealt + 1)
        dealers, dealt = draw_to(17 if mine <= 21 else 0, up, shoe, dealt)
        net += -1 if mine > 21 else 1 if dealers > 21 else np.sign(mine - dealers)
    return net


@numba.njit
def draw_to(enough, first, shoe, dealt):
    points, has_ace, total = first, first == 1, -1
    while total < enough:
        points, has_ace, dealt = points + shoe[dealt], has_ace or shoe[dealt] == 1, dealt + 1
        total = points + 10 if has_ace and points <= 11 else points
    return total, dealt


def play_gymnasium(hands):
    game = gymnasium.make("Blackjack-v1", natural=True)
    for _ in range(hands):
        (total, _, _), _ = game.reset()
        over = False
        while not over:
            (total, _, _), _, over, _, _ = game.step(int(total < 17))


def rate(hands, play):
    start = perf_counter()
    play(hands)
    return hands / (perf_counter() - start)


def compare(name, trial):
    play = partial(
        chunks.play_chunk, state_tables.build(trial.rules, trial.strategy), trial.counting, 1
    )
    work = [(index, simulator.CHUNK) for index in range(24)]

    def on(workers):
        return rate(24 * simulator.CHUNK, lambda _: list(simulator.threads(workers)(play, work)))

    play(0, 1), plain_loop(1)  # compiled before they are timed
    # In turns, so that a change in the machine's speed reaches all three.
    turns = ((rate(10**7, plain_loop), on(1), on(2)) for _ in range(7))
    plain, one, two = map(median, zip(*turns, strict=True))
    slow = partial(simulator.through_engine, trial.rules, trial.strategy, trial.counting, 1, 0)
    print(
        f"{name}: {one / 1e6:.1f}M on one core, {one / plain:.1f}x the plain loop's "
        f"{plain / 1e6:.1f}M; two cores {two / one:.2f}x; the engine {rate(20_000, slow):,.0f}"
    )


def c_cells(strategy):
    """Returns the chart and its plays as counting.c reads them: [kind, total or card, up card]."""
    cells = np.zeros((3, 22, 11, 5), dtype=np.intc)
    for name, row in strategy.chart.rows.items():
        kind, total = name.split()
        place = (
            ("hard", "soft", "pair").index(kind),
            card_value(total) if kind == "pair" else int(total),
        )
        for up in UPS:
            cells[place][up, :2] = ord(row[up][0]), ord(row[up][-1].upper())
            if play := strategy.indices.plays.get((name, up)):
                cells[place][up, 2:] = play.threshold, ord(play.at_or_above[0]), ord(play.below[0])
    return cells


def c_loop(trial):
    """Compiles counting.c, and returns a function that plays a chunk and returns its sums."""
    with TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("counting.c"), f"{folder}/counting.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", built, source], check=True)
        library = ctypes.CDLL(built)
    cells = c_cells(trial.strategy)
    bets = np.array([trial.counting.ramp.bet(count) for count in range(6)], dtype=np.intc)

    def play(index, hands):
        sums = np.zeros(3)
        library.play(cells.ctypes, bets.ctypes, hands, index, sums.ctypes)
        return sums

    return play


def compare_counting(trials, turns=19):
    """Prints each way of counting against the usual one, in CPU time, and what each returned."""
    plays = {
        name: partial(
            chunks.play_chunk, state_tables.build(CASINO, trial.strategy), trial.counting, 1
        )
        for name, trial in trials.items()
        if trial.strategy.indices.plays
    }
    if shutil.which("cc"):
        plays[C_LOOP] = c_loop(trials[USUAL_COUNTING])
    else:
        print("There is no cc, so the C loop is skipped.")
    plays[USUAL_COUNTING](0, 1)  # compiled before it is timed
    seconds, results = {name: [] for name in plays}, {name: [] for name in plays}
    for turn in range(turns):
        for name, play in plays.items():
            start = process_time()
            results[name].append(play(turn, simulator.CHUNK))
            seconds[name].append(process_time() - start)
    for name, times in seconds.items():
        low, ratio, high = np.percentile(np.divide(seconds[USUAL_COUNTING], times), (25, 50, 75))
        print(f"{name}: {simulator.CHUNK / median(times) / 1e6:.1f}M rounds a CPU second")
        if name == C_LOOP:
            print(f"  the kernel is {1 / ratio:.2f}x it (quartiles {1 / high:.2f}-{1 / low:.2f})")
        elif name != USUAL_COUNTING:
            print(f"  {ratio:.0%} of the rate with 18 indices (quartiles {low:.0%}-{high:.0%})")
    check_returns({name: reduce(add, parts) for name, parts in results.items()})


def check_returns(totals):
    """Fails unless the kernel wins the reference figures, and the C loop plays the same game."""
    known = json.loads(REFERENCE.read_text())["indices"]
    for name, indices in REFERENCE_NAMES.items():
        tally, expected = totals[name], known["casino"][indices]
        print(f"{name}: returns {tally.ev:.5f} ± {tally.ev_stderr:.5f}; the reference {expected}")
        assert tally.ev > expected - 4 * np.hypot(tally.ev_stderr, known["ev_stderr"])
    if C_LOOP in totals:
        tally = totals[USUAL_COUNTING]
        ev, square, bet = totals[C_LOOP] / tally.hands
        sd = np.sqrt(square - ev**2)
        print(
            f"The C loop against the kernel: return {ev:.5f} and {tally.ev:.5f}, "
            f"sd {sd:.4f} and {tally.sd:.4f}, average bet {bet:.4f} and {tally.average_bet:.4f}"
        )
        assert abs(ev - tally.ev) < 4 * np.sqrt(2) * tally.ev_stderr
        assert np.allclose((sd, bet), (tally.sd, tally.average_bet), rtol=0.005)


def run(*arguments):
    """Its output, and its seconds of CPU."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # as the commands run it
    printed = subprocess.check_output([sys.executable, *arguments], env=one_thread)
    return printed, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def time_the_solver():
    turns = (
        (
            run("-c", "import numpy")[1],
            float(run("-c", SOLVE)[0]),
            run("-m", "blackjack", "odds", "--rules", "casino")[1],
            run("-m", "blackjack", "indices", "--rules", "casino")[1],
        )
        for _ in range(9)
    )
    start, solver, whole, indices = map(median, zip(*turns, strict=True))
    print(f"CPU to start Python and import NumPy: {start:.2f} s")
    print(f"the solver: {solver:.2f} s ({solver / start:.1f}x that)")
    print(f"a whole `odds --rules casino`: {whole:.2f} s ({whole / start:.1f}x)")
    print(f"a whole `indices --rules casino`: {indices:.2f} s ({indices / start:.1f}x)")


def main(only_counting):
    trials = {name: Trial.of(*arguments) for name, arguments in WORK.items()}
    if not only_counting:
        with noise.reported():
            time_the_solver()
        print(f"Gymnasium: {rate(20_000, play_gymnasium):,.0f} hands/s")
        for name, trial in trials.items():
            with noise.reported():
                compare(name, trial)
    with noise.reported():
        compare_counting(trials)


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["counting"]):
        sys.exit("Usage: python -m benchmarks.lab [counting]")
    main(only_counting=bool(sys.argv[1:]))
