import numpy as np
import pytest

from blackjack import Deck, Rules, RulesError
from blackjack.rules import dump_rules, for_seats


@pytest.mark.parametrize(
    "rule", [{"double": True}, {"max_hands": 2}, {"surrender": True}, {"insurance": True}]
)
def test_the_rules_that_need_the_peek(rule):
    assert Rules(**rule).peek and Rules().change(**rule).peek
    with pytest.raises(RulesError, match="need it"):
        Rules(**rule).change(peek=False)


@pytest.mark.parametrize(
    "rule",
    [
        {"decks": 0},
        {"decks": 9},
        {"decks": True},
        {"natural": "3:1"},
        {"double_on": "9-10"},
        {"max_hands": 5},
        {"double": 1},
    ],
)
def test_impossible_values_are_refused_with_the_choices(rule):
    with pytest.raises(RulesError, match="Choose from"):
        Rules(**rule)


@pytest.mark.parametrize(
    ("seats", "max_hands", "decks"), [(1, 4, 1), (7, 1, 1), (3, 4, 2), (7, 4, 3)]
)
def test_enough_decks_for_a_table(seats, max_hands, decks):
    assert for_seats(Rules(max_hands=max_hands), seats).decks == decks


def test_numpys_numbers_and_a_plain_seed_are_taken():
    assert dump_rules(Rules(decks=np.int64(6), double=np.True_)) == dump_rules(
        Rules(decks=6, double=True)
    )
    first, same, other = (list(Deck.shuffled(6, seed=seed)) for seed in (42, np.int64(42), 43))
    assert first == same != other


def test_a_shoe_grows_only_when_the_seats_could_empty_it():
    decks = {
        hands * seats: for_seats(Rules(max_hands=hands), seats).decks
        for hands, seats in ((2, 5), (4, 3), (3, 7), (4, 7))
    }
    assert decks == {10: 1, 12: 2, 21: 2, 28: 3}
