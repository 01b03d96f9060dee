import numpy as np
import pytest
from pytest import approx

from blackjack import BlackjackError, Card, Hand, Move
from blackjack.lab import advise, chart, odds
from tests.support.references import CASINO, SHOES

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.mark.parametrize("known", SHOES["seen"]["shoes"], ids=lambda known: known["seen"])
def test_seen_cards(known):
    rules, seen = CASINO.change(**known["rules"]), known["seen"]
    assert odds(rules, seen=seen).ev == approx(known["ev"], abs=1e-12)
    for key, expected in known["hands"].items():
        result = advise(*key.split(":"), rules, seen=seen).ev
        assert {name: result[name] for name in expected} == approx(expected, abs=1e-12)


def test_effects_of_removal():
    known = SHOES["seen"]["removal"]
    result = odds(CASINO.change(**known["rules"]), removal=True).removal
    assert result == approx(known["change_in_ev"], abs=1e-12)


def test_a_shoe_of_tens_ties_every_round():
    rules, seen = CASINO.change(decks=1), "A23456789" * 4
    result = odds(rules, seen=seen)
    assert (result.ev, result.push) == approx((0, 1))
    assert chart(rules, seen=seen).rows["soft 18"] == chart(rules).rows["soft 18"]


def test_insurance_is_priced_apart_where_it_pays():
    rules, seen = CASINO.change(decks=1), "2 2 3 3 4 4 5 5 6 6"
    assert advise("9 9", "A", rules, seen=seen).insurance == approx((3 * 16 / 39 - 1) / 2)
    assert odds(rules, seen=seen).insurance > 0
    assert odds(rules).insurance == 0


def test_cards_may_be_given_in_many_ways():
    forms = (
        "5 5 10 A",
        "5,5,k,a",
        "55TA",
        {5: 2, "K": 1, "A": 1},
        "5♥ 5c Q 11",
        [5, 5, Card("J"), 1],
        np.array([5, 5, 10, 1]),
    )
    assert len({odds(seen=form).ev for form in forms}) == 1
    assert advise(Hand.parse("10 6"), Card("10")) == advise([10, 6], 10) == advise("T6", "k")


@pytest.mark.parametrize(
    ("seen", "cause"),
    [
        ("A A A A A", "holds 4 of the card A, so 5"),
        ("K K K K K", "holds 4 of the card K"),
        ("10 " * 17, "holds 16 cards worth 10"),
        ("5 X", "'X' is not a card"),
        ("3456789TTTT" * 4, "Too few cards"),
    ],
)
def test_an_impossible_shoe_is_refused_with_its_reason(seen, cause):
    with pytest.raises(BlackjackError, match=cause):
        odds(seen=seen)


def test_a_hand_that_the_shoe_cannot_deal_is_refused():
    with pytest.raises(BlackjackError, match="does not hold 2 of the card 5"):
        advise("5 10", "5", seen="5 5 5")
    assert advise("15", "7", seen="5 5 5 5").best is Move.HIT


def test_a_hand_that_cannot_split_is_advised_deep_in_the_shoe():
    rules, seen = CASINO.change(decks=1), "2233445566778899 TTTTTTTTTT AA 987"
    assert advise("10 6", "10", rules, seen=seen).ev[Move.SURRENDER] == approx(-0.5)
    with pytest.raises(BlackjackError, match="A lower max-hands"):
        advise("5 5", "10", rules, seen=seen)
