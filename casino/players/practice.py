"""Drills: decisions with no money at stake."""

import random
from itertools import product

from blackjack.cards import FULL_DECK, Card
from blackjack.hand import Hand
from blackjack.lab.coach import Grade, Spot
from blackjack.round import INSURANCE_MOVES, Move, moves_for
from blackjack.rules import Rules
from casino import entry
from casino.entry import Caller
from casino.play.rounds import Dealt
from db import habits
from db.tx import Tx

_FROM_MISSES = 0.7
"""The share of drills that come from the player's own mistakes, while there are any."""


def spot_for(rules: Rules, hand: Hand, up: Card, *, insurance: bool) -> Spot:
    return Spot(hand, up, INSURANCE_MOVES if insurance else moves_for(rules, hand))


def next_drill(tx: Tx, caller: Caller) -> Spot:
    casino, bankroll = entry.enter(tx, caller)
    rules, chance = bankroll.rules_in(casino), random.Random(tx.entropy(16))
    tx.announce(Dealt(rules))
    missed = habits.missed(tx, bankroll.id)
    if missed and chance.random() < _FROM_MISSES:
        (habit,) = chance.choices(missed, [habit.misses for habit in missed])
        if spot := _deal_like(rules, habit.hand, habit.up, chance):
            return spot
    while True:
        up_card, *cards = chance.sample(FULL_DECK, 3)
        hand = Hand(tuple(cards))
        if hand.is_pair or (8 <= hand.total <= (19 if hand.is_soft else 17)):  # the rest is obvious
            return spot_for(rules, hand, up_card, insurance=False)


def _deal_like(rules: Rules, row: str, up: int, chance: random.Random) -> Spot | None:
    """None if the rules no longer offer that decision."""
    deck = chance.sample(FULL_DECK, len(FULL_DECK))
    up_card = next(card for card in deck if card.value == up)
    firsts = {card.value: card for card in deck if card != up_card}
    seconds = {card.value: card for card in deck if card not in (up_card, *firsts.values())}
    insurance = row == habits.INSURANCE and rules.insurance
    spots = [
        spot_for(rules, hand, up_card, insurance=insurance)
        for hand in map(Hand, product(firsts.values(), seconds.values()))
        if not hand.is_finished
    ]
    alike = [spot for spot in spots if habits.cell_of(spot) == (row, up)]
    return chance.choice(alike) if alike else None


def answer(tx: Tx, caller: Caller, spot: Spot, move: Move, grade: Grade) -> Spot:
    """Note the answer, and deal the next drill. Practice never touches accuracy."""
    _, bankroll = entry.enter(tx, caller)
    if grade.loss:
        habits.add_miss(tx, bankroll.id, spot, move, times=0, cost=0)
    else:
        habits.halve_misses(tx, bankroll.id, spot)
    return next_drill(tx, caller)
