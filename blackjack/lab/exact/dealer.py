"""Every way that the dealer can finish, and its chance from a given shoe."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from blackjack.hand import TWENTY_ONE, Hand
from blackjack.lab.exact.grid import Floats, Ints
from blackjack.lab.hands import CARDS, Values, hand_of
from blackjack.rules import Rules

ENDINGS = (
    *(hand_of((10, value)) for value in (7, 8, 9, 10)),
    hand_of((10, 9, 2)),
    hand_of((10, 6, 10)),
    hand_of((1, 10)),
)
"""One dealer's hand for each ending: 17 to 21, bust, natural."""
BUSTS, NATURAL = len(ENDINGS) - 2, len(ENDINGS) - 1
NATURALS = np.array([[hand_of((a, b)).is_natural for b in range(1, 11)] for a in range(1, 11)])
"""[up, second card]: whether the two make a natural."""

Weights = Callable[["Draws"], Callable[[slice], Floats]]
"""Gives a factor for each [shoe, draw], some of the shoes at a time."""

_BLOCK = 2**17  # numbers worked on at once: few enough to stay in the processor's cache
_LOG_OF_ZERO = -150.0  # small enough to vanish, large enough to spare exp() its slow underflow


def ending_of(dealer: Hand) -> int:
    return NATURAL if dealer.is_natural else min(dealer.total, 22) - 17


@dataclass(frozen=True)
class Draws:
    """The sets of cards that the dealer may end with. Up cards share most of them."""

    counts: Ints
    """[draw, card]: how many of that card the dealer holds, the up card included."""
    orders: Floats
    """[draw, up]: the number of orders that it can come in."""
    ending: Ints
    """[draw]: its place in `ENDINGS`. Draws are sorted by this."""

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
        return column, already, np.ascontiguousarray(powers.T)

    def endings(self, shoes: Floats, weights: Weights | None) -> Floats:
        factors = weights and weights(self)
        column, already, powers = self._factors
        left = np.column_stack([shoes, shoes.sum(axis=1)])[:, column] - already
        logs = np.log(np.where(left > 0, left, 1))
        logs[(left <= 0) & (column < 10)] = _LOG_OF_ZERO
        starts = np.searchsorted(self.ending, np.arange(len(ENDINGS) + 1))
        parts = list(map(slice, starts, starts[1:]))
        endings = np.empty((len(shoes), len(CARDS), len(ENDINGS)))
        step = max(1, _BLOCK // len(self.orders))
        for at in range(0, len(shoes), step):
            block = slice(at, at + step)
            chances = logs[block] @ powers
            np.exp(chances, out=chances)
            if factors:
                chances *= factors(block)
            for ending, part in enumerate(parts):
                endings[block, :, ending] = chances[:, part] @ self.orders[part]
        return share(endings, next_card(shoes)[:, :, None])


def share(part: ArrayLike, whole: NDArray[Any]) -> Floats:
    """Divides, and gives 0 where the whole is 0, as for a hand that the shoe cannot deal."""
    return np.asarray(part / np.where(whole > 0, whole, np.inf))


def next_card(shoes: Floats) -> Floats:
    return share(np.maximum(shoes, 0), shoes.sum(axis=-1, keepdims=True))


def dealer_endings(rules: Rules, shoes: Floats, weights: Weights | None = None) -> Floats:
    """[shoe, up, ending]: the chance that the peek lets the round go on and it ends that way.

    Shoes are given as [shoe, card], and still hold the up card.
    """
    endings = _draws_that_stand(rules.hit_soft_17).endings(shoes, weights)
    endings[:, :, NATURAL] *= not rules.peek
    # Busts are half of all draws, so it is quicker to take them as what the other endings leave.
    going_on = _first_two_cards(bool(rules.peek)).endings(shoes, weights)
    endings[:, :, BUSTS] = going_on.sum(axis=2) - endings.sum(axis=2)
    return endings


@cache
def _first_two_cards(peek: bool) -> Draws:
    """Returns the dealer's first two cards, except the naturals that a peek would find."""
    up, second = (np.eye(10, dtype=int)[cards] for cards in np.nonzero(~(NATURALS & peek)))
    return Draws(up + second, up.astype(float), np.zeros(len(up), dtype=int))


@cache
def _draws_that_stand(hit_soft_17: bool) -> Draws:
    """Returns every set of cards on which the dealer stops without a bust."""
    rules = Rules(hit_soft_17=hit_soft_17)
    finished: list[tuple[int, Values, Floats]] = []
    drawing: dict[Values, Floats] = {
        (card.value,): row for card, row in zip(CARDS, np.eye(10), strict=True)
    }
    while drawing:
        following: dict[Values, Floats] = defaultdict(lambda: np.zeros(10))
        for values, orders in drawing.items():
            if rules.dealer_hits(dealer := hand_of(values)):
                for card in CARDS[: TWENTY_ONE - sum(values)]:
                    following[tuple(sorted((*values, card.value)))] += orders
            else:
                finished.append((ending_of(dealer), values, orders))
        drawing = following
    endings, draws, ways = zip(*sorted(finished, key=lambda draw: draw[0]), strict=True)
    counts = [[values.count(value) for value in range(1, 11)] for values in draws]
    return Draws(np.array(counts), np.array(ways), np.array(endings))
