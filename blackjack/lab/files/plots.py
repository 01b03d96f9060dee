"""Bankroll plots and strategy charts as PNG."""

import io
from collections.abc import Mapping, Sequence
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, MaxNLocator

from blackjack.lab.charts import LONG_ROWS, LONG_ROWS_FIRST, PAIRS_FIRST, UPS, Chart, colour, face
from blackjack.lab.simulation.bankroll_runs import Runs
from blackjack.lab.wording import Captions
from blackjack.money import DOLLAR

_PAPER, _INK, _FAINT, _GREEN = "#1e1f22", "#e6e7ea", "#43454c", "#3ecf8e"

_PHONE_INCHES = 3.7
"""A phone shows a picture about 270 px wide, and then a point of type is a pixel."""
_TITLE_LETTERS = 32
"""How many letters of a title fit on one line on a phone, beside wide labels."""
_SMALL_LETTERS_AN_INCH = 17
_ENGLISH = Captions()


def plot_runs(runs: Mapping[str, Runs], words: Captions = _ENGLISH, game: str = "") -> bytes:
    figure = Figure((_PHONE_INCHES, 2.7 * len(runs)), facecolor=_PAPER, layout="constrained")
    for place, (name, run) in enumerate(runs.items(), 1):
        _draw_runs(figure.add_subplot(len(runs), 1, place), name, run, words)
    _name_the_game(figure, game)
    return _png(figure)


def _name_the_game(figure: Figure, game: str) -> None:
    if game:
        letters = int(_SMALL_LETTERS_AN_INCH * figure.get_figwidth())
        figure.supxlabel(fill(f"{game}.", letters), color=_INK, size=7)


def _draw_runs(axes: Axes, name: str, run: Runs, words: Captions) -> None:
    title = words.runs_title.format(
        name=name,
        broke=" ± ".join(run.chance_of_going_broke.in_percent(words.percent)),
        runs=words.number(run.runs),
    )
    _money_axes(axes, title, words.hands_played, words)
    for low, high, alpha in ((5, 95, 0.18), (25, 75, 0.35)):
        band = run.bands[low], run.bands[high]
        label = words.band.format(share=words.percent((high - low) / 100, 0))
        axes.fill_between(run.hands, *band, color=_GREEN, alpha=alpha, lw=0, label=label)
    axes.plot(run.hands, run.bands[50], color=_GREEN, lw=2, label=words.median)
    axes.set_ylim(bottom=0)
    axes.legend(loc="best", frameon=False, labelcolor=_INK)


def plot_bankroll(balances: Sequence[int], words: Captions) -> bytes:
    figure = Figure((_PHONE_INCHES, 2.1), facecolor=_PAPER, layout="constrained")
    axes = _money_axes(figure.add_subplot(), words.bankroll, words.recent_hands, words)
    hands = range(len(balances))
    axes.plot(hands, balances, color=_GREEN, lw=2)
    axes.fill_between(hands, balances, color=_GREEN, alpha=0.15, lw=0)
    axes.set_ylim(0, max(DOLLAR, *balances) * 1.08)
    return _png(figure)


def _plain_axes(axes: Axes, title: str, across: str) -> Axes:
    axes.set_facecolor(_PAPER)
    axes.set_title(
        fill(title, _TITLE_LETTERS),
        color=_INK,
        loc="left",
        size=10,
        weight="bold",
        parse_math=False,
    )
    axes.set_xlabel(across, color=_INK)
    axes.tick_params(colors=_INK, length=0)
    axes.spines[:].set_visible(False)
    axes.grid(axis="y", color=_FAINT, lw=0.6)
    axes.set_axisbelow(True)
    return axes


def _money_axes(axes: Axes, title: str, across: str, words: Captions) -> Axes:
    def label(cents: float, _place: object) -> str:
        return words.money(round(cents)).replace("$", r"\$")

    _plain_axes(axes, title, across).margins(x=0)
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda hands, _place: words.number(round(hands))))
    axes.yaxis.set_major_formatter(FuncFormatter(label))
    return axes


def plot_tables(tables: Mapping[str, Mapping[str, Mapping[int, str]]], words: Captions) -> bytes:
    """Draws tables of a chart's rows at a phone's width, each under its heading."""
    height, top = sum(len(rows) + 2.2 for rows in tables.values()), 0.0
    figure = Figure((_PHONE_INCHES, 0.3 * height), facecolor=_PAPER)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 12.3), ylim=(height, 0))
    axes.axis("off")
    for heading, rows in tables.items():
        axes.text(7.15, top + 0.55, heading, color=_INK, ha="center", va="center", parse_math=False)
        _draw_rows(axes, rows, 2.15, top + 1, words)
        top += len(rows) + 2.2
    return _png(figure)


def plot_chart(chart: Chart, title: str, game: str) -> bytes:
    """Draws hard totals on the left, then soft totals and pairs, then any rows by cards."""
    kinds = {
        kind: {name: row for name, row in chart.rows.items() if name.startswith(kind)}
        for kind in ("hard", "soft", "pair")
    }
    long = kinds["long"] = {name: row for name, row in chart.rows.items() if name in LONG_ROWS}
    height = max(18.5 + len(chart.legend) // 2, 22.5 if kinds["pair"] else 0, len(long)) + 5
    width = 41 if long else 26
    figure = Figure((9.4 * (width / 26), height * 0.33), facecolor=_PAPER)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.axis("off")
    axes.text(0.5, 1.1, title, color=_INK, size=13, weight="bold", parse_math=False)
    notes = (f"{game}.", PAIRS_FIRST * bool(kinds["pair"]), LONG_ROWS_FIRST * bool(long))
    footnote = fill(" ".join(filter(None, notes)), 135)
    axes.text(0.5, height - 0.4, footnote, color=_INK, size=9, va="bottom")
    corners = {"hard": (2.5, 2), "soft": (15.5, 2), "pair": (15.5, 12.6), "long": (30.5, 2)}
    for kind, (left, top) in corners.items():
        if kinds[kind]:
            _draw_rows(axes, kinds[kind], left, top)
    for place, cell in enumerate(chart.legend):
        left, top = 0.5 + place % 2 * 6.3, 20.6 + place // 2
        _draw_cell(axes, cell, left, top)
        axes.text(left + 1.2, top + 0.5, chart.legend[cell], color=_INK, size=9, va="center")
    return _png(figure)


def _draw_rows(
    axes: Axes,
    rows: Mapping[str, Mapping[int, str]],
    left: float,
    top: float,
    words: Captions = _ENGLISH,
) -> None:
    for column, up in enumerate(UPS):
        at = left + column + 0.5
        axes.text(at, top + 0.5, face(up), color=_INK, weight="bold", ha="center", va="center")
    for line, (name, row) in enumerate(rows.items(), 1):
        axes.text(left - 0.2, top + line + 0.5, name, color=_INK, ha="right", va="center")
        for column, up in enumerate(UPS):
            _draw_cell(axes, row[up], left + column, top + line, words)


def _draw_cell(axes: Axes, cell: str, left: float, top: float, words: Captions = _ENGLISH) -> None:
    axes.add_artist(Rectangle((left, top), 1, 1, facecolor=colour(cell), edgecolor=_PAPER, lw=1.5))
    axes.text(
        left + 0.5,
        top + 0.53,
        words.cells.get(cell, cell),
        color=_PAPER,
        weight="bold",
        ha="center",
        va="center",
    )


def _png(figure: Figure) -> bytes:
    out = io.BytesIO()
    figure.savefig(out, format="png", dpi=200)
    return out.getvalue()
