"""The exact value of splitting, when every split hand plays by one fixed plan.

Under such a plan the order of the cards does not change their chances. So one hand and the
dealer can be played out first, and the other hands' second cards, which decide the resplits,
drawn afterwards. What is left of them is a weight: the expected number of hands like this
one, given the cards that are gone.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from blackjack.lab.dealer import Draws, dealer_draws
from blackjack.lab.game import net_results, next_card, peek_ends_round, play_out, shoes_left
from blackjack.lab.grid import Flags, Floats, Ints, grid
from blackjack.lab.hands import hand_of, shoe
from blackjack.lab.plan import DOUBLE, SPLIT, STAY, Plan, Situation
from blackjack.rules import Rules

_MOST_CARDS = 40  # more than one hand and the dealer can hold between them


def split_values(rules: Rules, plan: Plan, wanted: Flags) -> Floats:
    """[pair card, up], per unit of the first bet, for the `wanted` ones."""
    values = np.zeros((10, 10))
    returns = 1 + net_results(rules, from_split=True)
    shoes = shoes_left(rules.decks)
    for card in range(10):
        if wanted[card].any():
            left = shoes - np.eye(10, dtype=int)[card]  # the other half of the pair
            values[card] = _split(rules, plan, card, wanted[card], left, returns)
    return values


def _split(rules: Rules, plan: Plan, card: int, ups: Flags, shoes: Ints, returns: Floats) -> Floats:
    first, last = plan.moves[Situation.AFTER_SPLIT], plan.moves[Situation.NO_MORE_SPLITS]
    resplits = first[grid().pairs[card]] == SPLIT
    moves = np.where(first == SPLIT, last, first)
    if hand_of((card + 1, 2), from_split=True).is_finished:
        moves[:] = STAY
    draw, single = next_card(shoes), grid().singles[card]
    holes = 1 - peek_ends_round(rules)
    values, stakes = np.zeros(10), np.ones(returns.shape)
    for paired in (False, True):
        start = np.zeros(moves.shape)
        seconds = np.flatnonzero((np.arange(10) == card) == paired)
        start[grid().after[single, seconds]] = draw[single][:, seconds].T
        _, stayed, doubled = play_out(start, moves, draw)
        staked, standing = start * np.where(moves == DOUBLE, 2, 1), stayed + 2 * doubled
        for up in map(int, np.flatnonzero(ups)):
            limit = rules.max_hands if resplits[up] else 2
            alike = shoe(rules.decks)[card] - 1 - (card == up)
            weight = _hands_like_this(alike, sum(shoe(rules.decks)) - 2, limit, paired)
            # Every hand pays its stake, and those left standing get a return.
            hole = Draws(np.eye(10, dtype=int), holes[up], np.zeros(10, dtype=int))
            dealer = dealer_draws(rules.hit_soft_17, up)
            values[up] += _expect(standing[:, up], shoes[:, up], dealer, card, weight, returns)
            values[up] -= _expect(staked[:, up], shoes[:, up], hole, card, weight, stakes)
    return values


def _expect(
    chance: Floats, shoes: Ints, draws: Draws, card: int, weight: Floats, returns: Floats
) -> float:
    hands = np.flatnonzero(chance)
    # A place in the flattened weights is the hand's part of it plus the dealer's.
    mine = grid().counts[hands, card] * _MOST_CARDS + grid().size[hands]
    dealers = draws.counts[:, card] * _MOST_CARDS + draws.size
    endings = draws.endings(shoes[hands], lambda block: weight.take(mine[block, None] + dealers))
    return float(chance[hands] @ (endings * returns[hands]).sum(axis=1))


@lru_cache(maxsize=32)
def _hands_like_this(pair_cards_left: int, cards_left: int, limit: int, paired: bool) -> Floats:
    """[pair cards, all cards] that this hand and the dealer then take from those left."""
    gone = np.arange(_MOST_CARDS)
    alike = (pair_cards_left - gone)[:, None].astype(float)
    left = (cards_left - gone)[None, :].astype(float)

    def chance(pair_cards: int, others: int) -> Floats:
        product = np.ones((_MOST_CARDS, _MOST_CARDS))
        for n in range(pair_cards):
            product = product * np.maximum(alike - n, 0) / (left - n)
        for n in range(others):
            product = product * (left - alike - n) / (left - pair_cards - n)
        return product

    weight = np.zeros((_MOST_CARDS, _MOST_CARDS))
    for resplits, unpaired in _second_cards(limit):
        weight += (2 + resplits - unpaired) * chance(resplits, unpaired)  # dealt at the limit
        if unpaired and not paired:
            weight += unpaired * chance(resplits, unpaired - 1)
    return weight


def _second_cards(limit: int, resplits: int = 0, unpaired: int = 0) -> Iterator[tuple[int, int]]:
    """Each run of second cards until the limit is reached or every hand has one."""
    if 2 + resplits in (limit, unpaired):
        yield resplits, unpaired
    else:
        yield from _second_cards(limit, resplits + 1, unpaired)
        yield from _second_cards(limit, resplits, unpaired + 1)
