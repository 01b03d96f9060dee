"""The chances of cards under one set of rules, before any strategy is chosen.

Arrays are [hand, up card, ...]. Under the peek, values are joint with the dealer having no
natural, which keeps them additive; dividing by `Game.clear` conditions on it.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from blackjack.hand import Hand
from blackjack.lab.dealer import ENDINGS, NATURAL, dealer_draws
from blackjack.lab.grid import Floats, Ints, grid
from blackjack.lab.hands import hand_of, shoe
from blackjack.lab.plan import DOUBLE, HIT, STAY
from blackjack.rules import Rules

BET = 10
"""The smallest bet on which every payout is whole."""


@dataclass(frozen=True)
class Game:
    rules: Rules
    draw: Floats
    """[hand, up, card]: the chance of drawing it next."""
    ending: Floats
    """[hand, up, ending]: how the dealer finishes, in rounds that the peek lets go on."""
    clear: Floats
    """[hand, up]: the chance that the peek lets the round go on."""
    bust: Floats
    """[hand, up]: the chance that the round goes on and the next card busts the hand."""
    wins: Floats
    """[hand, ending]: the net result of staying, per unit staked."""


def shoes_left(decks: int) -> Ints:
    """[hand, up, card]. A negative count marks a hand that this shoe cannot deal."""
    left: Ints = np.array(shoe(decks)) - grid().counts[:, None, :] - np.eye(10, dtype=int)
    return left


def next_card(shoes: Ints) -> Floats:
    chances: Floats = np.maximum(shoes, 0) / shoes.sum(axis=-1, keepdims=True)
    return chances


def net_results(rules: Rules, *, from_split: bool) -> Floats:
    """[hand, ending], as the engine pays them."""

    def results(hand: Hand) -> list[float]:
        staked = Hand(hand.cards, BET, from_split=from_split)
        return [rules.payout(staked, dealer) / BET - 1 for dealer in ENDINGS]

    kinds = [(hand.total, hand.is_natural) for hand in grid().hands]
    paid = {
        kind: results(hand) for kind, hand in dict(zip(kinds, grid().hands, strict=True)).items()
    }
    return np.array([paid[kind] for kind in kinds])


def peek_ends_round(rules: Rules) -> Floats:
    """[up, hidden card]: 1 where it does."""
    natural = [[hand_of((up, hole)).is_natural for hole in range(1, 11)] for up in range(1, 11)]
    return np.array(natural, dtype=float) if rules.peek else np.zeros((10, 10))


@lru_cache(maxsize=2)
def game(rules: Rules) -> Game:
    shoes = shoes_left(rules.decks)
    draw = next_card(shoes)
    ending = np.zeros((*shoes.shape[:2], len(ENDINGS)))
    for up in range(10):
        possible = (shoes[:, up] >= 0).all(axis=1)
        ending[possible, up] = dealer_draws(rules.hit_soft_17, up).endings(shoes[possible, up])
    if rules.peek:
        ending[:, :, NATURAL] = 0
    ends = peek_ends_round(rules)
    clear = 1 - (draw * ends).sum(axis=2)
    # The card drawn is one fewer that the hidden card could have been.
    dangers = (np.maximum(shoes, 0) * ends).sum(axis=2, keepdims=True) - ends
    clear_after = 1 - dangers / (shoes.sum(axis=2, keepdims=True) - 1)
    bust = (draw * clear_after * (grid().after < 0)[:, None, :]).sum(axis=2)
    return Game(rules, draw, ending, clear, bust, net_results(rules, from_split=False))


def deal(chances: Floats, draw: Floats, hands: Ints, into: Floats) -> None:
    """Give `hands`, held with these chances, one more card, and add the results to `into`."""
    drawn = chances[:, :, None] * draw[hands]
    for card, after in enumerate(grid().after[hands].T):
        into[after] += drawn[:, :, card]  # only the spare row repeats


def blank() -> Floats:
    """[hand, up], with the spare row that busts fall into."""
    return np.zeros((len(grid().hands) + 1, 10))


def play_out(start: Floats, moves: Ints, draw: Floats) -> tuple[Floats, Floats, Floats]:
    """From the chance of each two-card hand: the chance of deciding on each hand, of staying
    on it, and of ending on it by a double."""
    reach, doubled = blank(), blank()
    reach[:-1] = start
    for level in grid().levels:
        live = level[reach[level].any(axis=1)]
        deal(reach[live] * (moves[live] == HIT), draw, live, reach)
    two = np.flatnonzero(grid().size == 2)
    deal(start[two] * (moves[two] == DOUBLE), draw, two, doubled)
    return reach[:-1], reach[:-1] * (moves == STAY), doubled[:-1]
