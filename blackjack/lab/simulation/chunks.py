"""Plays one chunk of a simulation with the kernel.

A long run is cut into chunks, so that threads or Spark can share it. A chunk's cards depend only on
the run's seed and the chunk's index. The kernel cannot allocate memory, so this module makes the
arrays that it works in, calls it, and reads a `Tally` out of them.

kernel.py explains the lanes, the states and each array. luck.py explains a card's luck and worth.
"""

from math import ceil

import numpy as np

from blackjack.lab.counting.counts import DECK, Counting
from blackjack.lab.simulation import kernel
from blackjack.lab.simulation.kernel import (
    EVEN,
    LANES,
    RESULTS,
    ROW,
    SHOES,
    Array,
    Replay,
    StateTables,
    Workspace,
    Worths,
)
from blackjack.lab.simulation.luck import NO_WORTHS, levels_of
from blackjack.lab.simulation.tally import Luck, Result, ShoeSums, Tally

_ROUNDS_IN_THE_LOG = 2048
_PICKS_IN_A_WORD = 4


def play_chunk(
    tables: StateTables,
    counting: Counting | None,
    seed: int,
    index: int,
    hands: int,
    worths: Worths | None = None,
) -> Tally:
    """Plays `hands` rounds, each from a fresh shoe unless `counting` says how long one lasts.

    With `worths`, the luck of the cards in a lasting shoe is measured too.
    """
    generator = np.random.SeedSequence(seed, spawn_key=(index,)).generate_state(4, np.uint64)
    if not counting:
        return _play_fresh_shoes(tables, hands, generator)
    work = workspace(tables.shoe, counting)
    if worths:
        work = _measuring_luck(work, tables, counting, worths)
    work.generators[:] = np.random.PCG64(generator).random_raw(work.generators.shape)
    return play_lasting_shoes(tables, counting, work, hands, generator)


def _play_fresh_shoes(tables: StateTables, hands: int, generator: Array) -> Tally:
    cards = len(tables.shoe)
    shoe_at_end_of_row = np.pad(tables.shoe, (ROW - cards, 0))
    shoes = _padded(np.tile(shoe_at_end_of_row, LANES))
    lanes = _padded(np.array([0, cards] * LANES, dtype=np.uint64))  # no round yet, and a full shoe
    log, times = _zeros(_ROUNDS_IN_THE_LOG, np.uint32), _zeros(RESULTS, np.int64)
    kernel.play_fresh(tables, hands, generator, shoes, lanes, log, times)
    # `times` counts each net result, shifted by `EVEN` so that a loss has an index too.
    return Tally.of({int(result) - EVEN: int(times[result]) for result in np.flatnonzero(times)})


def play_lasting_shoes(
    tables: StateTables, counting: Counting, work: Workspace, hands: int, generator: Array
) -> Tally:
    # A fork is an index play, and its first column is the count from which it applies. The kernel
    # counts from 0 and an unbalanced count does not, so those numbers move to match.
    forks = tables.forks.copy()
    forks[:, 0] -= counting.first_count(len(tables.shoe))
    kernel.play_lasting(tables._replace(forks=forks), work, hands, generator)

    counts, rounds = _possible_counts(tables.shoe, counting), work.rounds.reshape(-1, RESULTS)
    results = {
        Result(result - EVEN, int(work.bets[row]), counts[row]): int(rounds[row, result])
        for row, result in np.argwhere(rounds).tolist()
    }
    luck = {counts[row]: Luck(*sums) for row, sums in enumerate(work.luck.tolist()) if any(sums)}
    return Tally(results, ShoeSums(*work.sums.tolist()), luck)


def workspace(shoe: Array, counting: Counting) -> Workspace:
    """Returns the arrays for counting through this shoe. `Workspace` says what each one holds."""
    cards, cut = len(shoe), counting.cut(len(shoe))
    counts = _possible_counts(shoe, counting)
    # A true count is 52 times the running count over the unseen cards. Dividing by 52 in their
    # place leaves the running count, which is what unbalanced tags go by.
    unseen = np.arange(cards + 1, dtype=np.int64)
    divisors = np.full_like(unseen, DECK) if counting.imbalance else unseen
    # The shuffle picks one card for each lane at each place before the cut.
    left = np.arange(cards, cards - cut, -1, dtype=np.int64).repeat(SHOES // _PICKS_IN_A_WORD)
    words = _zeros(len(left), np.uint64)
    tags_in_halves = 2 * np.array([*counting.tags, 0])  # the last is for a missing hole card
    return Workspace(
        cut=np.uint64(cut),
        shuffled=np.uint64(cut),
        tags=tags_in_halves.astype(np.int64),
        divisors=divisors,
        per_deck=DECK // 2 * 2**32 // divisors[:0:-1],
        bets=np.array([counting.ramp.bet(count) for count in counts], dtype=np.int64),
        generators=_zeros(4 * len(words), np.uint64).reshape(4, -1),
        words=words,
        picks=words.view(np.uint16),
        left=left.astype(np.uint32),
        unfair=(2**32 % left**2).astype(np.uint32),
        shoes=_padded(np.tile(np.pad(shoe, (0, ROW - cards)), SHOES)),
        states=_zeros(SHOES * ROW, np.uint32),
        running=_zeros(SHOES * ROW, np.int16),
        finished_apart=_zeros(SHOES * ROW, np.uint8),
        ends=_zeros(ROW, np.uint16),
        stopped=_zeros(SHOES, np.uint16),
        rounds=_zeros(len(counts) * RESULTS, np.int64),
        sums=_zeros(len(ShoeSums._fields), np.float64),
        left_apart=_zeros(SHOES * ROW, np.uint32),
        replay=Replay(NO_WORTHS, np.uint64(0), _zeros(11, np.int64), _zeros(1, np.float64)),
        levels=_zeros(0, np.uint64),
        order=_zeros(0, np.uint8),
        full_shoe=np.append(np.bincount(shoe, minlength=10), cards).astype(np.int64),
        luck=_zeros(len(counts) * len(Luck._fields), np.float64).reshape(len(counts), -1),
    )


def _measuring_luck(
    work: Workspace, tables: StateTables, counting: Counting, worths: Worths
) -> Workspace:
    reached = np.searchsorted(levels_of(tables), _possible_counts(tables.shoe, counting), "right")
    return work._replace(
        replay=work.replay._replace(worths=worths),
        levels=np.maximum(reached - 1, 0).astype(np.uint64),
        order=_zeros(SHOES * ROW, np.uint8),
    )


def _possible_counts(shoe: Array, counting: Counting) -> range:
    """Returns a range that no count can leave, with the count after a shuffle in its middle."""
    sizes = np.abs(counting.tags)
    furthest = ceil(sizes[shoe].sum() if counting.imbalance else DECK * sizes.max())
    first = counting.first_count(len(shoe))
    return range(first - furthest, first + furthest + 1)


def _zeros(size: int, kind: type) -> Array:
    return _padded(np.zeros(size, dtype=kind))


def _padded(values: Array) -> Array:
    """Returns a copy with unused memory around it, so that no two threads share a cache line."""
    margin = 256
    padded = np.zeros(len(values) + 2 * margin, dtype=values.dtype)[margin:-margin]
    padded[:] = values
    return padded
