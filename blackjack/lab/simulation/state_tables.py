"""Builds the simulator's tables from the engine's rules, so the kernel knows only splits.

A round is one state machine: each card leads from a state to the next, until a state that
stands for a net result. Only a split leaves it, for two smaller machines (hand and dealer).
An index play is a fork: a state that leads on by the count, without a card.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from blackjack.cards import ACE, Card
from blackjack.hand import TWENTY_ONE, Hand
from blackjack.lab.exact.dealer import ENDINGS, NATURAL, ending_of
from blackjack.lab.hands import BET, CARDS, Values, hand_of, shoe
from blackjack.lab.simulation.kernel import (
    EVEN,
    FINISHED,
    FORKS,
    NO_HOLE,
    RESPLIT,
    RESULTS,
    SECOND_CARD,
    SPLITS,
    WAITS,
    WHOLE_HAND,
    Array,
    StateTables,
)
from blackjack.lab.strategies import Strategy
from blackjack.round import INSURANCE_MOVES, Move, moves_for
from blackjack.rules import Rules

_PREMIUM = BET // 2  # what insurance costs
_BUST = (10, 10, 10)


class _States:
    """Numbers states, and merges those from which every card leads to the same place."""

    def __init__(self, reserved: int) -> None:
        self.rows: list[tuple[int, ...]] = [(0,) * len(CARDS)] * reserved
        self._numbers: dict[tuple[int, ...], int] = {}

    def drawing(self, after: Callable[[int], int]) -> int:
        """Returns the state that draws a card. `after` gives the next state for a card's value."""
        row = tuple(map(after, range(1, 11)))
        if row not in self._numbers:
            self._numbers[row] = len(self.rows)
            self.rows.append(row)
        return self._numbers[row]

    def table(self) -> Array:
        return np.array(self.rows, dtype=np.uint32)


def _with(values: Values, value: int) -> Values:
    """Adds a card. All bust hands are alike, so one stands for them all, which saves much work."""
    return _BUST if sum(values) + value > TWENTY_ONE else tuple(sorted((*values, value)))


class _Builder:
    """Asks the engine and the strategy about every hand. Most methods return a state's number."""

    def __init__(self, rules: Rules, strategy: Strategy) -> None:
        self.rules, self.strategy = rules, strategy
        self.rounds = _States(RESULTS + WAITS)
        self.hands, self.dealers = _States(FINISHED), _States(len(ENDINGS))
        self.finished: list[Hand] = []
        self.needs: list[int] = []
        self.forks: list[tuple[int, int, int, int]] = []
        self._kinds: dict[Hashable, int] = {}
        self._samples: dict[Hashable, Values] = {}
        self.after_hit = self._alike if strategy.chart else _with
        self.fork = cache(self._fork)
        self.hand = cache(self._hand)
        self.hand_of = cache(hand_of)
        self.moved = cache(self._moved)
        self.ended = cache(self._ended)
        self.dealer = cache(self._dealer)
        self.playing = cache(self._playing)
        self.settling = cache(self._settling)
        self.dealt = cache(self._dealt)

    def _alike(self, values: Values, value: int) -> Values:
        """Adds a card, and returns one hand for all that the rules and a chart treat the same."""
        held = _with(values, value)
        traits = (len(held), sum(held), ACE in held) if len(held) > 2 else held
        return self._samples.setdefault(traits, held)

    def _finish(self, hand: Hand) -> int:
        """Numbers a finished hand. Hands that pay alike against every dealer share a number."""
        rules = self.rules
        needs = (
            WHOLE_HAND if rules.needs_dealer(hand) else SECOND_CARD * rules.needs_second_card(hand)
        )
        kind = (needs, hand.stake, *(rules.payout(hand, end) for end in ENDINGS))
        if kind not in self._kinds:
            self._kinds[kind] = len(self.finished)
            self.finished.append(hand)
            self.needs.append(needs)
        return self._kinds[kind]

    def _fork(self, index: int, at_or_above: int, below: int, hidden: int) -> int:
        if at_or_above == below:
            return below
        self.forks.append((index, at_or_above, below, hidden))
        return FORKS + len(self.forks) - 1

    def decide(
        self,
        hand: Hand,
        up: Card,
        legal: Sequence[Move],
        then: Callable[[Move], int],
        hidden: int = NO_HOLE,
    ) -> int:
        if len(legal) == 1:
            return then(legal[0])
        lowest, changes = self.strategy.steps(self.rules, hand, up, legal)
        state = then(lowest)
        for index, move in changes:
            state = self.fork(index, then(move), state, hidden)
        return state

    def _hand(self, values: Values, up: Card, hands: int) -> int:
        """Returns the state of a hand, in a seat that holds this many hands."""
        hand = self.hand_of(values, BET, from_split=hands > 1)
        legal = moves_for(self.rules, hand, hands, up)
        return self.decide(hand, up, legal, partial(self.moved, values, up, min(hands, 2)))

    def _moved(self, values: Values, up: Card, hands: int, move: Move) -> int:
        if move is Move.SPLIT:
            return RESPLIT
        if move is Move.HIT:
            return self.hands.drawing(
                lambda value: self.hand(self.after_hit(values, value), up, hands)
            )
        return self.ended(values, hands > 1, move)

    def _ended(self, values: Values, from_split: bool, move: Move) -> int:
        """Returns the state after a hand's last move, which is the same against every up card."""
        hand = self.hand_of(values, BET, from_split=from_split)
        if move is Move.DOUBLE:
            doubled = replace(hand, stake=2 * BET, doubled=True)
            return self.hands.drawing(lambda card: self._finish(doubled.take(CARDS[card - 1])))
        return self._finish(replace(hand, surrendered=True) if move is Move.SURRENDER else hand)

    def _dealer(self, values: Values) -> int:
        dealer = hand_of(values)
        if not self.rules.dealer_hits(dealer):
            return ending_of(dealer)
        return self.dealers.drawing(lambda value: self.dealer(self._alike(values, value)))

    def net(self, finished: int, ending: int) -> int:
        hand = self.finished[finished]
        return self.rules.payout(hand, ENDINGS[ending]) - hand.stake

    def result(self, finished: int, dealer: int, insured: bool) -> int:
        side = _PREMIUM * (2 if dealer == NATURAL else -1) if insured else 0
        return EVEN + side + self.net(finished, dealer if dealer < len(ENDINGS) else 0)

    def _settling(self, finished: int, dealer: int, insured: bool) -> int:
        """Returns the round's state once the player is done, and the dealer draws."""
        needs, row = self.needs[finished], self.dealers.rows[dealer]
        if dealer >= len(ENDINGS) and needs == WHOLE_HAND:
            return self.rounds.drawing(lambda card: self.settling(finished, row[card - 1], insured))
        if NATURAL in row and (insured or needs == SECOND_CARD):  # there is no hole card
            return self.rounds.drawing(lambda card: self.result(finished, row[card - 1], insured))
        return self.result(finished, dealer, insured)

    def _playing(self, hand: int, dealer: int, insured: bool, hidden: int) -> int:
        """Returns the round's state while the player's hand is in the state `hand`."""
        if hand < FINISHED:
            return self.settling(hand, dealer, insured)
        if hand >= FORKS:
            index, *ways, _ = self.forks[hand - FORKS]
            above, below = (self.playing(way, dealer, insured, hidden) for way in ways)
            return self.fork(index, above, below, hidden)
        row = self.hands.rows[hand]
        return self.rounds.drawing(
            lambda card: self.playing(row[card - 1], dealer, insured, hidden)
        )

    def _dealt(self, values: Values, up: Card, hole: Values) -> int:
        """Returns the round's state after the deal, before insurance and the peek."""
        hand, dealer = hand_of(values, BET), self.dealer((up.value, *hole))
        hidden = hole[0] - 1 if hole else NO_HOLE

        def first_move(insured: bool, move: Move) -> int:
            if move is not Move.SPLIT:
                return self.playing(self.moved(values, up, 1, move), dealer, insured, hidden)
            place = (insured, up.value - 1, hidden, values[0] - 1)
            return SPLITS + int(np.ravel_multi_index(place, (2, 10, 11, 10)))

        def peek(answer: Move) -> int:
            insured = answer is Move.INSURE
            if self.rules.peek and dealer == NATURAL:
                return self.result(self._finish(hand), dealer, insured)
            legal = moves_for(self.rules, hand, 1, up)
            return self.decide(hand, up, legal, partial(first_move, insured), hidden)

        offered = self.rules.insurance and up.value == ACE
        return self.decide(
            hand, up, INSURANCE_MOVES if offered else (Move.NO_INSURANCE,), peek, hidden
        )

    def deal(self, *values: int) -> int:
        if len(values) < 3 + self.rules.hole_card:
            return self.rounds.drawing(partial(self.deal, *values))
        up, first, *hole, second = values
        return self.dealt(_with((first,), second), CARDS[up - 1], tuple(hole))

    def split_starts(self) -> Array:
        starts = np.zeros((2, 10, 10, 10), dtype=np.uint32)
        for up, pair in np.ndindex(10, 10):
            if self._may_split(self.hand((pair + 1,) * 2, CARDS[up], 1)):
                for at_limit, hands in enumerate((2, self.rules.max_hands)):
                    starts[at_limit, up, pair] = [
                        self.hand((pair + 1, card.value), CARDS[up], hands) for card in CARDS
                    ]
        return starts

    def _may_split(self, hand: int) -> bool:
        if hand >= FORKS:
            return any(map(self._may_split, self.forks[hand - FORKS][1:3]))
        return hand == RESPLIT


def build(rules: Rules, strategy: Strategy) -> StateTables:
    builder = _Builder(rules, strategy)
    start, split_start = builder.deal(), builder.split_starts()
    dealer_start = [
        [*(builder.dealer((up.value, hole.value)) for hole in CARDS), builder.dealer((up.value,))]
        for up in CARDS
    ]
    round_after = builder.rounds.table()
    round_after[:RESULTS] = round_after[start]
    round_after[RESULTS + 1 : RESULTS + WAITS] = np.arange(RESULTS, RESULTS + WAITS - 1)[:, None]
    finished = range(len(builder.finished))
    return StateTables(
        shoe=np.repeat(np.arange(10, dtype=np.uint8), shoe(rules.decks)),
        round_after=round_after.ravel(),
        forks=np.array(builder.forks, dtype=np.int64).reshape(-1, 4),
        split_start=split_start,
        hand_after=builder.hands.table(),
        needs=np.array(builder.needs, dtype=np.uint8),
        dealer_start=np.array(dealer_start, dtype=np.uint32),
        dealer_after=builder.dealers.table(),
        net=np.array(
            [[builder.net(hand, end) for end in range(len(ENDINGS))] for hand in finished]
        ),
        premium=_PREMIUM,
        max_hands=rules.max_hands,
        hole_cards=int(rules.hole_card),
    )
