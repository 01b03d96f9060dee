from pathlib import Path

import pytest

from blackjack import Card, Hand, Move
from blackjack.cards import parse_cards
from blackjack.lab import strategies
from blackjack.lab.files import index_csv
from blackjack.lab.files.index_csv import read_indices
from blackjack.round import moves_for
from tests.support.references import CASINO, CHART, ILLUSTRIOUS

SAVED = Path(index_csv.__file__).with_name("illustrious-18.csv").read_text()


@pytest.mark.parametrize(
    ("cards", "up", "count", "hands", "move"),
    [
        ("10 6", "10", 5, 1, "surrender"),
        ("10 2 4", "10", 0, 1, "stay"),
        ("10 2 4", "10", -1, 1, "hit"),
        ("8 8", "10", 5, 1, "split"),
        ("8 8", "10", 5, 4, "stay"),
        ("5 5", "10", 4, 1, "double"),
        ("5 3 2", "10", 4, 1, "hit"),
        ("K Q", "6", 4, 2, "split"),
        ("K Q", "6", 3, 1, "stay"),
    ],
)
def test_the_order_of_plays(cards, up, count, hands, move):
    hand = Hand(parse_cards(cards), from_split=hands > 1)
    strategy = strategies.load(CHART, CASINO).with_indices(ILLUSTRIOUS)
    legal = moves_for(CASINO, hand, hands)
    assert strategy.move(CASINO, hand, Card(up), legal, count) is Move(move)


def test_a_play_that_names_surrender_replaces_the_charts():
    plays = read_indices(f"{SAVED.strip()}\n15,10,0,R,H\n14,10,3,R,H".encode())
    strategy = strategies.load(CHART, CASINO).with_indices(plays)

    def moves(cards):
        hand = Hand.parse(cards)
        legal = moves_for(CASINO, hand)
        return [strategy.move(CASINO, hand, Card("10"), legal, count) for count in (-1, 0, 4)]

    assert moves("10 5") == ["hit", "surrender", "surrender"]
    assert moves("10 4") == ["hit", "hit", "surrender"]
    assert moves("10 2 3") == ["hit", "hit", "stay"]
