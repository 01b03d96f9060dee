"""Runs the kernel on cards in a given order, so that it can be compared with the engine."""

import numpy as np

from blackjack.lab.simulation import chunks, kernel

NEVER_SHUFFLE, ZERO = np.uint64(2**32), np.uint64(0)


def as_shoe(cards):
    return np.array([card.value - 1 for card in cards], dtype=np.uint8)


def play_round(tables, cards):
    """Returns the net result and the number of cards used."""
    no_count = np.zeros(0, dtype=np.int64)
    deal = kernel.Deal(as_shoe(cards), ZERO, NEVER_SHUFFLE, no_count, no_count, 0)
    result, dealt, _ = kernel.finish(tables, deal, ZERO, ZERO, (ZERO,) * 4, None)
    return int(result) - kernel.EVEN, int(dealt)


def play_shoe(tables, counting, cards, hands):
    """Plays a lasting shoe over and over, without shuffling even its discards."""
    work = chunks.workspace(as_shoe(cards), counting)._replace(shuffled=NEVER_SHUFFLE)
    return chunks.play_lasting_shoes(tables, counting, work, hands, np.zeros(4, dtype=np.uint64))
