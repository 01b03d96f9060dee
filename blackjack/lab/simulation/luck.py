"""What each card is worth where it falls, so that the kernel can take the luck out of a round.

A card's luck is what the round is worth after it, less the average of that over all the cards
that were left to draw. Its mean is exactly 0 however rough the worths are, so a result less its
luck has the same mean as the result, and far less spread. It is a martingale control variate.
"""

from collections.abc import Callable, Sequence

import numpy as np

from blackjack.lab.simulation.kernel import (
    EVEN,
    FINISHED,
    FORKS,
    RESULTS,
    SPLITS,
    WAITS,
    WORTH_SCALE,
    Array,
    StateTables,
    Worths,
)

_COUNTS_TO_A_LEVEL, _MOST_LEVELS = 2, 32

NO_WORTHS = Worths(*(np.zeros((0,) * axes, dtype=np.int16) for axes in (3, 5, 3, 3)))


def levels_of(tables: StateTables) -> Array:
    """Returns the counts at which rounds are priced, since index plays change their worth."""
    indices = tables.forks[:, 0].tolist() or [0]
    counts = np.arange(min(indices) - 1, max(indices) + 2)
    return counts[:: max(_COUNTS_TO_A_LEVEL, len(counts) // _MOST_LEVELS)]


def worths_of(tables: StateTables) -> Worths:
    """Prices the dealer's states, then a split hand's, then a round's, as if from a full shoe."""
    levels, nets = levels_of(tables), tables.net * WORTH_SCALE
    middle = np.median(tables.forks[:, 0]) if len(tables.forks) else 0

    # Each machine's worths are side by side for every case: finished hand, dealer or level.
    dealers = _Machine(tables, middle, list(nets.T))
    by_dealer = dealers.after(tables.dealer_after, nets.shape[1])
    finished = np.array([dealers.worth(state) for state in range(len(tables.dealer_after))]).T
    hands = _Machine(tables, middle, np.pad(finished, ((0, FINISHED - len(finished)), (0, 0))))
    by_hand = hands.after(tables.hand_after, FINISHED)
    starts = np.array([hands.worth(state) for state in tables.split_start.ravel().tolist()])
    starts = np.moveaxis(starts.reshape(*tables.split_start.shape, -1), -1, 0)

    def two_hands(split: int) -> Array:
        _, up, hole, pair = np.unravel_index(split, (2, 10, 11, 10))
        hand = starts[tables.dealer_start[up, hole], 0, up, pair] @ hands.shares
        return np.full(len(levels), 2 * hand)

    results = np.outer(np.arange(RESULTS) - EVEN, np.full(len(levels), WORTH_SCALE))
    rounds, rows = _Machine(tables, levels, results, two_hands), tables.round_after.reshape(-1, 10)
    by_round = rounds.after(rows, RESULTS + WAITS)
    by_round[:, :RESULTS] = np.array([rounds.worth(state) for state in rows[0].tolist()]).T[:, None]
    parts = (by_round, starts, by_hand, by_dealer)
    return Worths(*(np.ascontiguousarray(part.round(), dtype=np.int16) for part in parts))


class _Machine:
    """Works out the worths of one state machine's states, from those of its first few."""

    def __init__(
        self,
        tables: StateTables,
        count: Array | float,
        ends: Array | Sequence[Array],
        of_a_split: Callable[[int], Array] | None = None,
    ) -> None:
        self.shares = np.bincount(tables.shoe, minlength=10) / len(tables.shoe)
        self._forks, self._count, self._of_a_split = tables.forks, count, of_a_split
        self._known = dict(enumerate(ends))

    def worth(self, state: int) -> Array:
        if state not in self._known and state >= FORKS:
            index, above, below, _ = self._forks[state - FORKS].tolist()
            self._known[state] = np.where(
                self._count >= index, self.worth(above), self.worth(below)
            )
        elif state not in self._known and self._of_a_split:
            self._known[state] = self._of_a_split(state - SPLITS)
        return self._known[state]

    def after(self, rows: Array, first: int) -> Array:
        """[case, state, card]: its worth after the card, or 0 for states before `first`."""
        after = np.zeros((len(rows), 10, len(self._known[0])))
        for state in range(first, len(rows)):  # a card always leads to an earlier state
            after[state] = [self.worth(following) for following in rows[state].tolist()]
            self._known[state] = self.shares @ after[state]
        return np.moveaxis(after, -1, 0)
