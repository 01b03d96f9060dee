import pytest

from blackjack import Rules
from blackjack.lab import odds, simulate, strategies
from blackjack.lab.simulation import chunks, state_tables
from blackjack.lab.simulation.simulator import CHUNK, through_engine
from blackjack.lab.simulation.tally import Tally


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


def test_the_slow_path_plays_the_same_game():
    strategy = strategies.load("dhand", Rules())
    tally = through_engine(Rules(), strategy, None, 1, 0, 10_000)
    assert abs(tally.ev + 0.368) < 3 * tally.ev_stderr
