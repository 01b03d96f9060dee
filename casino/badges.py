"""What earns a badge. Each marks skill or a rare hand, and none depends on the size of a bet."""

from collections.abc import Iterator
from dataclasses import dataclass

from blackjack.cards import ACE
from blackjack.hand import TWENTY_ONE, Hand
from blackjack.round import Move
from db import badges
from db.badges import Badge
from db.decisions import Decision
from db.tx import Tx

RIGHT_IN_A_ROW = {Badge.TEN_RIGHT: 10, Badge.FIFTY_RIGHT: 50}
FOR_SKILL = {Badge.COOL_HEAD, Badge.SOFT_TOUCH, *RIGHT_IN_A_ROW}
"""Grading awards these, by when their hand's result has been shown."""


def for_cards(hand: Hand) -> Iterator[Badge]:
    if hand.is_natural:
        yield Badge.NATURAL
        if hand.cards[0].suit == hand.cards[1].suit:
            yield Badge.SUITED_NATURAL
    if len(hand.cards) < 3 or hand.is_bust:
        return
    values = [card.value for card in hand.cards]
    if len(values) == 5 and hand.total == TWENTY_ONE:
        yield Badge.FIVE_CARD_21
    if len(values) >= 6:
        yield Badge.SIX_CARDS
    if values.count(ACE) >= 3:
        yield Badge.THREE_ACES
    if values == [7, 7, 7]:
        yield Badge.THREE_SEVENS


def for_right_decision(decision: Decision, in_a_row: int) -> Iterator[Badge]:
    hand = decision.spot.hand
    if decision.move is Move.STAY and hand.total <= 13:
        yield Badge.COOL_HEAD
    if decision.move is Move.HIT and hand.is_soft and hand.total == 18:
        yield Badge.SOFT_TOUCH
    yield from (badge for badge, needed in RIGHT_IN_A_ROW.items() if in_a_row == needed)


@dataclass(frozen=True, slots=True)
class Collection:
    earned: tuple[Badge, ...]
    right_in_a_row: int

    @property
    def nearest(self) -> Badge | None:
        """The badge that is at least half earned, or else the quickest of those left."""
        left = [badge for badge in Badge if badge not in self.earned]
        half_earned = [
            badge
            for badge, needed in RIGHT_IN_A_ROW.items()
            if badge in left and 2 * self.right_in_a_row >= needed
        ]
        return next(iter(half_earned + left), None)


def collection(tx: Tx, bankroll_id: int, right_in_a_row: int) -> Collection:
    return Collection(badges.earned_by(tx, bankroll_id), right_in_a_row)
