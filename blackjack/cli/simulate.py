"""`blackjack simulate`. The lab loads only when it runs."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from blackjack.cli.flags import Flags
from blackjack.cli.odds import STRATEGY_HELP
from blackjack.cli.output import AsJson, print_game
from blackjack.cli.prompts import ask, ask_rules
from blackjack.cli.stakes import OptionText, read_stakes
from blackjack.errors import BlackjackError
from blackjack.lab.counting.options import COUNT_HELP, read_counting_if_any, read_spread
from blackjack.lab.hands import MAX_HANDS
from blackjack.lab.simulation.betting import SYSTEMS
from blackjack.money import read_count

DEFAULT_HANDS = "10m"
INDICES_HELP = "Index plays: a CSV, illustrious-18, or computed for this game."


def _counting(metavar: str, summary: str) -> Any:
    return typer.Option(metavar=metavar, help=summary, rich_help_panel="Counting")


def _money(metavar: str, summary: str) -> Any:
    return typer.Option(metavar=metavar, help=summary, rich_help_panel="Money")


def simulate(
    flags: Flags,
    hands: Annotated[OptionText, typer.Option(help="How many, such as 1e9 or 10m.")] = None,
    strategy: Annotated[list[str] | None, typer.Option(help=f"{STRATEGY_HELP} Repeatable.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="Get the same totals again.")] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=1024, help="Default and most: all cores.")
    ] = None,
    backend: Annotated[str, typer.Option(metavar="threads|spark")] = "threads",
    master: Annotated[OptionText, typer.Option(help="Spark's master URL. Default: local.")] = None,
    penetration: Annotated[OptionText, _counting("PERCENT", "Deal this much of each shoe.")] = None,
    count: Annotated[list[str] | None, _counting("NAME|TAGS", f"{COUNT_HELP} Repeatable.")] = None,
    bets: Annotated[
        OptionText,
        _counting("UNITS", "From a count of 0 up: 1,1,2,4,6,8. Or by count: -2:0,-1:1,2:4."),
    ] = None,
    spread: Annotated[
        OptionText, _counting("UNITS", "Find the best bets from 1 unit to this.")
    ] = None,
    indices: Annotated[OptionText, _counting("FILE", INDICES_HELP)] = None,
    bankroll: Annotated[
        OptionText, _money("AMOUNT", "Add its risk of ruin, and bankroll runs.")
    ] = None,
    bet: Annotated[
        OptionText, _money("AMOUNT", "One unit. Default: $10, or $1 when counting.")
    ] = None,
    risk: Annotated[
        OptionText, _money("PERCENT", "Add the bankroll for this risk of ruin.")
    ] = None,
    system: Annotated[
        OptionText, _money("|".join(SYSTEMS), "Bet by this system in the runs.")
    ] = None,
    limit: Annotated[
        OptionText, _money("AMOUNT", "The table's largest bet. Default: 50 bets.")
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="Save the runs or counts as a PNG.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play many hands and compare strategies. The default is optimal, or basic when counting."""
    if backend not in ("threads", "spark"):
        raise BlackjackError(f"There is no back end {backend!r}. Choose threads or spark.")
    if master and backend != "spark":
        raise BlackjackError("--master goes with --backend spark.")
    if plot and not plot.parent.is_dir():
        raise BlackjackError(f"There is no folder {plot.parent} to save the plot in.")
    names: Sequence[OptionText] = count or [None]
    countings = [read_counting_if_any(penetration, name, bets, indices, spread) for name in names]
    largest_bet = read_spread(spread, bets)
    stakes = read_stakes(
        countings[0],
        has_spread=bool(largest_bet),
        bankroll=bankroll,
        bet=bet,
        risk=risk,
        system=system,
        limit=limit,
        has_plot=bool(plot),
    )
    if hands is None and sys.stdin.isatty() and not as_json:
        try:
            rules, rounds = ask_rules(flags), ask(f"How many hands? [{DEFAULT_HANDS}]", _hands)
        except EOFError:
            return
    else:
        rules, rounds = flags.rules, _hands(hands)

    from blackjack.cli import report, trials
    from blackjack.lab.simulation import simulator
    from blackjack.lab.simulation.trial import Trial, new_seed

    seed = new_seed(seed)
    local = f"local[{simulator.usable_workers(workers)}]"
    cluster = simulator.spark(master or local) if backend == "spark" else None
    with redirect_stdout(sys.stderr):  # a strategy's own prints must not spoil the JSON
        chosen = [
            Trial.of(rules, name, seed, counting, indices)
            for name in strategy or [""]
            for counting in countings
        ]
        with cluster or nullcontext(simulator.threads(workers)) as running:
            counted = trials.run(chosen, rounds, running, largest_bet)
        done = trials.finish(counted, stakes)
    if done:
        print_game(flags, rules, stderr=as_json)
        if as_json:
            report.print_as_json(done, as_list=len(chosen) > 1)
        else:
            report.print_tables(done)
        if plot:
            report.plot(done, plot)


def _hands(text: OptionText) -> int:
    return read_count(text or DEFAULT_HANDS, "hands", MAX_HANDS)
