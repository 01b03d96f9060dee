"""Shows finished simulations side by side: as tables, as JSON or as a plot."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rich.table import Table

from blackjack.cli.output import console, print_json, table
from blackjack.cli.trials import FinishedTrial
from blackjack.lab.counting.counts import DECK, FLAT, Counting, signed_count
from blackjack.lab.simulation.bankroll_runs import PERCENTILES
from blackjack.money import DOLLAR, money, signed

_KEYS = (
    *("game", "strategy", "seed", "hands", "win", "push", "lose", "ev", "ev_stderr"),
    *("sd", "average_bet", "win_per_100", "score", "n0"),
)
_COMMON = 0.005
"""A count with a smaller share of the rounds is not printed."""


def print_as_json(trials: Sequence[FinishedTrial], *, as_list: bool) -> None:
    print_json(list(map(_as_json, trials)) if as_list else _as_json(trials[0]))


def print_tables(trials: Sequence[FinishedTrial]) -> None:
    out, titles = console(), _titles(trials)
    summary = table(f"Seed {trials[0].result.seed}", *titles)
    columns = [done.result.figures() | _money(done) for done in trials]
    for name in dict.fromkeys(name for column in columns for name in column):
        summary.add_row(name, *(column.get(name, "unknown") for column in columns))
    out.print(summary)
    for title, done in zip(titles, trials, strict=True):
        if counting := done.trial.counting:
            out.print(f"{title}: {_counting_in_words(counting, done)}")
            out.print(f"Bets in units: --bets={counting.ramp}", soft_wrap=True)
            out.print(_by_count(counting, done))
    results = [done.result for done in trials if done.trial.counting]
    if any(abs(result.ev) < 2 * result.ev_stderr for result in results):
        out.print("These are too few hands to tell whether there is an edge.", style="yellow")
    elif any(_is_wide(*done.risk_range) for done in trials if done.risk_range):
        out.print("The risk's range is wide. Run more --hands to narrow it.", style="yellow")
    if any(done.largest_unit for done in trials):
        out.print("Round the largest unit down to the table's chips, and pass it as --bet.")


def _is_wide(lowest_risk: float, highest_risk: float) -> bool:
    return highest_risk > max(1.5 * lowest_risk, lowest_risk + 0.01)


def plot(trials: Sequence[FinishedTrial], file: Path) -> None:
    from blackjack.lab.files.plots import plot_counts, plot_runs

    system, game = trials[0].stakes.system, trials[0].result.game
    titles = [f"{title}, {system.name}" if system else title for title in _titles(trials)]
    named = list(zip(titles, trials, strict=True))
    if trials[0].result.counts:
        columns = [(title, done.result.counts, done.runs) for title, done in named]
        file.write_bytes(plot_counts(columns, game))
    elif runs := {title: done.runs for title, done in named if done.runs}:
        file.write_bytes(plot_runs(runs, game=game))


def _titles(trials: Sequence[FinishedTrial]) -> list[str]:
    """Names each trial by its strategy, and by its count too where counts are compared."""
    results = [done.result for done in trials]
    if len({result.count for result in results}) == 1:
        return [result.strategy for result in results]
    return [f"{result.strategy}, {result.count}" for result in results]


def _counting_in_words(counting: Counting, done: FinishedTrial) -> str:
    tags = " ".join(f"{tag:g}" for tag in counting.tags)
    plays = len(done.trial.strategy.indices.plays)
    words = f"penetration {counting.penetration:g}%, tags for A to 10: {tags}, index plays: {plays}"
    if not counting.imbalance:
        return words
    first = counting.first_count(DECK * done.trial.rules.decks)
    return f"{words}. These tags are unbalanced, and the running count starts at {first}."


def _money(done: FinishedTrial) -> dict[str, str]:
    stakes, runs, cells = done.stakes, done.runs, {}
    if stakes.bankroll or stakes.risk:
        cells["One unit"] = money(stakes.unit)
        cells["Win per 100 rounds"] = signed(round(done.result.win_per_100 * stakes.unit))
    if stakes.risk:
        needed = done.bankroll_needed
        name = f"Bankroll for a {100 * stakes.risk:g}% risk"
        cells[name] = "none is enough" if needed is None else money(needed)
        if stakes.bankroll:
            unit = done.largest_unit
            cells["Largest unit for this risk"] = money(unit) if unit else "none is safe"
    if stakes.bankroll and done.risk_of_ruin is not None:
        cells[f"Risk of ever losing {money(stakes.bankroll)}"] = f"{done.risk_of_ruin:.2%}"
    if done.risk_range:
        cells["95% range of that risk"] = "{:.2%} to {:.2%}".format(*done.risk_range)
    if stakes.system:
        cells["Runs bet by"] = f"{stakes.system.name}, up to {money(stakes.system.limit)}"
    if runs:
        cells["Hands per run"] = f"{runs.hands[-1]:,}"
        cells["Went broke"] = f"{runs.broke:.1%}"
        cells |= {f"{n}th percentile": money(runs.bands[n][-1]) for n in PERCENTILES}
    return cells


def _by_count(counting: Counting, done: FinishedTrial) -> Table:
    in_dollars = done.stakes.bankroll or done.stakes.risk
    steps = dict(counting.ramp.steps) if counting.ramp != FLAT else {}
    shown = table(counting.goes_by.capitalize(), "Share", "Return per unit", "Error", "SD", "Bet")
    for rounds in done.result.counts:
        if rounds.share >= _COMMON or rounds.count in steps:
            units = counting.ramp.bet(rounds.count)
            shown.add_row(
                signed_count(rounds.count),
                f"{rounds.share:.1%}",
                f"{rounds.ev:+.2%}",
                f"±{rounds.ev_stderr:.2%}",
                f"{rounds.sd:.2f}",
                money(units * done.stakes.unit) if in_dollars else str(units),
            )
    return shown


def _as_json(done: FinishedTrial) -> dict[str, Any]:
    result, stakes = done.result, done.stakes
    shown = {key: getattr(result, key) for key in _KEYS}
    shown["exact_ev"] = result.exact.ev if result.exact else None
    if result.bets:
        shown["count"], shown["bets"] = result.count, result.bets
        shown["counts"] = list(map(asdict, result.counts))
    if stakes.bankroll or stakes.risk:
        shown["unit"] = stakes.unit / DOLLAR
        shown["win_per_100_in_dollars"] = result.win_per_100 * stakes.unit / DOLLAR
        if result.bets:
            bets = result.bets.items()
            shown["bets_in_dollars"] = {at: units * stakes.unit / DOLLAR for at, units in bets}
    if done.risk_of_ruin is not None:
        shown["risk_of_ruin"] = done.risk_of_ruin
    if done.risk_range:
        shown["risk_range"] = done.risk_range
    if stakes.risk and stakes.bankroll:
        shown["largest_unit"] = done.largest_unit and done.largest_unit / DOLLAR
    if stakes.risk:
        shown["bankroll_needed"] = done.bankroll_needed and done.bankroll_needed / DOLLAR
    if stakes.system:
        shown["system"] = {"name": stakes.system.name, "limit": stakes.system.limit / DOLLAR}
    if done.runs:
        bands = {n: [cents / DOLLAR for cents in band] for n, band in done.runs.bands.items()}
        shown["bankroll"] = asdict(done.runs) | {"bands": bands}
    return shown
