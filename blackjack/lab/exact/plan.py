"""A strategy written out in full: one move for every hand, up card and situation."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.lab.charts import Chart
from blackjack.lab.exact.grid import Bools, Floats, Ints, grid
from blackjack.lab.hands import BET, CARDS, number_of
from blackjack.round import Move, moves_for
from blackjack.rules import Rules

MOVES = tuple(Move)
HIT, STAY, DOUBLE, SPLIT, SURRENDER = range(5)
"""These are the moves' places in `MOVES`."""


class Situation(IntEnum):
    """Says whether a hand came from a split, and if so whether its seat may split again."""

    UNSPLIT = 0
    AFTER_SPLIT = 1
    NO_MORE_SPLITS = 2


@dataclass(frozen=True)
class Plan:
    moves: Ints
    """[situation, hand, up card]: the move's place in `MOVES`."""
    insures: Bools
    """[hand]: whether it takes insurance."""
    splits: Floats | None = None
    """[pair card, up card]: what splitting is worth, where making the plan worked that out."""

    def __call__(self, hand: Hand, up: Card, legal: Sequence[Move]) -> Move:
        if Move.INSURE in legal:
            return Move.INSURE if self.insures[number_of(hand)] else Move.NO_INSURANCE
        situation = Situation.UNSPLIT
        if hand.from_split:
            situation = Situation.AFTER_SPLIT if Move.SPLIT in legal else Situation.NO_MORE_SPLITS
        return MOVES[int(self.moves[situation, number_of(hand), up.value - 1])]


def plan_without_insurance(moves: Ints) -> Plan:
    return Plan(moves, np.zeros(moves.shape[1], dtype=bool))


def in_every_spot(
    rules: Rules, hands: Iterable[Hand], answer: Callable[[Hand, Card, Sequence[Move]], object]
) -> NDArray[Any]:
    """[situation, hand, up card]: the answer to a hand, an up card and the legal moves."""

    def row(hand: Hand, hands_held: int) -> list[object]:
        # The highest card goes first: an ace there would mark the hand as one of split aces.
        held = Hand(hand.cards[::-1], BET, from_split=hands_held > 1)
        if len(held.cards) < 2:
            return [answer(held, CARDS[0], (Move.STAY,))] * len(CARDS)
        return [answer(held, up, moves_for(rules, held, hands_held, up)) for up in CARDS]

    by_hand = [[row(hand, held) for held in (1, 2, max(2, rules.max_hands))] for hand in hands]
    return np.array(by_hand).swapaxes(0, 1)


@lru_cache(maxsize=2)
def legal_moves(rules: Rules) -> Bools:
    """[situation, hand, up card, move]: whether the move is legal."""
    bits = cache(lambda legal: sum(1 << MOVES.index(move) for move in legal))
    packed = in_every_spot(rules, grid().kinds, lambda hand, up, legal: bits(legal))
    legal: Bools = (packed[..., None] >> np.arange(SURRENDER + 1) & 1).astype(bool)
    return legal[:, grid().kind]


def from_chart(chart: Chart, rules: Rules) -> Plan:
    def move(hand: Hand, up: Card, legal: Sequence[Move]) -> int:
        return MOVES.index(chart.move(hand, up.value, legal, rules))

    return plan_without_insurance(in_every_spot(rules, grid().kinds, move)[:, grid().kind])
