"""A counter's plan as one page to print: the bets, the figures, the chart and the index plays."""

import io
import math
from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import TYPE_CHECKING, Any

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from blackjack.cards import ACE
from blackjack.lab.charts import (
    HARD_ROWS,
    LONG_ROWS,
    LONG_ROWS_FIRST,
    PAIR_ROWS,
    PAIRS_FIRST,
    SOFT_ROWS,
    UPS,
    Chart,
    colour,
    face,
)
from blackjack.lab.counting.counts import Counting, signed_count
from blackjack.lab.counting.index_plays import INSURANCE, SURRENDER, Indices
from blackjack.lab.estimates import ERRORS_IN_A_MARGIN
from blackjack.lab.results import TrueCount
from blackjack.lab.wording import cell_in_words, hand_in_words

if TYPE_CHECKING:
    from blackjack.lab.planning.betting_plan import BettingPlan

_WIDTH, _HEIGHT, _MARGIN = 595, 792, 32
"""In points: as wide as A4 and as tall as Letter, so that it fits both.

A page with more to hold grows taller, and a printer scales it to fit.
"""
_RIGHT = _WIDTH - _MARGIN
_LINE, _PLAY_LINE, _CELL, _COLUMN = 11.5, 8.6, 14, 180
_RARE = 0.005
"""A count with a smaller share of the rounds is left out of the plot."""
_ROWS = (INSURANCE, *HARD_ROWS, *SOFT_ROWS, *PAIR_ROWS, *LONG_ROWS)


class _Page:
    """Measures in points from the top left corner."""

    def __init__(self) -> None:
        self.figure = Figure((_WIDTH / 72, _HEIGHT / 72), facecolor="white")
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(_HEIGHT, 0))
        self.axes.axis("off")

    def write(self, left: float, top: float, text: str, size: float = 8, **style: Any) -> None:
        self.axes.text(left, top, text, size=size, parse_math=False, **{"va": "top", **style})

    def paragraph(self, top: float, text: str, size: float = 8, **style: Any) -> float:
        """Writes across the page, and returns where the next thing can start."""
        letters = int((_RIGHT - _MARGIN) / (0.54 * size))
        lines = fill(text, letters, break_on_hyphens=False)
        self.write(_MARGIN, top, lines, size, **style)
        return top + 1.25 * size * len(lines.splitlines()) + 3

    def listing(
        self, left: float, right: float, top: float, title: str, rows: Mapping[str, str]
    ) -> float:
        self.write(left, top, title, 10, weight="bold")
        for name, value in rows.items():
            top += _LINE
            self.write(left, top + 3, name)
            self.write(right, top + 3, value, ha="right", weight="bold")
        return top + 3 + _LINE

    def saved(self, bottom: float, kind: str) -> bytes:
        height, out = max(_HEIGHT, bottom + _MARGIN / 2), io.BytesIO()
        self.figure.set_figheight(height / 72)
        self.axes.set_ylim(height, 0)
        self.figure.savefig(out, format=kind, dpi=200)
        return out.getvalue()


def plan_page(plan: "BettingPlan", kind: str) -> bytes:
    page, counting, strategy = _Page(), plan.trial.counting, plan.trial.strategy
    assert counting
    top = page.paragraph(_MARGIN - 6, f"Blackjack plan: {counting.name}", 15, weight="bold")
    top = page.paragraph(top, f"{plan.game}.")
    top = page.paragraph(top, f"{plan.counting_in_words()} {_how_to_count(counting)}") + 5
    title = f"{'Bet' if plan.unit else 'Units'} by {counting.goes_by}"
    bets_end = page.listing(_MARGIN, 150, top, title, plan.bets_in_words())
    figures_end = page.listing(175, 405, top, "What to expect, ± at 95%", plan.figures())
    _draw_edges(page, 445, top, plan.simulation.counts)
    top = max(bets_end, figures_end, top + 115) + 3
    for warning in plan.warnings:
        top = page.paragraph(top, warning, weight="bold", color="#a11")
    if strategy.chart:
        top = _draw_chart(page, top + 4, strategy.chart)
        if plan.trial.rules.insurance and (INSURANCE, ACE) not in strategy.indices.plays:
            top = page.paragraph(top, "Never take insurance.", 7)
    if strategy.indices.plays:
        top = _list_plays(page, top + 4, strategy.indices, counting)
    if plan.command:
        top = page.paragraph(top + 4, f"To train it: {plan.command}", 7)
    return page.saved(top, kind)


def _how_to_count(counting: Counting) -> str:
    cards: dict[float, list[str]] = {}
    for value in UPS:
        cards.setdefault(counting.tags[value - 1], []).append(face(value))
    tags = "; ".join(f"{tag:+g} for {', '.join(faces)}" for tag, faces in cards.items() if tag)
    divide = "" if counting.imbalance else " Divide by the decks unseen, and round down."
    return f"Count {tags}.{divide}"


def _draw_edges(page: _Page, left: float, top: float, counts: Sequence[TrueCount]) -> None:
    page.write(left - 15, top, "Edge at each count", 10, weight="bold")
    box = left, top + 15, _RIGHT - left, 85
    axes = page.axes.inset_axes(box, transform=page.axes.transData)
    common = [row for row in counts if row.share >= _RARE]
    axes.bar(
        [row.count for row in common],
        [row.ev for row in common],
        yerr=[ERRORS_IN_A_MARGIN * row.ev_stderr for row in common],
        color=[colour("D" if row.ev > 0 else "R") for row in common],
        error_kw={"lw": 0.5},
    )
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.tick_params(labelsize=6.5, length=0)
    axes.spines[:].set_visible(False)


def _draw_chart(page: _Page, top: float, chart: Chart) -> float:
    kinds, bottom = dict.fromkeys(name.rpartition(" ")[0] for name in chart.rows), top
    for place, kind in enumerate(kinds):
        top = top if place % 3 else bottom
        left = _MARGIN + place % 3 * _COLUMN
        bottom = max(bottom, _draw_rows(page, left, top, kind, chart.of_kind(kind)) + 4)
    legend = "; ".join(f"{cell}: {meaning}" for cell, meaning in chart.legend.items())
    notes = (f"{legend}.", PAIRS_FIRST * ("pair" in kinds), LONG_ROWS_FIRST * bool(chart.lengths))
    return page.paragraph(bottom, " ".join(filter(None, notes)), 7)


def _draw_rows(
    page: _Page, left: float, top: float, kind: str, rows: Mapping[str, Mapping[int, str]]
) -> float:
    page.write(left, top, kind.capitalize(), 10, weight="bold")
    top += 0 if kind.isalpha() else _LINE  # a longer name takes a line of its own
    lefts = {up: left + 31 + column * _CELL for column, up in enumerate(UPS)}
    for up, at in lefts.items():
        page.write(at + _CELL / 2, top + 2, face(up), ha="center", weight="bold")
    for name, row in rows.items():
        top += _LINE
        page.write(left + 28, top + _LINE / 2, name, 7.5, ha="right", va="center_baseline")
        for up, at in lefts.items():
            page.axes.add_artist(Rectangle((at, top), _CELL, _LINE, fc=colour(row[up]), ec="w"))
            page.write(
                at + _CELL / 2, top + _LINE / 2, row[up], 7, ha="center", va="center_baseline"
            )
    return top + _LINE


def _list_plays(page: _Page, top: float, given: Indices, counting: Counting) -> float:
    """Lists the plays down three columns in the chart's order, to be looked up by the hand."""
    page.write(_MARGIN, top, "Index plays", 10, weight="bold")
    how = (
        f"Make the first move at that {counting.goes_by} or more, and the second below it. "
        "A split or a surrender comes before a play on the total."
    )
    top, rows = page.paragraph(top + 14, how, 7), math.ceil(len(given.plays) / 3)
    cells = sorted(given.plays, key=lambda cell: _place_in_the_chart(*cell))
    hands = [hand_in_words(row, up).replace("against", "v") for row, up in cells]
    wide = 18 + 3.8 * max(map(len, hands))
    for place, (row, up) in enumerate(cells):
        play = given.plays[row, up]
        left, at = _MARGIN + place // rows * _COLUMN, top + place % rows * _PLAY_LINE
        moves = (cell_in_words(row, cell) for cell in (play.at_or_above, play.below))
        page.write(left, at, hands[place], 7)
        page.write(left + wide, at, signed_count(play.threshold), 7, ha="right", weight="bold")
        page.write(left + wide + 5, at, " / ".join(moves), 7)
    return top + rows * _PLAY_LINE


def _place_in_the_chart(row: str, up: int) -> tuple[int, int, bool]:
    """A hand's surrender stands just above its other play, since it is decided first."""
    return _ROWS.index(row.removesuffix(SURRENDER)), UPS.index(up), not row.endswith(SURRENDER)
