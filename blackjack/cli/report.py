"""Shows finished simulations: as an answer that fits a screen, as JSON or as a picture."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rich.table import Table
from rich.text import Text

from blackjack.cli.output import console, print_json
from blackjack.lab.estimates import Estimate
from blackjack.lab.planning.betting_plan import BettingPlan
from blackjack.lab.planning.comparison import Comparison, compare
from blackjack.money import DOLLAR

_KEYS = (
    *("game", "strategy", "seed", "hands", "win", "push", "lose", "ev", "ev_stderr"),
    *("sd", "average_bet", "win_per_100", "score", "n0"),
)


def print_answer(plans: Sequence[BettingPlan]) -> None:
    """Of several counts, the bets and the command are the leader's."""
    out, comparison, leader = console(), _comparison(plans), _leader(plans)
    if comparison:
        out.print(str(comparison), style="bold" if comparison.best else "yellow")
    if counting := leader.trial.counting:
        out.print(leader.counting_in_words())
        names = counting.goes_by.capitalize(), "Bet" if leader.unit else "Units bet"
        for counts, bets in _lines_of_bets(names, leader.bets_in_words(), out.width):
            out.print(Text.assemble(f"\n{counts}\n", (bets, "bold")))
    out.print("", _figures(plans), "")
    for warning in _warnings(plans):
        out.print(warning, style="yellow")
    if leader.command:
        out.print(f"To train it: {leader.command}", soft_wrap=True)


def _lines_of_bets(
    names: tuple[str, str], bets: Mapping[str, str], width: int
) -> list[tuple[str, str]]:
    """Puts each bet under its counts, and starts a new pair of named lines where one is full."""
    lines = [names]
    for counts, bet in bets.items():
        if max(map(len, lines[-1])) + 2 + max(len(counts), len(bet)) > width:
            lines.append(names)
        (above, below), start = lines[-1], max(map(len, lines[-1])) + 2
        lines[-1] = above.ljust(start) + counts, below.ljust(start) + bet
    return lines


def _figures(plans: Sequence[BettingPlan]) -> Table:
    shown = Table(box=None, pad_edge=False)
    shown.add_column(f"Seed {plans[0].simulation.seed}, ± at 95%")
    for title in _titles(plans):
        shown.add_column(title, justify="right", overflow="fold")
    columns = [plan.figures() for plan in plans]
    if len(plans) > 1 and plans[0].trial.counting:
        shown.add_row("Bets", *map(_range_of_bets, plans))
    for name in dict.fromkeys(name for column in columns for name in column):
        shown.add_row(name, *(column.get(name, "unknown") for column in columns))
    return shown


def _range_of_bets(plan: BettingPlan) -> str:
    bets = list(plan.bets_in_words().values())
    return " to ".join(dict.fromkeys((bets[0], bets[-1])))


def _warnings(plans: Sequence[BettingPlan]) -> list[str]:
    """Says once what holds for all, and names the plan for anything else."""
    named = (
        warning if all(warning in other.warnings for other in plans) else f"{title}: {warning}"
        for title, plan in zip(_titles(plans), plans, strict=True)
        for warning in plan.warnings
    )
    return list(dict.fromkeys(named))


def _comparison(plans: Sequence[BettingPlan]) -> Comparison | None:
    return compare(plan.simulation for plan in plans) if len(plans) > 1 else None


def _leader(plans: Sequence[BettingPlan]) -> BettingPlan:
    comparison = _comparison(plans)
    return next(plan for plan in plans if not comparison or plan.simulation is comparison.ranked[0])


def _titles(plans: Sequence[BettingPlan]) -> list[str]:
    comparison, results = _comparison(plans), [plan.simulation for plan in plans]
    return (
        list(map(comparison.name, results))
        if comparison
        else [results[0].count or results[0].strategy]
    )


def plot(plans: Sequence[BettingPlan], file: Path) -> None:
    from blackjack.lab.files.plots import plot_runs

    system = plans[0].stakes.system
    titles = [f"{title}, {system.name}" if system else title for title in _titles(plans)]
    runs = {title: plan.trip.runs for title, plan in zip(titles, plans, strict=True) if plan.trip}
    if plans[0].trial.counting and not system:
        _leader(plans).save(file)
    elif runs:
        file.write_bytes(plot_runs(runs, game=plans[0].game))
    else:
        console(stderr=True).print("There are no bankroll runs to plot.", style="yellow")


def print_as_json(plans: Sequence[BettingPlan], warnings: Sequence[str], *, as_list: bool) -> None:
    comparison, listed = _comparison(plans), list(map(_as_json, plans))
    verdict = [str(comparison)] if comparison and not comparison.best else []
    for plan, shown in zip(plans, listed, strict=True):
        shown["warnings"] = list(dict.fromkeys([*warnings, *plan.warnings, *verdict]))
        if comparison:
            shown["best"] = plan.simulation is comparison.best
    print_json(listed if as_list else listed[0])


def _as_json(plan: BettingPlan) -> dict[str, Any]:
    result, stakes, trip = plan.simulation, plan.stakes, plan.trip
    shown = {key: getattr(result, key) for key in _KEYS}
    shown["exact_ev"] = result.exact.ev if result.exact else None
    if result.bets:
        shown |= {"count": result.count, "bets": result.bets, "command": plan.command}
        shown["counts"] = list(map(asdict, result.counts))
    if plan.unit:
        shown |= {"unit": plan.unit, "rounds_per_hour": stakes.pace}
    if plan.unit and result.bets:
        shown["bets_in_dollars"] = plan.bets
    if plan.risk_of_ruin and stakes.bankroll and not result.exact:
        shown["risk_range"] = result.risk_range(stakes.bankroll / plan.unit_in_cents)
    if stakes.system:
        shown["system"] = {"name": stakes.system.name, "limit": stakes.system.limit / DOLLAR}
    if trip and stakes.bankroll:
        runs = trip.runs
        bands = {n: [cents / DOLLAR for cents in band] for n, band in runs.bands.items()}
        shown["bankroll"] = {
            "runs": runs.runs,
            "broke": runs.broke,
            "hands": runs.hands,
            "bands": bands,
        }
    money = _money(plan)
    shown |= {key: figure and figure.value for key, figure in money.items()}
    shown["margins"] = {
        key: figure.margin if figure.margin < math.inf else None
        for key, figure in (result.estimates() | money).items()
        if figure
    }
    return shown


def _money(plan: BettingPlan) -> dict[str, Estimate | None]:
    if not plan.win_per_hour:
        return {}
    figures = {
        "win_per_100_in_dollars": plan.win_per_hour.times(100 / plan.stakes.pace),
        "win_per_hour": plan.win_per_hour,
        "sd_per_hour": plan.sd_per_hour,
        "bankroll_needed": plan.bankroll_needed,
    }
    if plan.risk_of_ruin:
        figures["risk_of_ruin"] = plan.risk_of_ruin
    if plan.stakes.bankroll:
        figures["largest_unit"] = plan.largest_unit
    if plan.trip:
        parts = ("low", "median", "high", *(["broke"] if plan.stakes.bankroll else []))
        figures |= {f"trip_{part}": getattr(plan.trip, part) for part in parts}
    return figures
