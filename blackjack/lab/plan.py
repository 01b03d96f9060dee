"""A strategy written out in full: one move for every hand, up card and situation."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.lab.charts import Chart, pair_row, total_row
from blackjack.lab.grid import Flags, Floats, Ints, grid
from blackjack.lab.hands import number_of
from blackjack.round import Move, moves_for
from blackjack.rules import Rules

MOVES = tuple(Move)
HIT, STAY, DOUBLE, SPLIT, SURRENDER = range(5)
"""Places in `MOVES`."""


class Situation(IntEnum):
    UNSPLIT = 0
    AFTER_SPLIT = 1
    NO_MORE_SPLITS = 2


@dataclass(frozen=True)
class Plan:
    moves: Ints
    """[situation, hand, up card]."""
    insures: Flags
    """[hand]."""
    splits: Floats | None = None
    """[pair card, up card]: what splitting is worth, where making the plan worked that out."""

    def __call__(self, hand: Hand, up: Card, legal: Sequence[Move]) -> Move:
        if Move.INSURE in legal:
            return Move.INSURE if self.insures[number_of(hand)] else Move.NO_INSURANCE
        situation = Situation.UNSPLIT
        if hand.from_split:
            situation = Situation.AFTER_SPLIT if Move.SPLIT in legal else Situation.NO_MORE_SPLITS
        return MOVES[int(self.moves[situation, number_of(hand), up.value - 1])]


def never_insuring(moves: Ints) -> Plan:
    return Plan(moves, np.zeros(len(grid().hands), dtype=bool))


@lru_cache(maxsize=12)
def choices(rules: Rules, situation: Situation) -> tuple[tuple[Hand, tuple[Move, ...]], ...]:
    """Each numbered hand as it stands in this situation, with its legal moves."""
    hands_held = (1, 2, max(2, rules.max_hands))[situation]
    result = []
    for hand in grid().hands:
        # The highest card goes first: an ace there would mark the hand as one of split aces.
        held = Hand(hand.cards[::-1], from_split=hands_held > 1)
        deciding = len(held.cards) > 1 and not held.is_finished
        result.append((held, moves_for(rules, held, hands_held) if deciding else (Move.STAY,)))
    return tuple(result)


def from_chart(chart: Chart, rules: Rules) -> Plan:
    rows: dict[object, list[int]] = {}

    def row(hand: Hand, legal: tuple[Move, ...]) -> list[int]:
        key = (total_row(hand), pair_row(hand), legal)
        if key not in rows:
            rows[key] = [MOVES.index(chart.move(hand, up, legal, rules)) for up in range(1, 11)]
        return rows[key]

    moves = [[row(*choice) for choice in choices(rules, situation)] for situation in Situation]
    return never_insuring(np.array(moves))
