from collections import Counter
from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack import BlackjackError, Card, Deck, Hand, fairness
from blackjack.cards import FULL_DECK, spell

SEED = bytes(range(32))


def test_a_deck_holds_52_different_cards():
    assert len(set(Deck.shuffled())) == len(Deck.shuffled()) == 52


@given(st.integers(1, 8), st.binary(min_size=32, max_size=32))
def test_a_shuffle_keeps_every_card(decks, seed):
    assert Counter(Deck.shuffled(decks, seed)) == dict.fromkeys(FULL_DECK, decks)


def test_the_published_test_vector():
    seed = fairness.round_seed([fairness.hand_key(SEED, "lucky", 0)])
    assert (
        fairness.commitment(SEED).hex()
        == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    )
    assert seed.hex() == "326680ee0f2721d9489b5e658442c8bb411abf8a408d74d24efc2025813768b2"
    assert spell(islice(Deck.shuffled(1, seed), 8)) == "7♥ 2♣ J♣ 4♠ 3♣ 8♥ 2♦ A♣"
    assert spell(islice(Deck.shuffled(6, seed), 8)) == "7♥ 5♦ 5♣ 4♣ 3♣ 10♠ Q♦ 5♦"


def test_every_card_is_as_likely_to_come_third():
    thirds = Counter(list(islice(Deck.shuffled(1, n.to_bytes(32)), 3))[2] for n in range(10_400))
    assert sum((thirds[card] - 200) ** 2 / 200 for card in FULL_DECK) < 88  # chi-squared, p = 0.001


def test_drawing_leaves_the_deck_as_it_was_and_its_repr_tells_nothing():
    deck = Deck.shuffled(1, SEED)
    assert deck.draw() == deck.draw()
    assert repr(deck) == "<Deck of 52>"


@pytest.mark.parametrize("text", ["10♥", "T♥", "th", " 10H ", "10♥\ufe0f"])
def test_cards_are_read_as_people_write_them(text):
    assert str(Card.parse(text)) == "10♥"


@pytest.mark.parametrize(
    "make",
    [
        lambda: Card.parse("1"),
        lambda: Card("11"),
        lambda: Deck.shuffled(9),
        lambda: Deck.shuffled(1, b"short"),
        lambda: Deck.stacked("").draw(),
    ],
)
def test_impossible_cards_and_decks_are_refused(make):
    with pytest.raises(BlackjackError):
        make()


@given(st.lists(st.sampled_from(FULL_DECK), max_size=12))
def test_a_total_is_the_best_way_to_count_the_aces(cards):
    totals = set(
        map(sum, product(*((1, 11) if card.rank == "A" else (card.value,) for card in cards)))
    )
    best = max((total for total in totals if total <= 21), default=min(totals))
    hand = Hand(tuple(cards))
    assert hand.total == best
    assert hand.is_soft == (best != min(totals))
