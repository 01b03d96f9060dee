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
    kinds: tuple[Hand, ...]
    """One hand for all that the rules and charts treat alike."""
    kind: Ints
    """[hand]: its place in `kinds`."""
    counts: Ints
    """[hand, card]: how many it holds."""
    after: Ints
    """[hand, card]: the hand that it becomes."""
    size: Ints
    levels: tuple[Ints, ...]
    """Hands of two or more cards, grouped so that a draw always leads to a later group."""
    singles: Ints
    """[card]: the hand of that card alone."""
    pairs: Ints


@cache
def grid() -> Grid:
    hands, values = list(numbering()), range(1, 11)
    counts = np.array([[held.count(value) for value in values] for held in hands])
    size, points = counts.sum(axis=1), counts @ np.array(values)
    after = _after(counts)
    # Past two cards, only the points and the holding of an ace matter.
    likeness = np.where(size > 2, -2 * points - (counts[:, 0] > 0), np.arange(len(hands)))
    _, samples, kind = np.unique(likeness, return_index=True, return_inverse=True)
    return Grid(
        kinds=tuple(hand_of(hands[sample]) for sample in samples),
        kind=kind,
        counts=counts,
        after=after,
        size=size,
        levels=tuple(np.flatnonzero((points == n) & (size > 1)) for n in range(2, TWENTY_ONE + 1)),
        singles=after[0],
        pairs=after[after[0], np.arange(10)],
    )


def _after(counts: Ints) -> Ints:
    digits = 32 ** np.arange(10, dtype=np.int64)
    codes = counts @ digits
    order, wanted = codes.argsort(), codes[:, None] + digits
    found = order.take(np.searchsorted(codes, wanted, sorter=order), mode="clip")
    return np.where(codes[found] == wanted, found, BUST)
