import pytest

from blackjack import Deck, Round, Rules
from blackjack.cards import FULL_DECK, parse_cards
from blackjack.lab.counting.counts import COUNTS, Counting
from blackjack.lab.counting.options import read_bets
from blackjack.lab.counting.shoe import Shoe


def test_the_true_count_rounds_down_and_leaves_out_the_hidden_card():
    cards = parse_cards("K 9 8 7  10 2 5 3")
    shoe = Shoe(Counting(75), (*cards, *FULL_DECK[:44]), dealt=4)
    state = Round.deal(Rules(), Deck.stacked(cards[4:]), 10)
    assert shoe.count() == -2
    assert shoe.count(state) == 0
    assert len(shoe.seen(state)) == 7
    assert [read_bets((1, 2, 4)).bet(count) for count in (-3, 0, 1, 9)] == [1, 1, 2, 4]


@pytest.mark.parametrize("decks", [1, 6])
def test_knock_out_ends_every_shoe_on_four(decks):
    counting, cards = Counting(75, COUNTS["ko"]), 52 * decks
    assert counting.count([], cards) == 4 - 4 * decks
    assert counting.count(FULL_DECK * decks, cards) == 4
