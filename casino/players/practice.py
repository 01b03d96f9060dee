"""Drills: decisions with no money at stake."""

import random
from collections import Counter

from blackjack.cards import FULL_DECK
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


_MOST_CARDS = 10
"""A drill's cards have to fit into a button's id."""


def is_offered(rules: Rules, spot: Spot) -> bool:
    if spot.moves == INSURANCE_MOVES:
        return rules.insurance
    return len(spot.moves) > 1 and set(spot.moves) <= set(moves_for(rules, spot.hand, up=spot.up))


def next_drill(tx: Tx, caller: Caller) -> Spot:
    """A mistake comes back with its own cards and moves, and so with the same right answer."""
    casino, bankroll = entry.enter(tx, caller)
    rules, chance = bankroll.rules_in(casino), random.Random(tx.entropy(16))
    tx.announce(Dealt(rules))
    missed: Counter[Spot] = Counter()
    for habit in habits.missed(tx, bankroll.id):
        if habit.example and len(habit.example[0].cards) <= _MOST_CARDS:
            hand, moves = habit.example
            ups = [card for card in FULL_DECK if card.value == habit.up]
            up = min(ups, key=hand.cards.count)
            if is_offered(rules, spot := Spot(hand, up, moves)):
                missed[spot] += habit.misses
    if missed and chance.random() < _FROM_MISSES:
        return chance.choices(list(missed), list(missed.values()))[0]
    while True:
        up, *cards = chance.sample(FULL_DECK, 3)
        hand = Hand(tuple(cards))
        if hand.is_pair or (8 <= hand.total <= (19 if hand.is_soft else 17)):  # the rest is obvious
            return Spot(hand, up, moves_for(rules, hand, up=up))


def answer(tx: Tx, caller: Caller, spot: Spot, move: Move, grade: Grade) -> Spot:
    """Note the answer, and deal the next drill. Practice never touches accuracy."""
    _, bankroll = entry.enter(tx, caller)
    if grade.loss:
        habits.add_miss(tx, bankroll.id, spot, move, times=0, cost=0)
    else:
        habits.halve_misses(tx, bankroll.id, spot)
    return next_drill(tx, caller)
