import pytest
from pytest import approx

from blackjack import Rules
from blackjack.lab.counting.counts import FLAT
from blackjack.lab.simulation.bankroll_runs import bankroll_runs
from blackjack.lab.simulation.betting import System, best_ramp
from blackjack.lab.simulation.tally import Result, Tally
from blackjack.lab.simulation.trial import Trial


def even_money(edges):
    """Returns 1,000 rounds at each count, with these edges in thousandths."""
    return Tally(
        {
            Result(10 * sign, 1, count): 500 + sign * edge // 2
            for count, edge in edges.items()
            for sign in (1, -1)
        }
    )


def test_the_best_ramp_is_in_proportion_to_the_edge_and_ignores_a_rare_counts_bad_luck():
    assert str(best_ramp(even_money({0: -2, 1: 20, 2: 40, 3: 80}), 8)) == "0:1,1:2,2:4,3:8"
    assert str(best_ramp(even_money({0: -2, 1: 40, 2: 200, 3: -40}), 8)) == "0:1,1:4,2:8"
    assert best_ramp(even_money({0: -20, 1: -10}), 8) == FLAT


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
