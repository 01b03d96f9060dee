"""Index plays: cells of a chart that change with the true count."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.hand import Hand
from blackjack.lab.charts import Chart, pair_row, total_row
from blackjack.round import Move
from blackjack.rules import Rules

INSURANCE = "insurance"
"""Its row, and the cell that takes it."""
SURRENDER = " surrender"
"""Ends the row of a play on a total that says when to surrender. A cell may have one of each."""


class Play(NamedTuple):
    threshold: int
    at_or_above: str
    below: str
    """Each is a chart's cell. An empty one leaves the move to the chart."""


@dataclass(frozen=True)
class Indices:
    plays: Mapping[tuple[str, int], Play] = field(default_factory=dict)
    """By row and up card."""

    def thresholds(self, hand: Hand, up: int, legal: Sequence[Move]) -> list[int]:
        """The true counts at which the move may change, from low to high."""
        own = (pair_row(hand) or "", total_row(hand), total_row(hand) + SURRENDER)
        rows = (INSURANCE,) if Move.INSURE in legal else own
        return sorted({self.plays[row, up].threshold for row in rows if (row, up) in self.plays})

    def move(
        self, chart: Chart, rules: Rules, hand: Hand, up: int, legal: Sequence[Move], count: int
    ) -> Move:
        def cell(row: str) -> str:
            play = self.plays.get((row, up))
            return (play.at_or_above if count >= play.threshold else play.below) if play else ""

        if Move.INSURE in legal:
            return Move.INSURE if cell(INSURANCE) == INSURANCE else Move.NO_INSURANCE
        pair, total = pair_row(hand) or "", total_row(hand)
        giving_up = cell(total + SURRENDER)
        if giving_up and not giving_up.startswith("R"):
            legal = [move for move in legal if move is not Move.SURRENDER]
        if cell(pair):
            chart = Chart({**chart.rows, pair: {up: cell(pair)}})
        move = chart.move(hand, up, legal, rules)
        by_total = (Move.SURRENDER in legal and giving_up) or cell(total) or giving_up
        if move in (Move.SPLIT, Move.SURRENDER) or not by_total:
            return move
        return Chart({total: {up: by_total}}).move(hand, up, legal, rules)
