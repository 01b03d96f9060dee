"""Has the engine write out the simulator's tables, so that the kernel need only play splits.

A round is one state machine: each card leads from a state to the next, until a state that
stands for a net result. Only a split leaves it, for two smaller machines (hand and dealer).
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.lab.dealer import ENDINGS, ending_of
from blackjack.lab.game import BET
from blackjack.lab.hands import CARDS, Values, hand_of, shoe
from blackjack.lab.plan import Plan
from blackjack.round import INSURANCE_MOVES, Move, moves_for
from blackjack.rules import Rules

RESULTS = 256
"""States below this are results: the net, on a bet of `BET`, plus `EVEN`."""
EVEN = 128
SPLITS = 2 * 10 * 10 * 10
"""The states after the results stand for a split: [insured, up, hidden card, pair card]."""
FINISHED = 64
"""States of a hand below this are finished hands."""

Table = NDArray[Any]


class Machine(NamedTuple):
    shoe: Table
    round_after: Table
    """[state, card]. A result's row starts the next round."""
    split_start: Table
    """[up, pair card, second card]: a hand's state."""
    split_limit: Table
    """[up, pair card]: the most hands that the strategy splits into."""
    hand_after: Table
    needs_dealer: Table
    dealer_start: Table
    """[up, hidden card]."""
    dealer_after: Table
    """[state, card]. States below `net.shape[1]` are endings."""
    net: Table
    """[finished hand, ending]."""
    premium: int


class _States:
    """Numbers states, and merges those from which every card leads to the same place."""

    def __init__(self, reserved: int) -> None:
        self.rows: list[tuple[int, ...]] = [(0,) * len(CARDS)] * reserved
        self._numbers: dict[tuple[int, ...], int] = {}

    def drawing(self, after: Callable[[Card], int]) -> int:
        row = tuple(map(after, CARDS))
        if row not in self._numbers:
            self._numbers[row] = len(self.rows)
            self.rows.append(row)
        return self._numbers[row]

    def table(self) -> Table:
        return np.array(self.rows, dtype=np.uint32)


class _Builder:
    def __init__(self, rules: Rules, plan: Plan) -> None:
        self.rules, self.plan = rules, plan
        self.rounds = _States(RESULTS + SPLITS)
        self.hands, self.dealers = _States(FINISHED), _States(len(ENDINGS))
        self.finished: list[Hand] = []
        self._kinds: dict[Hashable, int] = {}
        self.hand = cache(self._hand)
        self.dealer = cache(self._dealer)
        self.playing = cache(self._playing)
        self.settling = cache(self._settling)

    def _finish(self, hand: Hand) -> int:
        kind = (hand.needs_dealer, hand.stake, *(self.rules.payout(hand, end) for end in ENDINGS))
        if kind not in self._kinds:
            self._kinds[kind] = len(self.finished)
            self.finished.append(hand)
        return self._kinds[kind]

    def _hand(self, values: Values, up: Card, from_split: bool) -> int:
        """The state of a hand that is not going to be split."""
        hand = hand_of(values, BET, from_split=from_split)
        if hand.is_finished:
            return self._finish(hand)
        legal = moves_for(self.rules, hand, 2 if from_split else 1)
        move = self.plan(hand, up, legal)
        if move is Move.SPLIT:
            move = self.plan(hand, up, moves_for(self.rules, hand, self.rules.max_hands))
        match move:
            case Move.HIT:
                return self.hands.drawing(
                    lambda card: self.hand(tuple(sorted((*values, card.value))), up, from_split)
                )
            case Move.DOUBLE:
                doubled = replace(hand, stake=2 * BET, doubled=True)
                return self.hands.drawing(lambda card: self._finish(doubled.take(card)))
        return self._finish(replace(hand, surrendered=move is Move.SURRENDER))

    def splits(self, hand: Hand, up: Card) -> bool:
        legal = moves_for(self.rules, hand, 2 if hand.from_split else 1)
        return not hand.is_finished and self.plan(hand, up, legal) is Move.SPLIT

    def _dealer(self, values: Values) -> int:
        dealer = hand_of(values)
        if not self.rules.dealer_hits(dealer):
            return ending_of(dealer)
        return self.dealers.drawing(lambda card: self.dealer(tuple(sorted((*values, card.value)))))

    def net(self, finished: int, ending: int) -> int:
        hand = self.finished[finished]
        return self.rules.payout(hand, ENDINGS[ending]) - hand.stake

    def _settling(self, finished: int, dealer: int, side: int) -> int:
        if dealer >= len(ENDINGS) and self.finished[finished].needs_dealer:
            row = self.dealers.rows[dealer]
            return self.rounds.drawing(
                lambda card: self.settling(finished, row[card.value - 1], side)
            )
        return EVEN + side + self.net(finished, dealer if dealer < len(ENDINGS) else 0)

    def _playing(self, hand: int, dealer: int, side: int) -> int:
        if hand < FINISHED:
            return self.settling(hand, dealer, side)
        row = self.hands.rows[hand]
        return self.rounds.drawing(lambda card: self.playing(row[card.value - 1], dealer, side))

    def dealt(self, up: Card, first: Card, hole: Card, second: Card) -> int:
        values = tuple(sorted((first.value, second.value)))
        hand, dealer = hand_of(values, BET), Hand((up, hole))
        offered = self.rules.insurance and Hand((up,)).is_soft
        insured = offered and self.plan(hand, up, INSURANCE_MOVES) is Move.INSURE
        premium = BET // 2 * insured
        if self.rules.peek and dealer.is_natural:
            return EVEN + self.rules.payout(hand, dealer) - BET + 2 * premium
        if self.splits(hand, up):
            place = (insured, up.value - 1, hole.value - 1, first.value - 1)
            return RESULTS + int(np.ravel_multi_index(place, (2, 10, 10, 10)))
        return self.playing(
            self.hand(values, up, False), self.dealer((up.value, hole.value)), -premium
        )

    def deal(self, *cards: Card) -> int:
        if len(cards) == 4:
            return self.dealt(*cards)
        return self.rounds.drawing(lambda card: self.deal(*cards, card))


def build(rules: Rules, plan: Plan) -> Machine:
    builder = _Builder(rules, plan)
    start = builder.deal()
    round_after = builder.rounds.table()
    round_after[:RESULTS] = round_after[start]
    split_start = np.zeros((10, 10, 10), dtype=np.uint32)
    split_limit = np.full((10, 10), 2, dtype=np.uint32)
    for up, pair in np.ndindex(10, 10):
        if builder.splits(hand_of((pair + 1,) * 2), CARDS[up]):
            split_start[up, pair] = [
                builder.hand((pair + 1, card.value), CARDS[up], True) for card in CARDS
            ]
            if builder.splits(hand_of((pair + 1,) * 2, from_split=True), CARDS[up]):
                split_limit[up, pair] = rules.max_hands
    dealer_start = [[builder.dealer((up.value, hole.value)) for hole in CARDS] for up in CARDS]
    finished = range(len(builder.finished))
    return Machine(
        shoe=np.repeat(np.arange(10, dtype=np.uint8), shoe(rules.decks)),
        round_after=round_after,
        split_start=split_start,
        split_limit=split_limit,
        hand_after=builder.hands.table(),
        needs_dealer=np.array([hand.needs_dealer for hand in builder.finished]),
        dealer_start=np.array(dealer_start, dtype=np.uint32),
        dealer_after=builder.dealers.table(),
        net=np.array(
            [[builder.net(hand, end) for end in range(len(ENDINGS))] for hand in finished]
        ),
        premium=BET // 2,
    )
