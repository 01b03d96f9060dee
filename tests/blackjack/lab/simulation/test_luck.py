import statistics
from functools import reduce
from operator import add

import pytest
from pytest import approx

from blackjack.lab import odds, strategies
from blackjack.lab.counting.options import read_counting
from blackjack.lab.simulation import chunks, state_tables
from blackjack.lab.simulation.luck import worths_of
from tests.support.references import CASINO, CHART, ILLUSTRIOUS


@pytest.fixture(scope="module", params=[True, False], ids=["hole card", "no hole card"])
def play(request):
    """Plays one deck to its last card, where a count of the cards left could most easily slip."""
    rules = CASINO.change(decks=1, hole_card=request.param)
    tables = state_tables.build(rules, strategies.load(CHART, rules).with_indices(ILLUSTRIOUS))
    counting, worths = read_counting(100, "hi-lo", "1,2,4,8"), worths_of(tables)

    def run(seed, hands, *, without_luck=True):
        return chunks.play_chunk(tables, counting, seed, 0, hands, worths if without_luck else None)

    return run


def test_taking_the_luck_out_keeps_the_cards_and_the_mean_and_cuts_the_error(play):
    steady, raw = play(1, 2_000_000), play(1, 2_000_000, without_luck=False)
    assert steady.results == raw.results
    assert abs(steady.ev - raw.ev) < 3 * raw.ev_stderr
    assert steady.ev_stderr < 0.5 * raw.ev_stderr


@pytest.mark.parametrize(
    "changes", [{}, {"hole_card": False}, {"charlie": 5}, {"charlie": 5, "hole_card": False}]
)
def test_with_one_round_to_a_shoe_it_gives_the_exact_return(changes):
    rules = CASINO.change(decks=1, **changes)
    tables = state_tables.build(rules, strategies.load(CHART, rules))
    tally = chunks.play_chunk(tables, read_counting(6, None), 1, 0, 300_000, worths_of(tables))
    assert abs(tally.ev - odds(rules, CHART).ev) < 3 * tally.ev_stderr < 0.001


def test_each_stated_error_is_the_spread_between_seeds(play):
    tallies = [play(seed, 5_000) for seed in range(200)]
    whole = reduce(add, tallies)
    assert 181 <= sum(abs(tally.ev - whole.ev) < tally.margin for tally in tallies) <= 198
    for name in ("sd", "average_bet"):
        stated = statistics.mean(getattr(tally, f"{name}_stderr") for tally in tallies)
        assert statistics.stdev(getattr(tally, name) for tally in tallies) == approx(
            stated, rel=0.16
        )
