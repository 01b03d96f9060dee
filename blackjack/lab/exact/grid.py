"""The numbered hands as arrays, for the solver.

Throughout the lab, a docstring such as `[hand, card]: ...` names an array's axes, and then says
what it holds. A hand is its number from `numbering`, and a card or up card is its value less 1.
"""

from dataclasses import dataclass, fields
from functools import cache

import numpy as np
from numpy.typing import NDArray

from blackjack.hand import TWENTY_ONE, Hand
from blackjack.lab.hands import hand_of, numbering
from blackjack.rules import Rules

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

despite_underflow = np.errstate(under="ignore")
"""Decorates the lab's entry points. A chance too small for a float is rightly 0, even in a program
that has told NumPy to raise."""

BUST = -1
"""Marks a bust in `Grid.after`. Arrays indexed by it need one spare row at the end."""

SOLVED_RULES = frozenset({
    "decks", "hit_soft_17", "natural", "peek", "double", "double_after_split", "max_hands",
    "surrender", "insurance", "double_on", "resplit_aces", "hit_split_aces", "hole_card",
    "charlie",
})  # fmt: skip
"""The rules that the solver is known to get right.

Before adding one, check that it cannot tell apart two hands that `grid` merges, as a bonus for
7-7-7 would. Then tests/blackjack/lab/test_agreement.py compares the solver with real play.
"""


def require_solvable(rules: Rules) -> None:
    """Raises if a rule that the solver does not know is on, since its odds could be wrong."""
    for rule in fields(rules):
        if rule.name not in SOLVED_RULES and getattr(rules, rule.name) != rule.default:
            raise NotImplementedError(
                f"The solver does not know the rule {rule.name}. See SOLVED_RULES in {__name__}."
            )


@dataclass(frozen=True)
class Grid:
    kinds: tuple[Hand, ...]
    """One sample hand from each group of hands that the rules and charts treat alike."""
    kind: Ints
    """[hand]: its place in `kinds`."""
    counts: Ints
    """[hand, card]: how many it holds."""
    after: Ints
    """[hand, card]: the hand that it becomes."""
    size: Ints
    """[hand]: how many cards it has."""
    levels: tuple[Ints, ...]
    """Hands of two or more cards, grouped so that a draw always leads to a later group."""
    singles: Ints
    """[card]: the hand of that card alone."""
    pairs: Ints
    """[card]: the hand of two such cards."""


@cache
def grid() -> Grid:
    hands, values = list(numbering()), range(1, 11)
    counts = np.array([[held.count(value) for value in values] for held in hands])
    size, points = counts.sum(axis=1), counts @ np.array(values)
    after = _after(counts)
    # Hands of three or more cards are alike if they agree in length, points and holding an ace.
    traits = (size * (TWENTY_ONE + 1) + points) * 2 + (counts[:, 0] > 0)
    likeness = np.where(size > 2, -traits, np.arange(len(hands)))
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
    nearest = order.take(np.searchsorted(codes, wanted, sorter=order), mode="clip")
    return np.where(codes[nearest] == wanted, nearest, BUST)
