"""Every hand that is not bust, numbered. Suits, faces and order make no difference to odds."""

from collections.abc import Iterator
from functools import cache

from blackjack.cards import RANKS, Card
from blackjack.hand import TWENTY_ONE, Hand

BET = 10
"""The smallest bet on which every payout is whole."""
MAX_HANDS = 10**15
"""The most hands that one simulation may play."""
CARDS = tuple(Card(rank) for rank in RANKS[:10])
"""One card of each value. Tables are indexed by `value - 1`."""

Values = tuple[int, ...]


@cache
def numbering() -> dict[Values, int]:
    """Numbers each hand, given as its sorted values. The empty hand is number 0."""

    def grow(values: Values) -> Iterator[Values]:
        yield values
        for value in range(values[-1] if values else 1, min(10, TWENTY_ONE - sum(values)) + 1):
            yield from grow((*values, value))

    return {values: number for number, values in enumerate(grow(()))}


def number_of(hand: Hand) -> int:
    return numbering()[tuple(sorted(card.value for card in hand.cards))]


def hand_of(values: Values, stake: int = 0, *, from_split: bool = False) -> Hand:
    return Hand(tuple(CARDS[value - 1] for value in values), stake, from_split=from_split)


def shoe(decks: int, seen: Values = ()) -> list[int]:
    """Returns how many cards of each value are left."""
    full = [4 * decks] * 9 + [16 * decks]
    return [count - seen.count(value) for value, count in enumerate(full, 1)]
