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
        rows = (INSURANCE,) if Move.INSURE in legal else (pair_row(hand) or "", total_row(hand))
        return sorted({self.plays[row, up].threshold for row in rows if (row, up) in self.plays})

    def move(
        self, chart: Chart, rules: Rules, hand: Hand, up: int, legal: Sequence[Move], count: int
    ) -> Move:
        def replaced(row: str) -> dict[str, dict[int, str]]:
            play = self.plays.get((row, up))
            cell = play and (play.at_or_above if count >= play.threshold else play.below)
            return {row: {up: cell}} if cell else {}

        if Move.INSURE in legal:
            insures = replaced(INSURANCE) == {INSURANCE: {up: INSURANCE}}
            return Move.INSURE if insures else Move.NO_INSURANCE
        move = Chart({**chart.rows, **replaced(pair_row(hand) or "")}).move(hand, up, legal, rules)
        if move in (Move.SPLIT, Move.SURRENDER) or not (by_total := replaced(total_row(hand))):
            return move
        return Chart(by_total).move(hand, up, legal, rules)
