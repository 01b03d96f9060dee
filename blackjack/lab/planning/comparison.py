"""Ranks simulations, and names a winner only where its lead is beyond the error."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from blackjack.errors import BlackjackError
from blackjack.lab.estimates import Estimate
from blackjack.lab.results import Simulation


class Comparison(NamedTuple):
    ranked: tuple[Simulation, ...]
    """The best comes first."""
    contenders: tuple[Simulation, ...]
    """The first, and those whose gap to it is within the error."""
    unsettled: tuple[Simulation, ...]
    """Those whose gap to a neighbour in the ranking is within the error."""
    by: str
    """Either `score`, where a counter has an edge, or `return`."""

    @property
    def best(self) -> Simulation | None:
        return self.ranked[0] if len(self.contenders) == 1 else None

    def name(self, result: Simulation) -> str:
        """Names a result by whatever tells it from the others: its strategy, its count or both."""
        counts, strategies = zip(*((one.count, one.strategy) for one in self.ranked), strict=True)
        if len(set(counts)) == 1:
            return result.strategy
        return (
            f"{result.count}" if len(set(strategies)) == 1 else f"{result.strategy}, {result.count}"
        )

    def __str__(self) -> str:
        if self.best:
            return f"{self.name(self.best)} has the best {self.by}, by more than the error."
        names = " and ".join(map(self.name, self.contenders))
        return f"No winner: the {self.by}s of {names} are too close to tell apart."


def compare(results: Iterable[Simulation]) -> Comparison:
    """Takes the errors as independent, which is cautious for runs on the same shuffles."""
    if len(results := list(results)) < 2:
        raise BlackjackError("Give two simulations or more to compare.")
    by_score = any(result.counts and result.has_edge for result in results)

    def merit(result: Simulation) -> Estimate:
        # The score is the square of this, which would rank a large loss high.
        return result.estimate(lambda ev, sd: ev / sd if by_score and sd else ev)

    def are_close(higher: Simulation, lower: Simulation) -> bool:
        gap = merit(higher).value - merit(lower).value
        return gap <= math.hypot(merit(higher).margin, merit(lower).margin)

    ranked = tuple(sorted(results, key=lambda result: -merit(result).value))
    return Comparison(
        ranked,
        tuple(result for result in ranked if are_close(ranked[0], result)),
        tuple(result for pair in pairwise(ranked) if are_close(*pair) for result in pair),
        "score" if by_score else "return",
    )
