import math
import pickle
import statistics
from dataclasses import asdict

import numpy as np
import pytest
from pytest import approx

from blackjack import Rules
from blackjack.lab import simulate, strategies
from blackjack.lab.counting.counts import Counting
from blackjack.lab.counting.index_plays import Indices
from blackjack.lab.counting.options import read_bets, read_counting
from blackjack.lab.simulation import chunks, state_tables
from blackjack.lab.simulation.simulator import threads, through_engine
from blackjack.lab.simulation.trial import Trial
from tests.support.references import CASINO, CHART, COUNTING, FIXTURES, ILLUSTRIOUS, SHOES


@pytest.mark.parametrize(
    "known", SHOES["counting"]["runs"], ids=range(len(SHOES["counting"]["runs"]))
)
def test_the_reference_runs(known):
    rules = CASINO.change(**known["rules"])
    # `simulate` would take seconds to check that the plays fit each game.
    strategy = strategies.load(CHART, rules).with_indices(
        ILLUSTRIOUS if known["indices"] else Indices()
    )
    trial = Trial(rules, strategy, 1, read_counting(known["penetration"], None, known["bets"]))
    result = trial.summary(trial.tally(4 * 10**7, threads()))
    assert abs(result.ev - known["ev"]) < 4 * result.ev_stderr
    assert result.ev_stderr == approx(known["ev_stderr"] * 5, rel=0.03)  # of 25 times the hands
    assert (result.sd, result.average_bet) == approx(
        (known["sd"], known["average_bet"]), rel=0.007
    )  # 4 errors
    counts = {rounds.count: rounds for rounds in result.counts}
    for expected in known["counts"]:
        assert counts[expected["count"]].share == approx(expected["share"], abs=6e-4)
        error = 1.2 / (expected["share"] * result.hands) ** 0.5
        assert counts[expected["count"]].ev == approx(expected["ev"], abs=4 * error)


def test_the_slow_path_counts_too():
    strategy = strategies.load(CHART, CASINO).with_indices(ILLUSTRIOUS)
    tally = through_engine(
        CASINO, strategy, Counting(75, ramp=read_bets((1, 1, 2, 4, 6, 8))), 1, 0, 4000
    )
    assert tally.hands == 4000
    assert tally.average_bet == approx(1.46, abs=0.2)
    assert tally.sums.shoes == approx(4000 / 44, abs=4)


def test_a_seed_deals_every_strategy_the_same_shuffles():
    def last_shuffle(strategy):
        tables, counting = (
            state_tables.build(CASINO, strategies.load(strategy, CASINO)),
            Counting(75),
        )
        work, chance = chunks.workspace(tables.shoe, counting), np.random.PCG64(1)
        work.generators[:] = chance.random_raw(work.generators.shape)
        for _ in range(50):  # each call deals every lane a shoe
            chunks.play_lasting_shoes(tables, counting, work, 1, chance.random_raw(4))
        return work.shoes[: work.cut].tolist()

    assert last_shuffle("simple") == last_shuffle(CHART)


def test_the_error_is_that_of_whole_shoes():
    tables = state_tables.build(Rules(), strategies.load("simple", Rules()))
    counting = Counting(90, ramp=read_bets((1, 20)))
    tallies = [chunks.play_chunk(tables, counting, seed, 0, 20_000) for seed in range(400)]
    stated = statistics.mean(tally.ev_stderr for tally in tallies)
    assert statistics.stdev(tally.ev for tally in tallies) == approx(stated, rel=0.11)


@pytest.mark.parametrize("known", COUNTING["runs"], ids=lambda known: known["name"])
def test_the_reference_runs_with_bets_by_count(known):
    options = {name: known[name] for name in ("count", "bets", "indices")}
    result = simulate(CASINO, FIXTURES / "six-deck-chart.csv", seed=1, penetration=75, **options)
    assert abs(result.ev - known["ev"]) < 3 * math.hypot(result.ev_stderr, known["ev_stderr"])
    assert result.sd == approx(known["sd"], rel=0.01)
    assert result.average_bet == approx(known["average_bet"], rel=0.01)


def test_a_count_has_its_sd_and_error():
    result = simulate(strategy="simple", hands=1e5, seed=1, penetration=75)
    rounds = pickle.loads(pickle.dumps(max(result.counts, key=lambda rounds: rounds.share)))
    assert rounds.sd == approx(0.98, abs=0.02)
    assert rounds.ev_stderr == approx(rounds.sd / math.sqrt(rounds.share * 1e5), rel=0.001)
    assert asdict(rounds) in asdict(result)["counts"]
