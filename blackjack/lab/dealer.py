"""Every way that the dealer can finish, and its chance from a given shoe."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from blackjack.hand import Hand
from blackjack.lab.grid import Floats, Ints
from blackjack.lab.hands import CARDS, Values, hand_of
from blackjack.rules import Rules

ENDINGS = (
    *(hand_of((10, value)) for value in (7, 8, 9, 10)),
    hand_of((10, 9, 2)),
    hand_of((10, 6, 10)),
    hand_of((1, 10)),
)
"""One dealer's hand for each ending: 17 to 21, bust, natural."""
NATURAL = len(ENDINGS) - 1

_BLOCK = 2**14  # numbers worked on at once: few enough to stay in the processor's cache
_LOG_OF_ZERO = -150.0  # small enough to vanish, large enough to spare exp() its slow underflow


def ending_of(dealer: Hand) -> int:
    return NATURAL if dealer.is_natural else min(dealer.total, 22) - 17


@dataclass(frozen=True)
class Draws:
    """Sets of cards that may be drawn, each with the number of orders it can come in."""

    counts: Ints
    orders: Floats
    ending: Ints

    @cached_property
    def size(self) -> Ints:
        return np.asarray(self.counts.sum(axis=1))

    @cached_property
    def _factors(self) -> tuple[Ints, Ints, Floats]:
        # A draw's chance is a product of factors (cards left of a value - i) over factors
        # (cards left - i). In logarithms, all shoes and draws make one matrix product.
        taken = np.column_stack([self.counts, self.size])
        column = np.repeat(np.arange(11), taken.max(axis=0))
        already = np.concatenate([np.arange(most) for most in taken.max(axis=0)])
        powers = np.where(taken[:, column] > already, np.where(column < 10, 1.0, -1.0), 0.0)
        return column, already, powers.T

    @cached_property
    def _orders_by_ending(self) -> Floats:
        return np.asarray(np.eye(len(ENDINGS))[self.ending] * self.orders[:, None])

    def endings(self, shoes: Ints, weights: Callable[[slice], Floats] | None = None) -> Floats:
        """[shoe, ending], for shoes given as [shoe, card].

        `weights` gives a factor for each [shoe, draw] of some of the shoes.
        """
        column, already, powers = self._factors
        left = np.column_stack([shoes, shoes.sum(axis=1)])[:, column] - already
        logs = np.where(left > 0, np.log(np.maximum(left, 1)), _LOG_OF_ZERO)
        endings = np.empty((len(shoes), len(ENDINGS)))
        step = max(1, _BLOCK // len(self.orders))
        for at in range(0, len(shoes), step):
            block = slice(at, at + step)
            chances = np.exp(logs[block] @ powers)
            if weights:
                chances *= weights(block)
            endings[block] = chances @ self._orders_by_ending
        return endings


@cache
def dealer_draws(hit_soft_17: bool, up: int) -> Draws:
    """The hidden card and all that follow it, under the up card `CARDS[up]`."""
    rules = Rules(hit_soft_17=hit_soft_17)
    finished: list[tuple[Values, int, int]] = []
    drawing: Counter[Values] = Counter({(): 1})
    while drawing:
        following: Counter[Values] = Counter()
        for drawn, orders in drawing.items():
            dealer = hand_of((up + 1, *drawn))
            if rules.dealer_hits(dealer):
                for card in CARDS:
                    following[tuple(sorted((*drawn, card.value)))] += orders
            else:
                finished.append((drawn, orders, ending_of(dealer)))
        drawing = following
    return Draws(
        np.array([[drawn.count(card.value) for card in CARDS] for drawn, _, _ in finished]),
        np.array([orders for _, orders, _ in finished], dtype=float),
        np.array([ending for _, _, ending in finished]),
    )
