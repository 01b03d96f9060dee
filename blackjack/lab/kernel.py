"""The compiled simulator. It draws cards, follows the tables of a `Machine`, and plays splits.

The generator is xoshiro256++ (Blackman and Vigna, 2021), and the draw is Lemire's unbiased
multiply-and-reject (2019). Indices are unsigned, which spares numba its check for negative ones.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy import uint64 as u64

from blackjack.lab.machine import EVEN, FINISHED, RESULTS, SPLITS, Machine, Table

LANES = 4
"""Rounds played side by side, so that the processor has work while one waits on memory."""

Generator = tuple[Any, Any, Any, Any]
Function = TypeVar("Function", bound=Callable[..., Any])


def _compiled(function: Function, inline: bool = True) -> Function:
    # `_nrt` is private, so pyproject.toml bounds numba and a test checks that it still acts.
    # Without numba's runtime, passing an array costs no reference counting.
    options = {"cache": True, "nogil": True, "_nrt": False, "forceinline": inline}
    return cast(Function, numba.njit(**options, error_model="numpy")(function))


@_compiled
def _random(state: Generator) -> tuple[Any, Generator]:
    a, b, c, d = state
    mixed = a + d
    word = ((mixed << u64(23)) | (mixed >> u64(41))) + a
    c, d = c ^ a, d ^ b
    return word, (a ^ d, b ^ c, c ^ (b << u64(17)), (d << u64(45)) | (d >> u64(19)))


@_compiled
def _below(bound: Any, state: Generator) -> tuple[Any, Generator]:
    while True:
        word, state = _random(state)
        product = (word >> u64(32)) * bound
        low = product & u64(0xFFFFFFFF)
        if low >= bound or low >= u64(2**32) % bound:
            return product >> u64(32), state


@_compiled
def _draw(shoe: Table, dealt: Any, state: Generator, shuffle: bool) -> tuple[Any, Generator]:
    """One step of Fisher and Yates's shuffle, which is fair from any order of the shoe."""
    if shuffle:
        offset, state = _below(u64(len(shoe)) - dealt, state)
        shoe[dealt], shoe[dealt + offset] = shoe[dealt + offset], shoe[dealt]
    return u64(shoe[dealt]), state


@_compiled
def _split(
    machine: Machine, which: Any, shoe: Table, dealt: Any, state: Generator, shuffle: bool
) -> tuple[Any, Any, Generator]:
    insured, up, hole, pair = which // 1000, which // 100 % 10, which // 10 % 10, which % 10
    hands, played, finals, needs_dealer = 2, 0, 0, False
    while played < hands:
        card, state = _draw(shoe, dealt, state, shuffle)
        dealt += u64(1)
        if card == pair and hands < machine.split_limit[up, pair]:
            hands += 1
            continue
        hand = machine.split_start[up, pair, card]
        while hand >= FINISHED:
            card, state = _draw(shoe, dealt, state, shuffle)
            hand, dealt = machine.hand_after[hand, card], dealt + u64(1)
        played, finals = played + 1, finals * FINISHED + hand
        needs_dealer |= machine.needs_dealer[hand]
    dealer = machine.dealer_start[up, hole]
    while needs_dealer and dealer >= machine.net.shape[1]:
        card, state = _draw(shoe, dealt, state, shuffle)
        dealer, dealt = machine.dealer_after[dealer, card], dealt + u64(1)
    net = -insured * machine.premium
    for _ in range(hands):
        net += machine.net[finals % FINISHED, dealer if needs_dealer else 0]
        finals //= FINISHED
    return u64(EVEN + net), dealt, state


@_compiled
def _finish(
    machine: Machine, at: Any, shoe: Table, dealt: Any, state: Generator, shuffle: bool
) -> tuple[Any, Any, Generator]:
    """Play one round to its result, from any state. A result's state starts a new round."""
    while not _is_split(at):
        card, state = _draw(shoe, dealt, state, shuffle)
        at, dealt = u64(machine.round_after[at, card]), dealt + u64(1)
        if at < RESULTS:
            return at, dealt, state
    return _split(machine, np.int64(at) - RESULTS, shoe, dealt, state, shuffle)


@_compiled
def _is_split(at: Any) -> Any:
    return at - u64(RESULTS) < u64(SPLITS)


@partial(_compiled, inline=False)  # on its own, all that it needs stays in registers
def _race(
    after: Table, hands: int, state: Generator, shoes: Table, lanes: Table, counts: Table
) -> tuple[int, int, Generator]:
    """Deal to each lane in turn until about `hands` are over, or until a lane has split."""
    played = 0
    while played < hands:
        for lane in range(LANES):
            at, dealt = lanes[2 * lane], lanes[2 * lane + 1]
            card, state = _draw(shoes[lane], dealt, state, True)
            at = u64(after[at, card])
            over = u64(at < u64(RESULTS))  # arithmetic, since a branch on it cannot be predicted
            counts[min(at, u64(RESULTS + lane))] += 1
            lanes[2 * lane], lanes[2 * lane + 1] = at, (dealt + u64(1)) & (over - u64(1))
            played += int(np.int64(over))
            if _is_split(at):
                return played, lane, state
    return played, -1, state


@_compiled
def _play(
    machine: Machine, hands: int, seed: Table, shoes: Table, lanes: Table, counts: Table
) -> None:
    """`lanes` holds each lane's state and the number of cards that it has been dealt."""
    state = (seed[0], seed[1], seed[2], seed[3])
    while hands:
        if hands > 2 * LANES:
            played, lane, state = _race(
                machine.round_after, hands - 2 * LANES, state, shoes, lanes, counts
            )
            hands -= played
        else:  # rounds under way are finished, since dropping them would favour short rounds
            lane = hands % LANES
        if lane >= 0:
            at, dealt = lanes[2 * lane], lanes[2 * lane + 1]
            at, _, state = _finish(machine, at, shoes[lane], dealt, state, True)
            counts[at] += 1
            lanes[2 * lane], lanes[2 * lane + 1], hands = at, 0, hands - 1


def play_chunk(machine: Machine, seed: int, index: int, hands: int) -> dict[int, int]:
    """How often each net result came up in one chunk of a simulation."""
    state = np.random.SeedSequence(seed, spawn_key=(index,)).generate_state(4, np.uint64)
    counts = _apart(np.zeros(RESULTS + LANES, dtype=np.int64))
    lanes = _apart(np.zeros(2 * LANES, dtype=np.uint64))
    _play(machine, hands, state, _apart(np.tile(machine.shoe, (LANES, 1))), lanes, counts)
    return {int(at) - EVEN: int(counts[at]) for at in np.flatnonzero(counts[:RESULTS])}


def _apart(values: Table) -> Table:
    """With room on both sides. Threads that write to one cache line slow each other down."""
    return np.pad(values.ravel(), 4096)[4096:-4096].reshape(values.shape)


def play_shoe(machine: Machine, values: list[int]) -> tuple[int, int]:
    """The net result and the number of cards used, for a whole shoe in this order."""
    shoe = np.array(values, dtype=np.uint8) - np.uint8(1)
    at, dealt, _ = _finish(machine, u64(0), shoe, u64(0), (u64(0),) * 4, False)
    return int(at) - EVEN, int(dealt)
