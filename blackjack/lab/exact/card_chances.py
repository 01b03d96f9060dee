"""The chances of cards under one set of rules and from one shoe, before any strategy is chosen.

Arrays are [hand, up card, ...]. Under the peek, values are joint with the dealer having no
natural, which keeps them additive; dividing by `CardChances.clear` conditions on it.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from blackjack.hand import Hand
from blackjack.lab.exact.dealer import ENDINGS, NATURALS, dealer_endings, next_card, share
from blackjack.lab.exact.grid import Floats, Ints, grid, require_solvable
from blackjack.lab.exact.plan import DOUBLE, HIT, STAY
from blackjack.lab.hands import BET, Values, shoe
from blackjack.rules import Rules


@dataclass(frozen=True, eq=False)
class CardChances:
    rules: Rules
    shoe: Floats
    """[card]: how many there are before the deal. An average shoe holds fractions of cards."""
    draw: Floats
    """[hand, up, card]: the chance of drawing it next."""
    ending: Floats
    """[hand, up, ending]: how the dealer finishes, in rounds that the peek lets go on."""
    clear: Floats
    """[hand, up]: the chance that the peek lets the round go on."""
    bust: Floats
    """[hand, up]: the chance that the round goes on and the next card busts the hand."""
    bust_under_natural: Floats
    """[hand, up]: the part of `bust` in which the dealer then shows a natural."""
    wins: Floats
    """[hand, ending]: the net result of staying, per unit staked."""


def draws_from(cards: Floats) -> Floats:
    """[hand, up, card]: the chance of drawing it, once the hand and the up card are out."""
    left = cards - grid().counts
    in_all = left.sum(axis=1)[:, None, None] - 1
    return np.maximum(left[:, None, :] - np.eye(10), 0) * share(1, in_all)


@lru_cache(maxsize=4)
def net_results(rules: Rules, *, from_split: bool) -> Floats:
    """[hand, ending]: the net result per unit staked, as the engine pays it."""
    staked = (Hand(hand.cards, BET, from_split=from_split) for hand in grid().kinds)
    payouts = np.array([[rules.payout(hand, dealer) for dealer in ENDINGS] for hand in staked])
    return np.asarray(payouts[grid().kind] / BET - 1)


def card_chances(rules: Rules, seen: Values = ()) -> CardChances:
    return _card_chances(rules, seen)  # one key in the cache, however it is called


@lru_cache(maxsize=2)
def _card_chances(rules: Rules, seen: Values) -> CardChances:
    return chances_from(rules, np.array(shoe(rules.decks, seen), dtype=float))


def chances_from(rules: Rules, cards: Floats) -> CardChances:
    require_solvable(rules)
    left, draw = cards - grid().counts, draws_from(cards)
    ending = np.zeros((*left.shape, len(ENDINGS)))
    possible = (left > -1).all(axis=1)
    ending[possible] = dealer_endings(rules, left[possible])
    busts = draw * (grid().after < 0)[:, None, :]
    # The card drawn is one fewer that the dealer's second card could have been.
    dangers = (np.maximum(left, 0) @ NATURALS)[:, :, None] - NATURALS
    natural_bust = share((busts * dangers).sum(axis=2), left.sum(axis=1, keepdims=True) - 2)
    clear, bust = np.ones(left.shape), busts.sum(axis=2)
    if rules.peek:
        clear, bust = clear - (draw * NATURALS).sum(axis=2), bust - natural_bust
        natural_bust[:] = 0
    wins = net_results(rules, from_split=False)
    return CardChances(rules, cards, draw, ending, clear, bust, natural_bust, wins)


def opening(game: CardChances) -> Floats:
    """[hand, up]: the chance of being dealt it."""
    dealt = blank()
    dealt[0] = next_card(game.shoe)
    for hands in (np.array([0]), grid().singles):
        deal(dealt[hands], game.draw, hands, dealt)
    return np.asarray(dealt[:-1] * (grid().size == 2)[:, None])


def deal(chances: Floats, draw: Floats, hands: Ints, into: Floats) -> None:
    """Deals `hands`, held with these chances, one more card, and adds the results to `into`."""
    drawn = chances[:, :, None] * draw[hands]
    for card, after in enumerate(grid().after[hands].T):
        into[after] += drawn[:, :, card]  # only the spare row repeats


def blank() -> Floats:
    """Returns zeros for [hand, up], with one spare row that stands for every bust hand."""
    return np.zeros((len(grid().size) + 1, 10))


def play_out(start: Floats, moves: Ints, draw: Floats) -> tuple[Floats, Floats, Floats]:
    """Follows the moves from the chances of the two-card hands in `start`.

    Returns the chances of deciding on each hand, of staying on it, and of doubling into it.
    """
    reach, doubled = blank(), blank()
    reach[:-1] = start
    for level in grid().levels:
        hitting = reach[level] * (moves[level] == HIT)
        if (live := hitting.any(axis=1)).any():
            deal(hitting[live], draw, level[live], reach)
    two = np.flatnonzero(grid().size == 2)
    deal(start[two] * (moves[two] == DOUBLE), draw, two, doubled)
    return reach[:-1], reach[:-1] * (moves == STAY), doubled[:-1]
