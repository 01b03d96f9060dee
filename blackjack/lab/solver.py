"""Exact odds: what each move is worth, and what a whole strategy returns."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from blackjack.lab.dealer import NATURAL
from blackjack.lab.game import Game, blank, deal, game, play_out
from blackjack.lab.grid import Floats, grid
from blackjack.lab.hands import shoe
from blackjack.lab.plan import (
    DOUBLE,
    HIT,
    MOVES,
    SPLIT,
    STAY,
    SURRENDER,
    Plan,
    Situation,
    choices,
    never_insuring,
)
from blackjack.lab.splits import split_values
from blackjack.rules import Rules

# Only the spread of a split is estimated: its hands mostly win or lose together.
_SPLIT_SQUARED = 4.0


@dataclass(frozen=True)
class Solution:
    values: Floats
    """[move, hand, up], with perfect play afterwards, given that the peek let the round go on."""
    plan: Plan


@dataclass(frozen=True)
class Exact:
    ev: float
    variance: float
    rates: tuple[float, float, float] | None
    """Win, push and lose. None where the strategy splits."""


@lru_cache(maxsize=2)
def solve(rules: Rules) -> Solution:
    table = game(rules)
    values = _hand_values(table)
    if rules.max_hands > 1:
        # Split hands play as unsplit ones do, so the choice to split can be made last.
        values[SPLIT, grid().pairs] = np.inf
        always = _best_plan(rules, values)
        values[SPLIT, grid().pairs] = split_values(rules, always, np.ones((10, 10), dtype=bool))
    plan = replace(_best_plan(rules, values), splits=values[SPLIT, grid().pairs])
    return Solution(values / table.clear, plan)


def _hand_values(table: Game) -> Floats:
    hands = grid()
    values = np.zeros((SURRENDER + 1, *table.clear.shape))
    values[STAY] = np.einsum("hue,he->hu", table.ending, table.wins)
    values[SURRENDER] = -table.clear / 2
    stay, best = blank(), blank()
    stay[:-1] = values[STAY]
    for level in reversed(hands.levels):
        draw, after, bust = table.draw[level], hands.after[level], table.bust[level]
        hit = np.einsum("huc,hcu->hu", draw, best[after]) - bust
        values[HIT, level] = hit
        values[DOUBLE, level] = 2 * (np.einsum("huc,hcu->hu", draw, stay[after]) - bust)
        finished = np.array([hands.hands[number].is_finished for number in level])
        best[level] = np.where(finished[:, None], stay[level], np.maximum(stay[level], hit))
    return values


def _best_plan(rules: Rules, values: Floats) -> Plan:
    def best(situation: Situation) -> Floats:
        options = choices(rules, situation)
        legal = np.array([[move in moves for _, moves in options] for move in MOVES[: len(values)]])
        return np.asarray(np.where(legal[:, :, None], values, -np.inf).argmax(axis=0))

    # From a fresh shoe, under a third of the unseen cards are tens: insurance never pays.
    return never_insuring(np.array([best(situation) for situation in Situation]))


def opening(table: Game) -> Floats:
    """[hand, up]: the chance of being dealt it."""
    cards = np.array(shoe(table.rules.decks))
    dealt = blank()
    dealt[0] = cards / cards.sum()
    for hands in (np.array([0]), grid().singles):
        deal(dealt[hands], table.draw, hands, dealt)
    return np.asarray(dealt[:-1] * (grid().size == 2)[:, None])


def evaluate(rules: Rules, plan: Plan) -> Exact:
    table, pairs = game(rules), grid().pairs
    start, moves = opening(table), plan.moves[Situation.UNSPLIT]
    insured = np.zeros(start.shape)
    insured[:, 0] = plan.insures * rules.insurance
    chances, nets = np.concatenate(
        [_results(table, plan, start * (insured == bought), bought / 2) for bought in (0, 1)],
        axis=1,
    )
    ev, square = float(chances @ nets), float(chances @ nets**2)
    splitting = (start * (moves == SPLIT))[pairs]
    if not splitting.any():
        win, push, lose = (float(chances[np.sign(nets) == sign].sum()) for sign in (1, 0, -1))
        return Exact(ev, square - ev**2, (win, push, lose))
    clear = table.clear[pairs]
    splits = plan.splits if plan.splits is not None else split_values(rules, plan, splitting > 0)
    worth = splits - clear * insured[pairs] / 2
    ev += float((splitting * worth).sum())
    return Exact(ev, square + float((splitting * clear).sum()) * _SPLIT_SQUARED - ev**2, None)


def _results(table: Game, plan: Plan, start: Floats, insurance: float) -> Floats:
    """The chance and the net result of each way that a round can end without a split."""
    moves = plan.moves[Situation.UNSPLIT]
    reach, stayed, doubled = play_out(start, moves, table.draw)
    peeked = (start * (1 - table.clear)).sum(axis=1)
    ways: list[tuple[ArrayLike, ArrayLike]] = [
        (peeked, table.wins[:, NATURAL] + 2 * insurance),
        (np.einsum("hu,hue->he", stayed, table.ending), table.wins - insurance),
        (np.einsum("hu,hue->he", doubled, table.ending), 2 * table.wins - insurance),
        ((reach * (moves == HIT) * table.bust).sum(), -1 - insurance),
        ((start * (moves == DOUBLE) * table.bust).sum(), -2 - insurance),
        ((start * (moves == SURRENDER) * table.clear).sum(), -0.5 - insurance),
    ]
    return np.concatenate([[np.ravel(chance), np.ravel(net)] for chance, net in ways], axis=1)
