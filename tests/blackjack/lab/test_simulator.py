import numpy as np
import pytest
from pytest import approx

from blackjack import Rules
from blackjack.lab import odds, simulate, strategies
from blackjack.lab.simulation import chunks, kernel, state_tables
from blackjack.lab.simulation.bankroll_runs import bankroll_runs
from blackjack.lab.simulation.betting import System
from blackjack.lab.simulation.simulator import CHUNK, through_engine
from blackjack.lab.simulation.tally import Tally
from blackjack.lab.simulation.trial import Trial


@pytest.mark.parametrize("name", ["simple", "beta", "dhand", "basic"])
def test_seeded_simulations_fall_within_their_intervals(name):
    tables, exact = state_tables.build(Rules(), strategies.load(name, Rules())), odds(Rules(), name)
    tallies = [chunks.play_chunk(tables, None, seed, 0, 50_000) for seed in range(400)]
    inside = sum(abs(tally.ev - exact.ev) < tally.margin for tally in tallies)
    assert 366 <= inside <= 394  # 95% of 400, give or take 3.2 standard deviations


@pytest.mark.parametrize("penetration", [None, 75])
def test_a_seed_gives_the_same_totals_whatever_the_workers(penetration):
    def run(seed, workers):
        return simulate(hands=2 * CHUNK + 17, seed=seed, workers=workers, penetration=penetration)

    alone = run(1, 1)
    assert alone == run(1, 3)
    assert alone.hands == 2 * CHUNK + 17
    assert run(2, 1).ev != alone.ev


def test_short_runs_are_exact_in_length_and_unbiased():
    tables, tally = state_tables.build(Rules(), strategies.load("simple", Rules())), Tally()
    for index in range(10_000):
        tally += chunks.play_chunk(tables, None, 1, index, index % 40 + 1)
    assert tally.hands == 205_000
    assert abs(tally.ev - odds(Rules(), "simple").ev) < 3 * tally.ev_stderr


def test_the_generator_is_xoshiro256_plus_plus():
    """From the state 1, 2, 3, 4, worked out from its definition in plain integers."""
    mask, state = 2**64 - 1, [1, 2, 3, 4]
    compiled = tuple(map(np.uint64, state))
    for _ in range(100):
        total = (state[0] + state[3]) & mask
        expected = ((total << 23 | total >> 41) + state[0]) & mask
        shifted = state[1] << 17 & mask
        for target, source in ((2, 0), (3, 1), (1, 2), (0, 3)):
            state[target] ^= state[source]
        state[2] ^= shifted
        state[3] = (state[3] << 45 | state[3] >> 19) & mask
        word, compiled = kernel._random(tuple(map(np.uint64, compiled)))
        assert word == expected


def test_the_slow_path_plays_the_same_game():
    strategy = strategies.load("dhand", Rules())
    tally = through_engine(Rules(), strategy, None, 1, 0, 10_000)
    assert abs(tally.ev + 0.368) < 3 * tally.ev_stderr


def test_bankroll_runs():
    trial = Trial.of(Rules(), "simple", seed=1)
    one_hand = trial.runs(Tally.of({10: 1}), 1000, 1000)
    assert one_hand.broke == approx(0.4889, abs=0.015)
    assert [band[-1] for band in one_hand.bands.values()] == [0, 0, 1000, 2000, 2000]
    rich = trial.runs(Tally.of({0: 1000}), 10**6, 1000)
    assert rich.broke == 0
    assert rich.hands[-1] == 1000
    assert rich.bands[50][-1] == approx(10**6 - 53_151, abs=1500)


@pytest.mark.parametrize(
    ("name", "net", "bankrolls"),
    [
        ("martingale", -10, [2000, 1900, 1700, 1300, 800, 300, 0]),
        ("martingale", 10, [2000, 2100, 2200, 2300, 2400, 2500, 2600]),
        ("paroli", 10, [2000, 2100, 2300, 2700, 2800, 3000, 3400]),
        ("paroli", -10, [2000, 1900, 1800, 1700, 1600, 1500, 1400]),
    ],
)
def test_a_system_stops_at_the_tables_limit_and_the_bankroll(name, net, bankrolls):
    runs = bankroll_runs(Tally.of({net: 1}), 6, 2000, 100, 1, System(name, 500))
    assert runs.bands[50] == bankrolls


def test_numba_still_honours_the_private_option_that_turns_reference_counting_off():
    import numpy as np
    from numba.core.errors import NumbaError

    from blackjack.lab.simulation import kernel

    def allocate():
        return np.zeros(1)

    assert kernel.numba.njit(allocate)().size == 1
    with pytest.raises(NumbaError):  # only its runtime can allocate
        kernel._compiled(allocate)()
