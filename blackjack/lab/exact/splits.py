"""The exact value of splitting, when every split hand plays by one fixed plan.

Under such a plan the order of the cards does not change their chances. So one hand and the
dealer can be played out first, and the other hands' second cards, which decide the resplits,
drawn afterwards. What is left of them is a weight: the expected number of hands like this
one, given the cards that are gone.

That gives only the mean. For how the results are spread, `split_results` deals a sample.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

import numpy as np

from blackjack.cards import ACE
from blackjack.lab.exact.card_chances import CardChances, draws_from, net_results, play_out
from blackjack.lab.exact.dealer import BUSTS, NATURAL, Draws, dealer_endings, ending_of, share
from blackjack.lab.exact.grid import BUST, Bools, Floats, Ints, grid
from blackjack.lab.exact.plan import DOUBLE, HIT, SPLIT, STAY, Plan, Situation
from blackjack.rules import Rules

_MOST_CARDS = 40  # more than one hand and the dealer can hold between them


def after_a_split(rules: Rules, plan: Plan, card: int) -> tuple[Ints, Ints]:
    """Returns a split hand's moves as [hand, up], and the most hands it splits into as [up]."""
    first, last = plan.moves[Situation.AFTER_SPLIT], plan.moves[Situation.NO_MORE_SPLITS]
    limits = np.where(first[grid().pairs[card]] == SPLIT, rules.max_hands, 2)
    if card == ACE - 1 and not rules.hit_split_aces:
        return np.full(first.shape, STAY), limits
    return np.where(first == SPLIT, last, first), limits


def split_values(game: CardChances, plan: Plan, wanted: Bools) -> Floats:
    """[pair card, up]: what each `wanted` split returns, per unit of the first bet."""
    values = np.zeros((10, 10))
    returns = 1 + net_results(game.rules, from_split=True)
    for card in map(int, np.flatnonzero(wanted.any(axis=1) & (game.shoe > 1))):
        moves, limits = after_a_split(game.rules, plan, card)
        for limit in set(limits[wanted[card]].tolist()):
            ups = wanted[card] & (limits == limit)
            values[card] += _split(game, card, ups, moves, limit, returns)
    return values


def _split(
    game: CardChances, card: int, ups: Bools, moves: Ints, limit: int, returns: Floats
) -> Floats:
    cards = game.shoe - np.eye(10, dtype=int)[card]  # the other half of the pair
    draw, single = draws_from(cards), grid().singles[card]
    values = np.zeros(10)
    for paired in (False, True):
        start = np.zeros(moves.shape)
        seconds = np.flatnonzero((np.arange(10) == card) == paired)
        start[grid().after[single, seconds]] = draw[single][:, seconds].T * ups
        _, stayed, doubled = play_out(start, moves, draw)
        # Every hand pays its stake, and those left standing get a return.
        staked, standing = start * (1 + (moves == DOUBLE)), stayed + 2 * doubled
        hands = np.flatnonzero((staked + standing).any(axis=1))
        weight = _hands_like_this(float(cards[card]), float(cards.sum()), limit, paired)
        weights = partial(_weights, weight, card, hands)
        endings = dealer_endings(game.rules, cards - grid().counts[hands], weights)
        values += np.einsum("hu,hue,he->u", standing[hands], endings, returns[hands])
        values -= np.einsum("hu,hue->u", staked[hands], endings)
    return values


def _weights(weight: Floats, card: int, hands: Ints, draws: Draws) -> Callable[[slice], Floats]:
    # A place in the flattened weights is the hand's part of it plus the dealer's.
    places, mine = np.unique(
        grid().counts[hands, card] * _MOST_CARDS + grid().size[hands], return_inverse=True
    )
    rows = weight.take(places[:, None] + draws.counts[:, card] * _MOST_CARDS + draws.size)
    return lambda block: rows[mine[block]]


@lru_cache(maxsize=32)
def _hands_like_this(pair_cards_left: float, cards_left: float, limit: int, paired: bool) -> Floats:
    """Returns this hand's weight, by the [pair cards, all cards] that it and the dealer take."""
    gone = np.arange(_MOST_CARDS)
    alike = (pair_cards_left - gone)[:, None]
    left = (cards_left - gone)[None, :]

    def chance(pair_cards: int, others: int) -> Floats:
        product = np.ones((_MOST_CARDS, _MOST_CARDS))
        for n in range(pair_cards):
            product = product * share(np.maximum(alike - n, 0), left - n)
        for n in range(others):
            product = product * share(np.maximum(left - alike - n, 0), left - pair_cards - n)
        return product

    weight = np.zeros((_MOST_CARDS, _MOST_CARDS))
    for resplits, unpaired in _second_cards(limit):
        weight += (2 + resplits - unpaired) * chance(resplits, unpaired)  # dealt at the limit
        if unpaired and not paired:
            weight += unpaired * chance(resplits, unpaired - 1)
    return weight


def _second_cards(limit: int, resplits: int = 0, unpaired: int = 0) -> Iterator[tuple[int, int]]:
    """Yields each way that second cards can fall, as the numbers that pair and that do not."""
    if 2 + resplits in (limit, unpaired):
        yield resplits, unpaired
    else:
        yield from _second_cards(limit, resplits + 1, unpaired)
        yield from _second_cards(limit, resplits, unpaired + 1)


ROUNDS = 40_000
"""This many splits are dealt. Good play splits one round in forty, so it is like 1.6 million."""


class _Shoes:
    """A shoe for each sampled round, so that all the rounds can draw at once."""

    def __init__(self, left: Floats, chance: np.random.Generator) -> None:
        self._up_to, self._chance = left.cumsum(axis=1).astype(np.int16), chance
        self._taken = np.triu(np.ones((10, 10), dtype=np.int16))

    def draw(self, rounds: Ints) -> Ints:
        up_to = self._up_to[rounds]
        picks = (self._chance.random(len(rounds)) * up_to[:, -1]).astype(np.int16)
        cards = (up_to > picks[:, None]).argmax(axis=1)
        self._up_to[rounds] = up_to - self._taken[cards]
        return np.asarray(cards)


def split_results(game: CardChances, plan: Plan, splitting: Floats, insurance: Floats) -> Floats:
    """Deals splits as often as `splitting` says, and returns the nets of those that pass the peek.

    Both arrays are [pair card, up].
    """
    chance, one_of = np.random.default_rng(0), np.eye(10, dtype=int)
    pair, up = np.divmod(chance.choice(100, ROUNDS, p=splitting.ravel() / splitting.sum()), 10)
    shoes = _Shoes(game.shoe - 2 * one_of[pair] - one_of[up], chance)
    # Under a fixed plan, it changes no chance that the dealer draws first.
    ending = _dealer(game, shoes, up)
    nets = _hands(game, plan, shoes, pair, up, ending)
    nets += insurance[pair, up] * np.where(ending == NATURAL, 2, -1)
    return nets[ending != NATURAL] if game.rules.peek else nets


def _dealer(game: CardChances, shoes: _Shoes, up: Ints) -> Ints:
    kinds, kind = grid().kinds, grid().kind
    hits = np.append(np.array([game.rules.dealer_hits(hand) for hand in kinds])[kind], False)
    endings = np.append(np.array([ending_of(hand) for hand in kinds])[kind], BUSTS)
    hand, drawing = grid().singles[up], np.arange(ROUNDS)
    while len(drawing):
        hand[drawing] = grid().after[hand[drawing], shoes.draw(drawing)]
        drawing = drawing[hits[hand[drawing]]]
    return np.asarray(endings[hand])


def _hands(
    game: CardChances, plan: Plan, shoes: _Shoes, pair: Ints, up: Ints, ending: Ints
) -> Floats:
    played = [after_a_split(game.rules, plan, card) for card in range(10)]
    moves = np.array([moves for moves, _ in played], dtype=np.int8)
    limit = np.array([limits for _, limits in played])[pair, up]
    wins, after = net_results(game.rules, from_split=True), grid().after
    held, nets = np.full(ROUNDS, 2), np.zeros(ROUNDS)
    for place in range(game.rules.max_hands):
        hand, stake = np.zeros(ROUNDS, dtype=int), (held > place).astype(int)
        waiting = playing = np.flatnonzero(stake)
        while len(waiting):
            card = shoes.draw(waiting)
            hand[waiting] = after[grid().singles[pair[waiting]], card]
            waiting = waiting[(card == pair[waiting]) & (held[waiting] < limit[waiting])]
            held[waiting] += 1
        while len(playing):
            move = moves[pair[playing], hand[playing], up[playing]]
            stake[playing[move == DOUBLE]] = 2
            drawing, move = playing[move != STAY], move[move != STAY]
            hand[drawing] = after[hand[drawing], shoes.draw(drawing)]
            playing = drawing[(move == HIT) & (hand[drawing] != BUST)]
        nets += stake * np.where(hand == BUST, -1, wins[hand, ending])
    return nets
