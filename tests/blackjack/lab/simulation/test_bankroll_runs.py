import math

import pytest
from pytest import approx

from blackjack import Rules
from blackjack.lab.planning.trips import trip
from blackjack.lab.simulation.bankroll_runs import drawn_runs, smooth_runs
from blackjack.lab.simulation.betting import System
from blackjack.lab.simulation.tally import Tally
from blackjack.lab.simulation.trial import Trial


def test_runs_go_by_the_exact_odds_however_lucky_the_sample():
    trial, lucky = Trial.of(Rules(), "simple", seed=1), Tally.of({10: 1})
    one_hand = trip(trial, lucky, 1, 1000, 1000)
    assert one_hand.broke.value == approx(0.4889, abs=0.015)
    assert [band[-1] for band in one_hand.runs.bands.values()] == [0, 0, 1000, 2000, 2000]
    rich = trip(trial, lucky, 2000, 10**6, 1000)
    assert rich.broke.value == 0
    assert rich.median.value == approx(-1063, abs=2 * rich.median.margin)


def test_smooth_runs_agree_with_runs_drawn_hand_by_hand():
    results = {-2: 0.04, -1: 0.44, 0: 0.09, 1: 0.325, 1.5: 0.045, 2: 0.06}
    ev = sum(net * chance for net, chance in results.items())
    sd = math.sqrt(sum((net - ev) ** 2 * chance for net, chance in results.items()))
    drawn, smooth = drawn_runs(results, 500, 3000, 100), smooth_runs(ev, sd, 0, 500, 3000, 100)
    assert smooth.broke == approx(drawn.broke, abs=0.015)
    assert smooth.bands[95][-1] == approx(drawn.bands[95][-1], rel=0.02)


def test_a_very_long_run_goes_broke_as_often_as_the_risk_of_ruin_says():
    runs = smooth_runs(0.03, 5, 90, 10**7, 30_000, 100)
    assert runs.broke == approx(math.exp(-2 * 0.03 * 300 / 25), abs=0.01)


def test_spells_of_large_bets_make_a_bad_trip_likelier():
    even, uneven = (smooth_runs(0.03, 5, spell, 200, 20_000, 100).broke for spell in (0, 90))
    assert uneven > 2 * even > 0


@pytest.mark.parametrize(
    ("name", "net", "bankrolls"),
    [
        ("martingale", -1, [2000, 1900, 1700, 1300, 800, 300, 0]),
        ("martingale", 1, [2000, 2100, 2200, 2300, 2400, 2500, 2600]),
        ("paroli", 1, [2000, 2100, 2300, 2700, 2800, 3000, 3400]),
        ("paroli", -1, [2000, 1900, 1800, 1700, 1600, 1500, 1400]),
    ],
)
def test_a_system_stops_at_the_tables_limit_and_the_bankroll(name, net, bankrolls):
    assert drawn_runs({net: 1}, 6, 2000, 100, System(name, 500)).bands[50] == bankrolls
