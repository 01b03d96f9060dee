"""How the results of split rounds are spread. Only their mean is known exactly, so this deals."""

import numpy as np

from blackjack.lab.exact.card_chances import CardChances, net_results
from blackjack.lab.exact.dealer import BUSTS, NATURAL, ending_of
from blackjack.lab.exact.grid import BUST, Floats, Ints, grid
from blackjack.lab.exact.plan import DOUBLE, HIT, STAY, Plan
from blackjack.lab.exact.splits import after_a_split

ROUNDS = 40_000
"""Good play splits one round in forty, so this is like dealing 1.6 million."""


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


def split_results(table: CardChances, plan: Plan, splitting: Floats, insurance: Floats) -> Floats:
    """Deals splits as often as `splitting` says, and returns the nets of those that pass the peek.

    Both arrays are [pair card, up].
    """
    chance, one_of = np.random.default_rng(0), np.eye(10, dtype=int)
    pair, up = np.divmod(chance.choice(100, ROUNDS, p=splitting.ravel() / splitting.sum()), 10)
    shoes = _Shoes(table.shoe - 2 * one_of[pair] - one_of[up], chance)
    # Under a fixed plan, it changes no chance that the dealer draws first.
    ending = _dealer(table, shoes, up)
    nets = _hands(table, plan, shoes, pair, up, ending)
    nets += insurance[pair, up] * np.where(ending == NATURAL, 2, -1)
    return nets[ending != NATURAL] if table.rules.peek else nets


def _dealer(table: CardChances, shoes: _Shoes, up: Ints) -> Ints:
    kinds, kind = grid().kinds, grid().kind
    hits = np.append(np.array([table.rules.dealer_hits(hand) for hand in kinds])[kind], False)
    endings = np.append(np.array([ending_of(hand) for hand in kinds])[kind], BUSTS)
    hand, drawing = grid().singles[up], np.arange(ROUNDS)
    while len(drawing):
        hand[drawing] = grid().after[hand[drawing], shoes.draw(drawing)]
        drawing = drawing[hits[hand[drawing]]]
    return np.asarray(endings[hand])


def _hands(
    table: CardChances, plan: Plan, shoes: _Shoes, pair: Ints, up: Ints, ending: Ints
) -> Floats:
    played = [after_a_split(table.rules, plan, card) for card in range(10)]
    moves = np.array([moves for moves, _ in played], dtype=np.int8)
    limit = np.array([limits for _, limits in played])[pair, up]
    wins, after = net_results(table.rules, from_split=True), grid().after
    held, nets = np.full(ROUNDS, 2), np.zeros(ROUNDS)
    for place in range(table.rules.max_hands):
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
