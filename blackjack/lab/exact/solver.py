"""Exact odds: what each move is worth, and what a whole strategy returns."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from blackjack.cards import ACE, TEN
from blackjack.lab.exact.card_chances import CardChances, blank, opening, play_out
from blackjack.lab.exact.dealer import ENDINGS, NATURAL, share
from blackjack.lab.exact.grid import Floats, grid
from blackjack.lab.exact.plan import (
    DOUBLE,
    HIT,
    SPLIT,
    STAY,
    SURRENDER,
    Plan,
    Situation,
    legal_moves,
    plan_without_insurance,
)
from blackjack.lab.exact.splits import split_results, split_values
from blackjack.rules import Rules

_INSURANCE_PAYS = np.where(np.arange(len(ENDINGS)) == NATURAL, 2, -1)


@dataclass(frozen=True)
class Solution:
    values: Floats
    """[move, hand, up]: its return under perfect play, given that the peek found no natural."""
    plan: Plan


@dataclass(frozen=True)
class Exact:
    """Holds what one plan returns per unit bet."""

    ev: float
    variance: float
    rates: tuple[float, float, float]
    """The chances of a win, a push and a loss."""
    splits: float
    """The share of rounds that split. Their part of `variance` and `rates` is simulated."""
    results: Mapping[float, float]
    """The chance of each net result."""
    stderrs: Mapping[str, float]
    """The standard errors of `variance` and of the three rates, by name, where rounds split."""


@lru_cache(maxsize=2)
def solve(game: CardChances) -> Solution:
    rules, values = game.rules, _hand_values(game)
    if rules.max_hands > 1:
        # Split hands play as unsplit ones do, so the choice to split can be made last.
        values[SPLIT, grid().pairs] = np.inf
        always = _best_plan(rules, values)
        values[SPLIT, grid().pairs] = split_values(game, always, np.ones((10, 10), dtype=bool))
    plan = replace(_best_plan(rules, values), splits=values[SPLIT, grid().pairs])
    return Solution(share(values, game.clear), plan)


def _hand_values(game: CardChances) -> Floats:
    hands = grid()
    values = np.zeros((SURRENDER + 1, *game.clear.shape))
    values[STAY] = np.einsum("hue,he->hu", game.ending, game.wins)
    values[SURRENDER] = -game.clear / 2
    finished = np.array([hand.is_finished for hand in hands.kinds])[hands.kind, None]
    if game.rules.charlie:
        finished |= hands.size[:, None] >= game.rules.charlie
    stay, best = blank(), blank()
    stay[:-1] = values[STAY]
    for level in reversed(hands.levels):
        draw, after, bust = game.draw[level], hands.after[level], game.bust[level]
        hit = np.einsum("huc,hcu->hu", draw, best[after]) - bust
        values[HIT, level] = hit
        values[DOUBLE, level] = 2 * (np.einsum("huc,hcu->hu", draw, stay[after]) - bust)
        best[level] = np.where(finished[level], stay[level], np.maximum(stay[level], hit))
    return values


def _best_plan(rules: Rules, values: Floats) -> Plan:
    by_move = np.moveaxis(values, 0, -1)
    return plan_without_insurance(np.where(legal_moves(rules), by_move, -np.inf).argmax(axis=-1))


def insurance_values(game: CardChances) -> Floats:
    """[hand]: what insuring it under an ace is worth, per unit bet."""
    return (3 * game.draw[:, ACE - 1, TEN - 1] - 1) / 2


def evaluate(game: CardChances, plan: Plan) -> Exact:
    start, pairs = opening(game), grid().pairs
    insurance = np.zeros(start.shape)
    insurance[:, ACE - 1] = plan.insures * game.rules.insurance / 2
    chances, nets = np.concatenate(
        [_results(game, plan, start * (insurance == paid), paid) for paid in (0, 0.5)], axis=1
    )
    ev, clear = float(chances @ nets), game.clear[pairs]
    splitting = (start * (plan.moves[Situation.UNSPLIT] == SPLIT))[pairs]
    stderrs: dict[str, float] = {}
    if splits := float((splitting * clear).sum()):
        worth = split_values(game, plan, splitting > 0) if plan.splits is None else plan.splits
        side = insurance[pairs] * (game.ending[pairs] @ _INSURANCE_PAYS)
        ev += float((splitting * (worth + side)).sum())
        sample = split_results(game, plan, splitting, insurance[pairs])
        parts = {"variance": sample**2, "win": sample > 0, "push": sample == 0, "lose": sample < 0}
        stderrs = {name: splits * float(of.std()) / len(of) ** 0.5 for name, of in parts.items()}
        dealt, times = np.unique(sample, return_counts=True)
        chances, nets = np.append(chances, splits * times / times.sum()), np.append(nets, dealt)
    win, push, lose = (float(chances[np.sign(nets) == sign].sum()) for sign in (1, 0, -1))
    distinct, places = np.unique(nets.round(9), return_inverse=True)
    summed = np.bincount(places, chances).tolist()
    results = {
        net: chance for net, chance in zip(distinct.tolist(), summed, strict=True) if chance > 0
    }
    return Exact(ev, float(chances @ (nets - ev) ** 2), (win, push, lose), splits, results, stderrs)


def _results(game: CardChances, plan: Plan, start: Floats, insurance: float) -> Floats:
    """Returns the chance and the net result of each way that a round can end without a split."""
    moves, side = plan.moves[Situation.UNSPLIT], insurance * _INSURANCE_PAYS
    reach, stayed, doubled = play_out(start, moves, game.draw)
    peeked = (start * (1 - game.clear)).sum(axis=1)
    ways: list[tuple[ArrayLike, ArrayLike]] = [
        (peeked, game.wins[:, NATURAL] + side[NATURAL]),
        (np.einsum("hu,hue->he", stayed, game.ending), game.wins + side),
        (np.einsum("hu,hue->he", doubled, game.ending), 2 * game.wins + side),
        ((start * (moves == SURRENDER) * game.clear).sum(), -0.5 - insurance),
    ]
    for drawing, stake in ((reach * (moves == HIT), 1), (start * (moves == DOUBLE), 2)):
        under_natural = (drawing * game.bust_under_natural).sum()
        ways.append((under_natural, side[NATURAL] - stake))
        ways.append(((drawing * game.bust).sum() - under_natural, -insurance - stake))
    return np.concatenate([[np.ravel(chance), np.ravel(net)] for chance, net in ways], axis=1)
