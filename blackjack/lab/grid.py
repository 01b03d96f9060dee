"""The numbered hands as arrays, for the solver."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from blackjack.hand import TWENTY_ONE, Hand
from blackjack.lab.hands import hand_of, numbering

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

BUST = -1
"""In `Grid.after`. Arrays that it indexes carry one spare row at the end."""


@dataclass(frozen=True)
class Grid:
    hands: tuple[Hand, ...]
    counts: Ints
    """[hand, card]: how many it holds."""
    after: Ints
    """[hand, card]: the hand that it becomes."""
    total: Ints
    size: Ints
    levels: tuple[Ints, ...]
    """Hands of two or more cards, grouped so that a draw always leads to a later group."""
    singles: Ints
    """[card]: the hand of that card alone."""
    pairs: Ints
    natural: int


@cache
def grid() -> Grid:
    numbers = numbering()
    hands = tuple(map(hand_of, numbers))
    values = range(1, 11)
    counts = np.array([[held.count(value) for value in values] for held in numbers])
    after = np.array(
        [[numbers.get(tuple(sorted((*held, value))), BUST) for value in values] for held in numbers]
    )
    size, points = counts.sum(axis=1), counts @ np.array(values)
    return Grid(
        hands=hands,
        counts=counts,
        after=after,
        total=np.array([hand.total for hand in hands]),
        size=size,
        levels=tuple(np.flatnonzero((points == n) & (size > 1)) for n in range(2, TWENTY_ONE + 1)),
        singles=after[0],
        pairs=after[after[0], np.arange(10)],
        natural=numbers[1, 10],
    )
