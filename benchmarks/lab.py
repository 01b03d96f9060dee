"""The simulator beside the plain engine and Gymnasium, and the solver's CPU time."""

import os
import subprocess
import sys
from functools import partial
from statistics import median
from time import perf_counter

import gymnasium

from benchmarks import noise
from blackjack import Rules
from blackjack.lab import kernel, machine, simulator, strategies

SOLVE = """
from time import process_time
from blackjack import Rules
from blackjack.lab.basic import odds
start = process_time()
odds(Rules.preset("casino"))
print(process_time() - start)
"""


def rate(hands, play, repeats=3):
    def once():
        start = perf_counter()
        play(hands)
        return hands / (perf_counter() - start)

    return median(once() for _ in range(repeats))


def play_gymnasium(hands):
    game = gymnasium.make("Blackjack-v1", natural=True)
    for _ in range(hands):
        (total, _, _), _ = game.reset()
        over = False
        while not over:
            (total, _, _), _, over, _, _ = game.step(int(total < 17))


def compare(preset, baseline):
    rules = Rules.preset(preset)
    basic = strategies.load("basic", rules)

    play = partial(kernel.play_chunk, machine.build(rules, basic.plan), 1)
    chunks = [(index, simulator.CHUNK) for index in range(48)]

    def on(workers):
        return rate(
            len(chunks) * simulator.CHUNK,
            lambda _: list(simulator.threads(workers)(play, chunks)),
            1,
        )

    play(0, 1)  # warm: compiled, with its tables built
    engine = rate(20_000, lambda hands: simulator.through_engine(rules, basic, 1, 0, hands))
    # In turns, so that a change in the machine's speed reaches both.
    one, two = map(median, zip(*((on(1), on(2)) for _ in range(7)), strict=True))
    print(f"{preset}: engine {engine:,.0f} hands/s ({engine / baseline:.1f}x Gymnasium)")
    print(
        f"{preset}: one core {one / 1e6:.1f}M ({one / baseline:,.0f}x), "
        f"two cores {two / one:.2f}x that"
    )


if __name__ == "__main__":
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # as the commands run it
    solves = [
        float(subprocess.check_output([sys.executable, "-c", SOLVE], env=one_thread))
        for _ in range(5)
    ]
    print(f"solver, casino, in a new process: {median(solves):.2f} s of CPU")
    baseline = rate(20_000, play_gymnasium)
    print(f"Gymnasium: {baseline:,.0f} hands/s")
    for preset in ("classic", "casino"):
        with noise.reported():
            compare(preset, baseline)
