"""The simulator beside a plain compiled loop and Gymnasium, and the solver's CPU time."""

import os
import resource
import subprocess
import sys
from functools import partial
from statistics import median
from time import perf_counter, process_time

import gymnasium
import numba
import numpy as np

from benchmarks import noise
from blackjack import Rules
from blackjack.lab import chunks, machine, simulator
from blackjack.lab.counting import Counting, read_counting
from blackjack.lab.trial import Trial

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
SOLVE = """
from time import process_time
from blackjack import Rules
from blackjack.lab import game, solver
start = process_time()
solver.solve(game.game(Rules.preset("casino")))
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
    play = partial(chunks.play_chunk, machine.build(trial.rules, trial.strategy), trial.counting, 1)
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


def compare_counting(trials):
    """Prints each way of counting as a share of the usual one's rate, in CPU time."""
    plays = {
        name: partial(chunks.play_chunk, machine.build(CASINO, trial.strategy), trial.counting, 1)
        for name, trial in trials.items()
        if trial.counting
    }

    def seconds(play):
        start = process_time()
        play(0, simulator.CHUNK)
        return process_time() - start

    turns = [{name: seconds(play) for name, play in plays.items()} for _ in range(21)]
    for name in plays:
        share = median(turn[USUAL_COUNTING] / turn[name] for turn in turns)
        print(f"{name}: {share:.0%} of the rate with 18 indices")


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


if __name__ == "__main__":
    with noise.reported():
        time_the_solver()
    print(f"Gymnasium: {rate(20_000, play_gymnasium):,.0f} hands/s")
    trials = {name: Trial.of(*arguments) for name, arguments in WORK.items()}
    for name, trial in trials.items():
        with noise.reported():
            compare(name, trial)
    with noise.reported():
        compare_counting(trials)
