"""Computed index plays and advice at a count, against published and reference figures."""

import math

import pytest
from pytest import approx

from blackjack import BlackjackError, Move
from blackjack.cli.play import _answer_key
from blackjack.lab import advise, chart, indices, simulate
from blackjack.lab.counting.counts import Counting
from blackjack.lab.counting.index_finder import as_indices, index_warnings, read_plays
from blackjack.lab.counting.index_plays import Indices, Play
from blackjack.lab.files.index_csv import read_indices
from tests.support.references import CASINO, COUNTING, ILLUSTRIOUS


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
    result = simulate(CASINO, hands=2e7, seed=1, penetration=75, indices=computed, spread=8)
    assert list(result.bets.values()) == sorted(result.bets.values())
    assert [min(result.bets.values()), max(result.bets.values())] == [1, 8]
    best_case = 1e6 * ((result.ev + 2 * result.ev_stderr) / result.sd) ** 2
    assert best_case > COUNTING["scores"]["1,3,6,8"]


def test_only_plays_that_do_not_fit_the_game_are_warned_of():
    def warnings(rules, plays):
        return list(index_warnings(rules, chart(rules), Counting(75), plays))

    assert warnings(CASINO, ILLUSTRIOUS) == []
    wrong = Indices({("hard 12", 2): Play(9, "S", "H"), ("hard 13", 2): Play(-1, "H", "S")})
    far, backwards = warnings(CASINO, wrong)
    assert far.endswith("the index is +3.")
    assert backwards.endswith("the other way round.")
    (idle,) = warnings(CASINO, read_indices(b"pair 10,6,4,N,S\n4-card hard 15,10,4,S,H"))
    assert idle.endswith("that changes nothing.")


def test_plays_are_not_checked_for_their_own_game(caplog, computed):
    caplog.set_level("INFO", "blackjack.lab")
    for plays in ("illustrious-18", computed[:5]):
        read_plays(CASINO, chart(CASINO), Counting(70), plays)
    assert caplog.messages == []


def test_under_european_rules_the_published_doubles_are_warned_of(caplog):
    simulate("european", hands=10, penetration=75, indices="illustrious-18")
    warned = [line.partition(":")[0] for line in caplog.messages[0].splitlines()[:-1]]
    assert warned == ["Hard 10 against 10", "Hard 11 against A", "Hard 10 against A"]
