"""Drawing the questions of a daily challenge."""

from itertools import pairwise
from random import Random

from blackjack.lab.coach import SolvedOdds, Spot
from casino.practice import random_spot
from db.challenges import ChallengeQuestion
from db.habits import cell_of

_CANDIDATES = 60
_BANDS = (0, 20, 34, 45, 54, _CANDIDATES)
"""The candidates are sorted from easy to hard and cut here. Each band gives one question."""
_LEAST_MARGIN = 0.005
"""A closer call than this share of the bet is a toss-up, and no fair question."""


def draw(odds: SolvedOdds, chance: Random) -> tuple[ChallengeQuestion, ...]:
    """Draws questions from easy to hard, with more than one right move among them."""
    while True:
        ranked = sorted(_candidates(odds, chance), key=margin, reverse=True)
        questions = tuple(chance.choice(ranked[start:end]) for start, end in pairwise(_BANDS))
        if len({question.right_move for question in questions}) > 1:
            return questions


def margin(question: ChallengeQuestion) -> float:
    """Returns the cost of the second-best move. The smaller it is, the harder the question."""
    return sorted(question.costs.values())[1]


def _candidates(odds: SolvedOdds, chance: Random) -> list[ChallengeQuestion]:
    """Draws from different cells of the chart, and only where it agrees with the exact odds."""
    by_cell: dict[tuple[str, int], ChallengeQuestion] = {}
    while len(by_cell) < _CANDIDATES:
        spot = random_spot(odds.rules, chance)
        question = _priced(odds, spot)
        if question.right_move is odds.by_the_chart(spot) and margin(question) >= _LEAST_MARGIN:
            by_cell[cell_of(spot)] = question
    return list(by_cell.values())


def _priced(odds: SolvedOdds, spot: Spot) -> ChallengeQuestion:
    values = odds.values(spot)
    best = max(values.values())
    return ChallengeQuestion(spot, {move: best - values[move] for move in spot.moves})
