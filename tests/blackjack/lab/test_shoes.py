"""Real casinos' rules, and shoes from which cards are gone."""

import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from blackjack import BlackjackError, Card, Hand, Move, Rules
from blackjack.lab import advise, chart, odds, strategies
from blackjack.lab.exact import solver
from blackjack.lab.exact.card_chances import card_chances
from blackjack.lab.hands import shoe
from blackjack.lab.simulation import chunks, state_tables
from tests.support.any_rules import random_rules
from tests.support.erratic import erratic

REFERENCE = json.loads((Path(__file__).parents[2] / "fixtures/reference-shoes.json").read_text())
CASINO = Rules.preset("casino")
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.mark.parametrize("known", REFERENCE["more_rules"]["games"])
def test_more_rules(known):
    assert odds(CASINO.change(**known["rules"])).ev == approx(known["ev"], abs=known["within"])


def test_early_surrender_is_worth_what_tables_say():
    european = CASINO.change(hole_card=False)
    assert odds(european).ev - odds(european.change(surrender=False)).ev == approx(0.0024, abs=2e-4)
    assert Move.SURRENDER not in advise("10 6", "A", european).ev
    assert (
        chart(european).rows["hard 16"] | {9: "Rh", 10: "Rh", 1: "H"}
        == chart(european).rows["hard 16"]
    )


@pytest.mark.parametrize("known", REFERENCE["seen"]["shoes"], ids=lambda known: known["seen"])
def test_seen_cards(known):
    rules, seen = CASINO.change(**known["rules"]), known["seen"]
    assert odds(rules, seen=seen).ev == approx(known["ev"], abs=1e-12)
    for key, expected in known["hands"].items():
        result = advise(*key.split(":"), rules, seen=seen).ev
        assert {name: result[name] for name in expected} == approx(expected, abs=1e-12)


def test_effects_of_removal():
    known = REFERENCE["seen"]["removal"]
    result = odds(CASINO.change(**known["rules"]), removal=True).removal
    assert result == approx(known["change_in_ev"], abs=1e-12)


@pytest.mark.parametrize("seed", range(4))
def test_the_solver_and_the_kernel_agree_on_a_nearly_empty_shoe(seed):
    rules, chance = replace(random_rules(random.Random(seed + 10)), decks=1), random.Random(seed)
    values = [value for value, count in enumerate(shoe(1), 1) for _ in range(count)]
    chance.shuffle(values)
    kept = next(n for n in range(52) if sum(values[:n]) >= 30 * rules.max_hands + 26)
    seen = tuple(sorted(values[kept:]))
    for strategy in (erratic(rules), strategies.load("optimal", rules, seen)):
        tables = state_tables.build(rules, strategy)
        tables = tables._replace(shoe=np.array(values[:kept], dtype=np.uint8) - 1)
        tally = chunks.play_chunk(tables, None, 1, 0, 4_000_000)
        exact = solver.evaluate(card_chances(rules, seen), strategy.plan)
        assert abs(tally.ev - exact.ev) < 4 * tally.ev_stderr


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


def test_results_show_as_tables():
    unnamed = replace(odds(), game=""), replace(advise("16", "10"), game=""), chart()
    for result in unnamed:
        assert result._repr_html_().count("<tr>") == len(str(result).splitlines()) > 1
    assert "no double" in str(odds())
    assert "no double" in odds()._repr_html_()
