"""The engine, the kernel and the solver play one game, under every field of `Rules`."""

import random
from dataclasses import dataclass, replace

import numpy as np
import pytest
from pytest import approx

from blackjack import Deck, Rules
from blackjack.cards import FULL_DECK
from blackjack.lab import odds, strategies
from blackjack.lab.charts import HARD_ROWS, PAIR_ROWS, SOFT_ROWS, UPS
from blackjack.lab.counting.counts import COUNTS, Counting
from blackjack.lab.counting.index_plays import INSURANCE, SURRENDER, Indices, Play
from blackjack.lab.counting.options import read_bets
from blackjack.lab.counting.shoe import Shoe
from blackjack.lab.exact import solver
from blackjack.lab.exact.card_chances import card_chances
from blackjack.lab.exact.grid import SOLVED_RULES
from blackjack.lab.hands import shoe
from blackjack.lab.simulation import chunks, state_tables
from blackjack.lab.simulation.simulator import through_a_shoe
from blackjack.lab.simulation.tally import Tally
from blackjack.rules import RULES
from tests.support import stacked
from tests.support.any_rules import each_rule, random_rules
from tests.support.erratic import erratic
from tests.support.references import CASINO, CHART

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


ONE_DECK = CASINO.change(decks=1)
# A rule is changed from the casino's game where that is allowed, since more can go wrong there.
CHANGED = each_rule(Rules()) | each_rule(ONE_DECK)
BY_RULE = {name.partition("=")[0]: rules for name, rules in CHANGED.items()}
# Each game takes seconds, so the values that `BY_RULE` leaves out share two.
OTHER_VALUES = {
    "6:5": ONE_DECK.change(natural="6:5", max_hands=2, double_on="9-11", charlie=6),
    "1:1": ONE_DECK.change(natural="1:1", max_hands=3, hole_card=False, charlie=5),
}
MIXED = {
    "classic": Rules(),
    "free-aces": ONE_DECK.change(hole_card=False, resplit_aces=True, hit_split_aces=True),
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
def test_the_three_agree_on_best_and_random_play_when_many_rules_are_changed(name):
    for strategy in (strategies.load("optimal", MIXED[name]), erratic(MIXED[name])):
        check_agreement(MIXED[name], strategy)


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


def random_plays(chance):
    """On so many cells that most rounds meet one."""

    def play(row):
        cells = ["H", "S", "Dh", "Ds", "Rh", "", *["P", "P", "N"] * 2 * row.startswith("pair")]
        return Play(chance.randint(-3, 3), chance.choice(cells), chance.choice(cells))

    rows = (*HARD_ROWS[5:13], *SOFT_ROWS[3:7], *PAIR_ROWS)
    plays = {(row, up): play(row) for row in rows for up in chance.sample(UPS, 5)}
    plays |= {(row + SURRENDER, 10): Play(1, "Rs", "H") for row in HARD_ROWS[9:14]}
    return Indices(plays | {(INSURANCE, 1): Play(0, INSURANCE, "N")})


@pytest.mark.parametrize("seed", range(8))
def test_the_kernel_plays_whole_shoes_as_the_engine_does(seed):
    chance = random.Random(seed)
    rules = random_rules(chance) if seed % 2 else CASINO.change(decks=1, hole_card=seed % 4 == 0)
    strategy = strategies.load(CHART, rules).with_indices(random_plays(chance))
    tables = state_tables.build(rules, strategy)
    halves = (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)
    red_sevens = (-1, 1, 1, 1, 1, 1, 0.5, 0, 0, -1)
    ramps = read_bets((0, 1, 3, 7)), read_bets({-9: 2, -4: 0, -1: 1, 2: 5})
    for _ in range(200 // rules.decks):
        tags = chance.choice([*COUNTS.values(), halves, red_sevens])
        counting = Counting(chance.choice([1, 50, 75, 92, 100, 100]), tags, chance.choice(ramps))
        cards = chance.sample(FULL_DECK * rules.decks, 52 * rules.decks)
        shoe = Shoe(counting, tuple(cards))
        expected = Tally.of_a_shoe(through_a_shoe(rules, strategy, shoe, list))
        assert stacked.play_shoe(tables, counting, cards, expected.hands) == expected
        if counting.penetration < 80:  # no discards were drawn, so it starts over at the cut
            twice = stacked.play_shoe(tables, counting, cards, 2 * expected.hands)
            assert twice == expected + expected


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
