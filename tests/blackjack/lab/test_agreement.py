"""The engine, the kernel and the solver play one game, under every field of `Rules`."""

import random
from dataclasses import dataclass

import pytest
from pytest import approx

from blackjack import Deck, Rules
from blackjack.cards import FULL_DECK
from blackjack.lab import odds, strategies
from blackjack.lab.exact import solver
from blackjack.lab.exact.card_chances import card_chances
from blackjack.lab.exact.grid import SOLVED_RULES
from blackjack.lab.simulation import chunks, state_tables
from blackjack.rules import RULES
from tests.support import stacked
from tests.support.any_rules import each_rule, random_rules
from tests.support.erratic import erratic

CASINO = Rules.preset("casino").change(decks=1)
# A rule is changed from the casino's game where that is allowed, since more can go wrong there.
CHANGED = each_rule(Rules()) | each_rule(CASINO)
BY_RULE = {name.partition("=")[0]: rules for name, rules in CHANGED.items()}
# Each game takes seconds, so the values that `BY_RULE` leaves out share two.
OTHER_VALUES = {
    "6:5": CASINO.change(natural="6:5", max_hands=2, double_on="9-11"),
    "1:1": CASINO.change(natural="1:1", max_hands=3),
}
MIXED = {
    "classic": Rules(),
    "free-aces": CASINO.change(hole_card=False, resplit_aces=True, hit_split_aces=True),
    **{f"random-{seed}": random_rules(random.Random(seed)) for seed in range(2)},
}


def check_agreement(rules, strategy):
    tables, chance = state_tables.build(rules, strategy), random.Random(2)
    for number in range(1000):
        pair = [card for card in FULL_DECK if card.value == number % 10 + 1][:4]
        shoe = chance.choices([*FULL_DECK, *pair * 12 * (number % 3 == 0)], k=100)
        state = strategies.play_round(strategy.player, rules, Deck.stacked(shoe))
        expected = state.payout() - state.seats[0].stake, len(shoe) - len(state.deck)
        played = stacked.play_round(tables, shoe)
        assert played == expected, "the kernel differs from the engine"

    tally = chunks.play_chunk(tables, None, 1, 0, 8_000_000)
    exact = solver.evaluate(card_chances(rules), strategy.plan)
    assert abs(tally.ev - exact.ev) < 4 * tally.ev_stderr, "the solver differs from the kernel"
    assert tally.rates == approx(exact.rates, abs=7e-4 + exact.splits / 150)
    assert tally.sd**2 == approx(exact.variance, rel=0.003 + exact.splits / 10)


@pytest.mark.parametrize("rule", [rule.name for rule in RULES])
def test_the_three_agree_when_one_rule_is_changed(rule):
    check_agreement(BY_RULE[rule], erratic(BY_RULE[rule]))


@pytest.mark.parametrize("name", MIXED)
def test_the_three_agree_on_the_best_play(name):
    check_agreement(MIXED[name], strategies.load("optimal", MIXED[name]))


@pytest.mark.parametrize("name", MIXED)
def test_the_three_agree_when_many_rules_are_changed(name):
    check_agreement(MIXED[name], erratic(MIXED[name]))


@pytest.mark.parametrize("name", OTHER_VALUES)
def test_the_three_agree_on_the_other_values(name):
    check_agreement(OTHER_VALUES[name], strategies.load("optimal", OTHER_VALUES[name]))


def test_every_value_of_every_rule_but_the_decks_is_played():
    games = [*BY_RULE.values(), *MIXED.values(), *OTHER_VALUES.values()]
    for rule in RULES:
        if rule.name != "decks":
            assert {getattr(rules, rule.name) for rules in games} == set(rule.values), rule.name


def test_the_solver_knows_every_rule():
    assert {rule.name for rule in RULES} == SOLVED_RULES


def test_the_solver_refuses_a_rule_that_it_does_not_know():
    @dataclass(frozen=True)
    class WithBonus(Rules):
        triple_seven: bool = False

    assert odds(WithBonus()).ev == odds().ev
    with pytest.raises(NotImplementedError, match="triple_seven"):
        odds(WithBonus(triple_seven=True))
