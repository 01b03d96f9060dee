"""Runs the kernel on one chunk of a simulation, whose cards depend only on seed and index."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from numpy import uint64 as u64

from blackjack.lab.counting.counts import DECK, Counting
from blackjack.lab.simulation import kernel
from blackjack.lab.simulation.kernel import (
    EVEN,
    LANES,
    RESULTS,
    ROW,
    SHOES,
    Array,
    Machine,
    Workspace,
)
from blackjack.lab.simulation.tally import Result, ShoeSums, Tally

_NEVER_SHUFFLE = u64(2**32)


def play_chunk(
    machine: Machine, counting: Counting | None, seed: int, index: int, hands: int
) -> Tally:
    state = np.random.SeedSequence(seed, spawn_key=(index,)).generate_state(4, np.uint64)
    if counting:
        work = _workspace(machine.shoe, counting)
        work.streams[:] = np.random.PCG64(state).random_raw(work.streams.shape)
        return _play_lasting(machine, counting, work, hands, state)
    size = len(machine.shoe)
    shoes = _padded(np.tile(np.pad(machine.shoe, (ROW - size, 0)), LANES))
    lanes = _padded(np.array([0, size] * LANES, dtype=np.uint64))
    log, counts = _zeros(2048, np.uint32), _zeros(RESULTS, np.int64)
    kernel.play_fresh(machine, hands, state, shoes, lanes, log, counts)
    return Tally.of({int(at) - EVEN: int(counts[at]) for at in np.flatnonzero(counts)})


def play_round(machine: Machine, values: Sequence[int]) -> tuple[int, int]:
    """Plays cards in this order, and returns the net result and the number of cards used."""
    shoe, no_count = np.array(values, dtype=np.uint8) - 1, np.zeros(0, dtype=np.int64)
    deal = kernel.Deal(shoe, u64(0), _NEVER_SHUFFLE, no_count, no_count, 0)
    at, dealt, _ = kernel.finish(machine, deal, u64(0), u64(0), (u64(0),) * 4)
    return int(at) - EVEN, int(dealt)


def play_shoe(machine: Machine, counting: Counting, values: Sequence[int], hands: int) -> Tally:
    """Plays a lasting shoe in this order, over and over, without shuffling even its discards."""
    work = _workspace(np.array(values, dtype=np.uint8) - 1, counting)._replace(
        shuffled=_NEVER_SHUFFLE
    )
    return _play_lasting(machine, counting, work, hands, np.zeros(4, dtype=np.uint64))


def _play_lasting(
    machine: Machine, counting: Counting, work: Workspace, hands: int, state: Array
) -> Tally:
    """Plays rounds from shoes that last, and returns their tally.

    The kernel always counts from 0, so indices and counts are shifted to match.
    """
    first, forks = counting.first_count(len(machine.shoe)), machine.forks.copy()
    forks[:, 0] -= first
    kernel.play_lasting(machine._replace(forks=forks), work, hands, state)
    return _tally(work, first)


def _workspace(shoe: Array, counting: Counting) -> Workspace:
    size, unseen = len(shoe), np.arange(len(shoe) + 1, dtype=np.int64)
    if counting.imbalance:
        divisors, highest = np.full_like(unseen, DECK), np.abs(counting.tags)[shoe].sum()
    else:
        divisors, highest = unseen, DECK * np.abs(counting.tags).max()
    counts = counting.first_count(size) + np.arange(-ceil(highest), ceil(highest) + 1)
    cut = u64(counting.cut(size))
    left = np.arange(size, size - int(cut), -1, dtype=np.int64).repeat(SHOES // 4)
    words = _zeros(len(left), np.uint64)
    return Workspace(
        cut=cut,
        shuffled=cut,
        tags=(2 * np.array([*counting.tags, 0])).astype(np.int64),
        divisors=divisors,
        per_deck=26 * 2**32 // divisors[:0:-1],
        bets=np.array([counting.ramp.bet(count) for count in counts.tolist()], dtype=np.int64),
        streams=_zeros(4 * len(left), np.uint64).reshape(4, -1),
        words=words,
        picks=words.view(np.uint16),
        left=left.astype(np.uint32),
        unfair=(2**32 % left**2).astype(np.uint32),
        shoes=_padded(np.tile(np.pad(shoe, (0, ROW - size)), SHOES)),
        states=_zeros(SHOES * ROW, np.uint32),
        running=_zeros(SHOES * ROW, np.int16),
        finished_apart=_zeros(SHOES * ROW, np.uint8),
        ends=_zeros(ROW, np.uint16),
        stopped=_zeros(SHOES, np.uint16),
        rounds=_zeros(len(counts) * RESULTS, np.int64),
        sums=_zeros(4, np.float64),
    )


def _tally(work: Workspace, first_count: int) -> Tally:
    def result(place: int) -> Result:
        row, at = divmod(place, RESULTS)
        return Result(at - EVEN, int(work.bets[row]), first_count + row - len(work.bets) // 2)

    places = np.flatnonzero(work.rounds).tolist()
    return Tally({result(at): int(work.rounds[at]) for at in places}, ShoeSums(*work.sums.tolist()))


def _zeros(size: int, kind: type) -> Array:
    return _padded(np.zeros(size, dtype=kind))


def _padded(values: Array) -> Array:
    """Pads an array in memory, since threads that write to one cache line slow each other down."""
    return np.pad(values, 256)[256:-256]
