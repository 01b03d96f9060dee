"""Plans for one deck dealt deep, whose large edge makes a precise run short."""

import math
import pickle
import shlex
from dataclasses import replace
from functools import cache

import pytest
from pytest import approx

from blackjack import BlackjackError, Rules
from blackjack.lab import plan, simulate
from blackjack.lab.counting.counts import FLAT
from blackjack.lab.counting.options import Spread, read_counting
from blackjack.lab.planning.stakes import read_stakes
from blackjack.lab.planning.study import Study, side_by_side
from blackjack.lab.simulation import trial as trials
from blackjack.lab.simulation.simulator import CHUNK, threads
from blackjack.lab.simulation.trial import Trial

RULES = Rules.preset("vegas-strip").change(decks=1)
BETS = "0:1,1:2,2:4,3:8"


@pytest.fixture(scope="module")
def trial():
    return Trial.of(RULES, None, 1, read_counting(85, "hi-lo", BETS))


@pytest.fixture(scope="module")
def precise(trial):
    return list(Study(trial).steps(threads()))[-1]


@pytest.fixture
def planned(precise):
    """Asks about money without playing the same rounds again."""

    def ask(**money):
        stakes = read_stakes(precise.study.trial.counting, **money)
        return precise._replace(study=replace(precise.study, stakes=stakes)).plan()

    return ask


def test_without_hands_a_run_goes_on_until_its_score_is_within_three_percent(precise):
    score = precise.plan().simulation.estimates()["score"]
    assert 0.015 < score.margin / score.value < 0.031
    assert precise.plan().warnings == ()


def test_a_precise_run_stops_at_the_same_totals_whatever_the_workers(trial, precise):
    assert list(Study(trial).steps(threads(1)))[-1].tally == precise.tally


def test_the_bets_are_chosen_on_other_cards_than_those_that_score_them(trial, monkeypatch):
    monkeypatch.setattr(trials, "_REHEARSAL", 10_000)
    flat = trial.with_ramp(FLAT)
    rehearsed = flat.rehearsal(threads(), None)
    assert rehearsed.results != flat.tally(10_000, threads()).results
    assert rehearsed == trial.with_ramp(FLAT, seed=2).rehearsal(threads(), None)


def test_runs_that_rank_too_close_go_on_with_new_cards(trial, precise, monkeypatch):
    monkeypatch.setattr("blackjack.lab.planning.study._MOST_DOUBLINGS", 1)
    first, second = dict(side_by_side([Study(trial)] * 2, threads())).values()
    assert first.tally.hands == second.tally.hands == 2 * precise.tally.hands
    assert first.tally.ev != precise.tally.ev
    assert first.tally.margin == approx(precise.tally.margin / 2**0.5, rel=0.05)


def test_a_run_with_no_edge_to_speak_of_stops_at_its_limit_and_says_so(monkeypatch):
    monkeypatch.setattr(trials, "LONGEST_RUN", CHUNK)
    made = plan(RULES, seed=1, penetration=60, bankroll=1000)
    assert made.simulation.hands == CHUNK
    assert "stopped at its limit" in made.warnings[0]


def test_a_losing_game_has_no_safe_bankroll():
    made = plan(strategy="simple", seed=1, penetration=75, bankroll=1000, table_min=5)
    assert (made.unit, made.risk_of_ruin.value, made.bankroll_needed) == (5, 1, None)
    assert "no bankroll is safe. Give a spread" in made.warnings[0]


def test_money_never_rests_on_a_short_run(planned):
    short = plan(RULES, hands=2000, seed=3, penetration=85, bets=BETS, bet=10, bankroll=2000)
    other = planned(bet=10, bankroll=2000, hours=20)
    assert short.trip.rounds == other.trip.rounds == 2000
    assert short.risk_of_ruin.value == approx(other.risk_of_ruin.value, rel=0.1)
    one, another = short.trip.broke, other.trip.broke
    assert abs(one.value - another.value) < one.margin + another.margin < 0.015


def test_a_short_simulation_plays_a_long_one_when_it_is_asked_for_a_risk(precise):
    short = pickle.loads(pickle.dumps(simulate(RULES, hands=99, seed=1, penetration=85, bets=BETS)))
    assert short.hands == 99
    assert "too few hands" in short.warnings[0]
    assert short.risk_of_ruin(200) == precise.plan().simulation.risk_of_ruin(200)


def test_a_run_that_is_stopped_early_gives_no_money(trial):
    study = Study(trial, stakes=read_stakes(trial.counting, bankroll=5000))
    early = next(study.steps(threads()))._replace(tally=trial.tally(9999, threads()), share_done=0)
    made = early.plan()
    assert (made.unit, made.risk_of_ruin, made.trip) == (None, None, None)
    assert made.warnings[0] == "Stopped early."


def test_the_unit_is_the_largest_that_the_chips_and_the_risk_allow(planned):
    made = planned(bankroll=10_000, table_min=10, chip=5)
    assert made.unit == made.largest_unit.value // 5 * 5 > 10
    ev, sd = made.simulation.ev * made.unit, made.simulation.sd * made.unit
    assert made.risk_of_ruin.value == approx(math.exp(-2 * ev * 10_000 / sd**2))
    assert made.risk_of_ruin.value < 0.05
    assert planned(bankroll=10_000, table_max=100, chip=5).bets == {0: 10, 1: 20, 2: 40, 3: 80}


def test_a_bankroll_that_is_too_small_is_told_what_it_takes(planned):
    made = planned(bankroll=1000, table_min=25)
    assert made.unit == 25
    assert made.warnings[0].startswith("$1,000 is too small for this table.")
    enough = planned(bankroll=math.ceil(made.bankroll_needed.value), table_min=25, risk=5)
    assert (enough.unit, enough.warnings) == (25, ())


def test_an_hour_and_a_trip(planned):
    made = planned(bet=10, hours=50, rounds_per_hour=60)
    ev, sd = 10 * made.simulation.ev, 10 * made.simulation.sd
    assert (made.win_per_hour.value, made.sd_per_hour.value) == approx((60 * ev, 60**0.5 * sd))
    assert made.trip.median.value == approx(3000 * ev, rel=0.03)
    assert made.trip.high.value - made.trip.low.value == approx(3.29 * 3000**0.5 * sd, rel=0.02)


def test_the_tables_limit_and_the_risk_narrow_the_bets(trial, monkeypatch):
    rehearse = cache(lambda: Trial.rehearsal(trial, threads(), None))
    rehearse()
    monkeypatch.setattr(Trial, "rehearsal", lambda *_: rehearse())  # the same rounds each time

    def bets(spread, **money):
        study = Study(trial, spread=spread, stakes=read_stakes(trial.counting, **money))
        return study._with_its_bets(threads()).trial.counting.ramp

    assert str(bets(None, table_min=10, table_max=55)) == "0:1,1:2,2:4,3:5"
    assert bets(Spread(20, False), table_min=10, table_max=100).largest == 10
    assert 2 < bets(Spread(20, False), table_min=10, bankroll=5000).largest < 20
    assert bets(Spread(4, True), table_min=10).bet(-3) == 0


def test_the_command_trains_exactly_the_plan(planned, blackjack):
    made = planned(bankroll=10_000, bet=15)
    shown = blackjack(*shlex.split(made.command)[1:], typed="q\n").stdout
    assert "bet $15, $30 from +1, $60 from +2, $120 from +3." in shown
    assert "You have $10,000." in shown
    assert "The shoe holds 52 cards" in shown


def test_the_page_is_one_page(planned, tmp_path):
    planned(bankroll=10_000, hours=8).save(tmp_path / "plan.pdf")
    assert b"/Count 1 " in (tmp_path / "plan.pdf").read_bytes()


@pytest.mark.parametrize(
    ("money", "cause"),
    [
        ({"bet": 5, "table_min": 10}, "below the table's smallest"),
        ({"table_min": 50, "table_max": 25}, "largest bet is below"),
        ({"bet": 12, "chip": 5}, "do not make a bet of"),
        ({"bankroll": 20, "table_min": 25}, "too small for this table"),
        ({"hours": 0}, "--hours is a number above 0"),
        ({"rounds_per_hour": 2.5}, "whole number of rounds an hour"),
        ({"sit_out": True}, "goes with a spread"),
    ],
)
def test_bets_that_cannot_be_placed_are_refused(money, cause):
    with pytest.raises(BlackjackError, match=cause):
        plan(penetration=75, **money)
