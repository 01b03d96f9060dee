"""What each card is worth where it falls, so that the kernel can take the luck out of a round.

A card's luck is what the round is worth after it, less the average of that over all the cards
that were left to draw. Its mean is exactly 0 however rough the worths are, so a result less its
luck has the same mean as the result, and far less spread. It is a martingale control variate.
"""

from typing import NamedTuple

import numpy as np

from blackjack.lab.simulation.kernel import (
    EVEN,
    FORKS,
    RESULTS,
    SPLITS,
    WAITS,
    WORTH_SCALE,
    Array,
    StateTables,
)

_COUNTS_TO_A_LEVEL, _MOST_LEVELS = 2, 32


class Worths(NamedTuple):
    levels: Array
    """These are rising counts. Index plays make a state's worth depend on the count."""
    after: Array
    """[level, state, card]: what the round is worth after that card, times `WORTH_SCALE`."""


def worths_of(tables: StateTables) -> Worths:
    """Prices every state as if cards came from a full shoe, and as if a split were worth 0."""
    rows, indices = tables.round_after.reshape(-1, 10).tolist(), tables.forks[:, 0].tolist() or [0]
    levels = np.arange(min(indices) - 1, max(indices) + 2)
    levels = levels[:: max(_COUNTS_TO_A_LEVEL, len(levels) // _MOST_LEVELS)]
    cards = np.bincount(tables.shoe, minlength=10)
    known = {state: np.full(len(levels), (state - EVEN) * WORTH_SCALE) for state in range(RESULTS)}

    def worth(state: int) -> Array:
        if state >= FORKS and state not in known:
            index, at_or_above, below, _ = tables.forks[state - FORKS].tolist()
            known[state] = np.where(levels >= index, worth(at_or_above), worth(below))
        return known[EVEN if SPLITS <= state < FORKS else state]

    after = np.zeros((len(rows), 10, len(levels)), dtype=np.int16)
    for state in range(RESULTS + WAITS, len(rows)):  # a card always leads to an earlier state
        after[state] = list(map(worth, rows[state]))
        known[state] = cards @ after[state] // len(tables.shoe)
    after[:RESULTS] = list(map(worth, rows[0]))
    return Worths(levels, np.ascontiguousarray(after.transpose(2, 0, 1)))
