"""Computed index plays, unbalanced counts and ramps, against published and reference figures."""

import json
import math
import pickle
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from pytest import approx

from blackjack import BlackjackError, Move, Rules
from blackjack.cli.play import _answer_key
from blackjack.lab import advise, chart, indices, simulate
from blackjack.lab.counting.counts import FLAT, Counting
from blackjack.lab.counting.index_finder import as_indices, index_warnings, read_plays
from blackjack.lab.counting.index_plays import Indices, Play
from blackjack.lab.counting.options import read_bets
from blackjack.lab.files.index_csv import load_indices, read_indices
from blackjack.lab.simulation.betting import best_ramp
from blackjack.lab.simulation.tally import Result, Tally
from blackjack.lab.wording import game_in_words
from tests.support.any_rules import each_rule

FIXTURES = Path(__file__).parents[2] / "fixtures"
REFERENCE = json.loads((FIXTURES / "reference-counting.json").read_text())
CASINO, ILLUSTRIOUS = Rules.preset("casino"), load_indices("illustrious-18")


@pytest.fixture(scope="module")
def computed():
    return indices(CASINO)


def test_computed_indices_are_within_a_point_of_the_published_ones(computed):
    plays = as_indices(computed.plays).plays
    for place, published in ILLUSTRIOUS.plays.items():
        assert plays[place].threshold == approx(published.threshold, abs=1), place
        assert plays[place][1:] == published[1:], place


def test_every_kind_of_play_is_found_and_the_most_valuable_come_first(computed):
    assert [play.hand for play in computed][:2] == ["insurance", "hard 16"]
    assert [play.gain for play in computed] == sorted((p.gain for p in computed), reverse=True)
    assert {("hard 14", "10", 3, "Rh", "H"), ("soft 19", "6", 1, "Ds", "S")} < set(computed.rows())


def test_the_csv_reads_back(computed):
    assert read_indices(computed.to_csv().encode()) == as_indices(computed.plays)


def test_a_slice_of_the_plays_still_writes_csv(computed):
    assert computed[:3].to_csv().splitlines() == computed.to_csv().splitlines()[:4]


def test_a_play_says_when_surrender_comes_first(computed):
    assert str(computed[1]).startswith("Hard 16 against 10, if you cannot surrender: stay at 0")
    marked = {(play.hand, play.dealer) for play in computed if play.if_no_surrender}
    assert ("hard 15", 10) in marked
    assert ("hard 12", 3) not in marked


def test_advice_has_an_index_that_is_too_rare_to_list(computed):
    advice = advise("A A", "A", CASINO, true_count=-8)
    assert advice.index == approx(-4, abs=1)
    assert advice.by_the_chart is Move.HIT
    assert ("pair A", 1) not in as_indices(computed.plays).plays


def test_the_trainer_knows_an_index_that_is_too_rare_to_list():
    assert ("pair A", 1) in _answer_key(CASINO, Counting(75), None, None).indices.plays


def test_advice_follows_the_count():
    below, at = (advise("10 2", "2", CASINO, true_count=count) for count in (1, 5))
    assert [below.best, at.best] == [Move.HIT, Move.STAY]
    assert below.index == at.index == 3
    assert advise("10 9", "A", CASINO, true_count=2).insurance < 0
    assert advise("10 9", "A", CASINO, true_count=4).insurance > 0


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"true_count": 60}, "does not come up"),
        ({"true_count": math.nan}, "is a number"),
        ({"true_count": 1, "seen": "5"}, "one or the other"),
        ({"running_count": 6}, "Divide by the decks left"),
        ({"true_count": 2, "count": "ko"}, "Give --running-count"),
        ({"count": "zen"}, "Give the true count"),
        ({"true_count": 1, "count": [0] * 10}, "says nothing"),
    ],
)
def test_a_count_that_cannot_be_advised_on_is_refused(given, cause):
    with pytest.raises(BlackjackError, match=cause):
        advise("16", "10", CASINO, **given)


def test_a_spread_finds_a_ramp_that_scores_as_well_as_the_best_one_tried(computed):
    result = simulate(CASINO, hands=5e7, seed=1, penetration=75, indices=computed, spread=8)
    assert list(result.bets.values()) == sorted(result.bets.values())
    assert [min(result.bets.values()), max(result.bets.values())] == [1, 8]
    best_case = 1e6 * ((result.ev + 2 * result.ev_stderr) / result.sd) ** 2
    assert best_case > REFERENCE["scores"]["1,3,6,8"]
    assert result.risk_of_ruin(10_000 / result.unit_for(10_000, 0.05)) == approx(0.05)


def test_only_plays_that_do_not_fit_the_game_are_warned_of():
    def warnings(rules, plays):
        return list(index_warnings(rules, chart(rules), Counting(75), plays))

    assert warnings(CASINO, ILLUSTRIOUS) == []
    wrong = Indices({("hard 12", 2): Play(9, "S", "H"), ("hard 13", 2): Play(-1, "H", "S")})
    far, backwards = warnings(CASINO, wrong)
    assert far.endswith("the index is +3.")
    assert backwards.endswith("the other way round.")


def test_plays_are_not_checked_for_their_own_game(caplog, computed):
    caplog.set_level("INFO", "blackjack.lab")
    for plays in ("illustrious-18", computed[:5]):
        read_plays(CASINO, chart(CASINO), Counting(70), plays)
    assert caplog.messages == []


def test_under_european_rules_the_published_doubles_are_warned_of(caplog):
    simulate("european", hands=10, penetration=75, indices="illustrious-18")
    warned = [line.partition(":")[0] for line in caplog.messages[0].splitlines()[:-1]]
    assert warned == ["Hard 10 against 10", "Hard 11 against A", "Hard 10 against A"]


@pytest.mark.parametrize("known", REFERENCE["runs"], ids=lambda known: known["name"])
def test_the_reference_runs_with_bets_by_count(known):
    options = {name: known[name] for name in ("count", "bets", "indices")}
    result = simulate(
        CASINO, FIXTURES / "six-deck-chart.csv", hands=3e7, seed=1, penetration=75, **options
    )
    assert abs(result.ev - known["ev"]) < 4 * result.ev_stderr
    assert result.sd == approx(known["sd"], rel=0.01)
    assert result.average_bet == approx(known["average_bet"], rel=0.01)


def test_a_count_has_its_sd_and_error():
    result = simulate(strategy="simple", hands=1e5, seed=1, penetration=75)
    rounds = pickle.loads(pickle.dumps(max(result.counts, key=lambda rounds: rounds.share)))
    assert rounds.sd == approx(0.98, abs=0.02)
    assert rounds.ev_stderr == approx(rounds.sd / math.sqrt(rounds.share * 1e5), rel=0.001)
    assert asdict(rounds) in asdict(result)["counts"]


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


@pytest.mark.parametrize(
    "typed",
    ["-2:0,-1:1,2:2", "2: 2, −1: 1, −2: 0", '{"-2": 0, "-1": 1, "2": 2}', {-9: 0, -1: 1, 2: 2}],
)
def test_bets_by_count_as_people_give_them(typed):
    assert [read_bets(typed).bet(count) for count in (-30, -2, -1, 1, 2, 30)] == [0, 0, 1, 1, 2, 2]


def test_every_rule_changes_how_the_game_is_named():
    def words(rules):
        return game_in_words(rules).partition(":")[2]

    for base, changed in ((CASINO, each_rule(CASINO)), (Rules(), {"peek": Rules(peek=True)})):
        assert [name for name, rules in changed.items() if words(rules) == words(base)] == []
    assert "no double, no split" in game_in_words(replace(Rules(), decks=6))
