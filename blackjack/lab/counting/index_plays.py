"""Index plays: cells of a chart that change with the count."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from blackjack.hand import Hand
from blackjack.lab.charts import Chart, long_row, pair_row, total_row
from blackjack.round import Move
from blackjack.rules import Rules

INSURANCE = "insurance"
"""The name of the insurance play's row, and also of the cell that takes insurance."""
SURRENDER = " surrender"
"""Ends the row name of a play that says when to surrender, so that a total can have two plays."""

_BELOW_EVERY_INDEX = -(10**9)


class Play(NamedTuple):
    """Holds the count at which one cell changes, and the cell on each side of that count."""

    threshold: int
    at_or_above: str
    below: str
    """Each is a chart's cell. An empty one leaves the move to the chart."""


class Step(NamedTuple):
    index: int  # type: ignore[assignment]
    move: Move
    """The move from that count upward."""


def rows_of(hand: Hand) -> tuple[str, ...]:
    """Returns the rows whose plays may decide this hand's move."""
    return *filter(None, [pair_row(hand)]), total_row(hand), total_row(hand) + SURRENDER


@dataclass(frozen=True)
class Indices:
    """Holds index plays in the form that chooses moves. `IndexPlays` is the list that users see."""

    plays: Mapping[tuple[str, int], Play] = field(default_factory=dict)
    """The plays, by row and up card."""

    def steps(
        self, chart: Chart, rules: Rules, hand: Hand, up: int, legal: Sequence[Move]
    ) -> tuple[Move, list[Step]]:
        """Returns the move at the lowest counts, and each change of move as the count rises."""
        rows = (INSURANCE,) if Move.INSURE in legal else (*rows_of(hand), long_row(hand))
        counts = sorted({self.plays[row, up].threshold for row in rows if (row, up) in self.plays})
        steps = [
            Step(count, self.move(chart, rules, hand, up, legal, count))
            for count in (_BELOW_EVERY_INDEX, *counts)
        ]
        changes = [step for lower, step in pairwise(steps) if step.move is not lower.move]
        return steps[0].move, changes

    def move(
        self, chart: Chart, rules: Rules, hand: Hand, up: int, legal: Sequence[Move], count: int
    ) -> Move:
        def cell(row: str) -> str:
            play = self.plays.get((row, up))
            return (play.at_or_above if count >= play.threshold else play.below) if play else ""

        if Move.INSURE in legal:
            return Move.INSURE if cell(INSURANCE) == INSURANCE else Move.NO_INSURANCE
        pair, total = pair_row(hand) or "", total_row(hand)
        if len(hand.cards) > 2 and ((own := cell(long_row(hand))) or chart.own_row(hand)):
            return (Chart({total: {up: own}}) if own else chart).move(hand, up, legal, rules)
        surrender_cell = cell(total + SURRENDER)
        if surrender_cell and not surrender_cell.startswith("R"):
            legal = [move for move in legal if move is not Move.SURRENDER]
        if cell(pair):
            chart = Chart({**chart.rows, pair: {up: cell(pair)}})
        move = chart.move(hand, up, legal, rules)
        by_total = (Move.SURRENDER in legal and surrender_cell) or cell(total) or surrender_cell
        if move in (Move.SPLIT, Move.SURRENDER) or not by_total:
            return move
        return Chart({total: {up: by_total}}).move(hand, up, legal, rules)
