"""Random play, which reaches what good play never does."""

import numpy as np

from blackjack.lab.exact.grid import grid
from blackjack.lab.exact.plan import SPLIT, Plan, Situation, legal_moves
from blackjack.lab.strategies import Strategy


def erratic(rules):
    """A plan of random legal moves, fond of splits."""
    chance, legal = np.random.default_rng(1), legal_moves(rules)
    liking = 1 + chance.random(legal.shape[1:]) + 0.6 * (np.arange(5) == SPLIT)
    moves = np.array([(legal[when] * liking).argmax(axis=-1) for when in Situation])
    return Strategy("erratic", Plan(moves, chance.random(len(grid().size)) < 0.5))
