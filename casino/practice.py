"""Drills: decisions with no money at stake."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from blackjack.cards import FULL_DECK
from blackjack.hand import Hand
from blackjack.lab.coach import Grade, Spot
from blackjack.round import INSURANCE_MOVES, Move, moves_for
from blackjack.rules import Rules
from casino import entry
from casino.entry import Caller
from casino.play.rounds import Dealt
from db import drills, habits
from db.drills import AnsweredDrill
from db.tx import Tx

_FROM_MISSES = 0.7
"""This share of the drills comes from the player's own mistakes, while any is due."""
_NEAR_A_CHARLIE = 0.25
_MOST_CARDS = 10
"""A drill's cards have to fit into a button's id."""


@dataclass(frozen=True, slots=True)
class Marked:
    answered: AnsweredDrill
    """After a second tap, this is still the first answer."""
    next_drill: Spot
    is_second_tap: bool


def is_offered(rules: Rules, spot: Spot) -> bool:
    """A drill has every move that the rules allow, or its answer would not be the chart's."""
    if spot.moves == INSURANCE_MOVES:
        return rules.insurance
    return len(spot.moves) > 1 and spot.moves == moves_for(rules, spot.hand, up=spot.up)


def next_drill(tx: Tx, caller: Caller) -> Spot:
    casino, bankroll = entry.enter(tx, caller)
    rules = bankroll.rules_in(casino)
    tx.announce(Dealt(rules))  # so that the odds are ready by the time of the answer
    return _draw(tx, bankroll.id, rules, Random(tx.entropy(16)))


def answer(tx: Tx, caller: Caller, spot: Spot, move: Move, grade: Grade) -> Marked:
    """Records the answer, once, and deals the next drill. Practice never changes accuracy."""
    casino, bankroll = entry.enter(tx, caller)
    message_id = caller.message.message_id or 0
    recent = drills.recent(tx, bankroll.id)
    answered = next(
        (drill for drill in recent if (drill.message_id, drill.spot) == (message_id, spot)), None
    )
    is_second_tap = answered is not None
    if answered is None:
        answered = AnsweredDrill(message_id, spot, move, int.from_bytes(tx.entropy(7)))
        drills.add(tx, bankroll.id, answered)
        if grade.loss:
            habits.add_miss(tx, bankroll.id, spot, move, times=0, cost=0)
        else:
            habits.halve_misses(tx, bankroll.id, spot)
    following = _draw(tx, bankroll.id, bankroll.rules_in(casino), Random(answered.next_seed))
    return Marked(answered, following, is_second_tap)


def _draw(tx: Tx, bankroll_id: int, rules: Rules, chance: Random) -> Spot:
    """Draws none of the drills just answered, since repeating an answer teaches nothing."""
    recent = {habits.cell_of(drill.spot) for drill in drills.recent(tx, bankroll_id)}
    misses = _misses(tx, bankroll_id, rules)
    due = [spot for spot in misses if habits.cell_of(spot) not in recent]
    if due and chance.random() < _FROM_MISSES:
        return chance.choices(due, [misses[spot] for spot in due])[0]
    while habits.cell_of(spot := random_spot(rules, chance)) in recent:
        continue
    return spot


def _misses(tx: Tx, bankroll_id: int, rules: Rules) -> Counter[Spot]:
    """A mistake comes back with its own cards, and the moves that today's rules give them."""
    misses: Counter[Spot] = Counter()
    for habit in habits.missed(tx, bankroll_id):
        if habit.example and len(habit.example[0].cards) <= _MOST_CARDS:
            hand, moves = habit.example
            ups = [card for card in FULL_DECK if card.value == habit.up]
            up = min(ups, key=hand.cards.count)
            spot = Spot(
                hand, up, moves if moves == INSURANCE_MOVES else moves_for(rules, hand, up=up)
            )
            # A pair is another cell once it can be split, and answers there would never clear this.
            if is_offered(rules, spot) and habits.cell_of(spot) == (habit.hand, habit.up):
                misses[spot] += habit.misses
    return misses


def random_spot(rules: Rules, chance: Random) -> Spot:
    """Draws two cards against an up card, leaving out totals too low or high to think about."""
    if rules.charlie and chance.random() < _NEAR_A_CHARLIE:
        return _one_card_short(rules, chance)
    while True:
        up, *cards = chance.sample(FULL_DECK, 3)
        hand = Hand(tuple(cards))
        if hand.is_pair or (8 <= hand.total <= (19 if hand.is_soft else 17)):
            return Spot(hand, up, moves_for(rules, hand, up=up))


def _one_card_short(rules: Rules, chance: Random) -> Spot:
    """Draws a hand that one more card would make a Charlie, with a total that tempts a Stay."""
    low_cards = [card for card in FULL_DECK if card.value <= 7]
    while True:
        up, hand = (
            chance.choice(FULL_DECK),
            Hand(tuple(chance.sample(low_cards, rules.charlie - 1))),
        )
        if up not in hand.cards and 12 <= hand.total <= (20 if hand.is_soft else 18):
            return Spot(hand, up, moves_for(rules, hand, up=up))
