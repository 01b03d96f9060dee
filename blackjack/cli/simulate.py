"""`blackjack simulate`. The lab loads only when it runs."""

import sys
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from blackjack.cli.flags import Flags
from blackjack.cli.odds import STRATEGY_HELP
from blackjack.cli.output import AsJson
from blackjack.cli.prompts import ask, ask_rules
from blackjack.cli.stakes import Text, read_stakes
from blackjack.errors import BlackjackError
from blackjack.lab.counting import COUNTS, counting_asked
from blackjack.lab.hands import MAX_HANDS
from blackjack.lab.systems import SYSTEMS
from blackjack.money import read_count

DEFAULT_HANDS = "10m"
COUNT_HELP = f"{', '.join(COUNTS)}, or ten tags for A and 2 to 10. Default: hi-lo."


def _counting(metavar: str, summary: str) -> Any:
    return typer.Option(metavar=metavar, help=summary, rich_help_panel="Counting")


def _money(metavar: str, summary: str) -> Any:
    return typer.Option(metavar=metavar, help=summary, rich_help_panel="Money")


def simulate(
    flags: Flags,
    hands: Annotated[Text, typer.Option(help="How many, such as 1e9 or 10m.")] = None,
    strategy: Annotated[list[str] | None, typer.Option(help=f"{STRATEGY_HELP} Repeatable.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="Get the same totals again.")] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=1024, help="Default and most: all cores.")
    ] = None,
    backend: Annotated[str, typer.Option(metavar="threads|spark")] = "threads",
    master: Annotated[Text, typer.Option(help="Spark's master URL. Default: local.")] = None,
    penetration: Annotated[Text, _counting("PERCENT", "Deal this much of each shoe.")] = None,
    count: Annotated[Text, _counting("NAME|TAGS", COUNT_HELP)] = None,
    bets: Annotated[Text, _counting("UNITS", "By true count from 0 up: 1,1,2,4,6,8.")] = None,
    indices: Annotated[Text, _counting("FILE", "Index plays: a CSV, or illustrious-18.")] = None,
    bankroll: Annotated[Text, _money("AMOUNT", "Add its risk of ruin, and bankroll runs.")] = None,
    bet: Annotated[Text, _money("AMOUNT", "One unit. Default: $10, or $1 when counting.")] = None,
    risk: Annotated[Text, _money("PERCENT", "Add the bankroll for this risk of ruin.")] = None,
    system: Annotated[Text, _money("|".join(SYSTEMS), "Bet by this system in the runs.")] = None,
    limit: Annotated[Text, _money("AMOUNT", "The table's largest bet. Default: 50 bets.")] = None,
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
    counting = counting_asked(penetration, count, bets, indices)
    stakes = read_stakes(
        counting,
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

    from blackjack.cli import trials
    from blackjack.lab import simulator, spark
    from blackjack.lab.trial import Trial, new_seed

    seed = new_seed(seed)
    local = f"local[{simulator.usable_workers(workers)}]"
    cluster = spark.spark(master or local) if backend == "spark" else None
    with redirect_stdout(sys.stderr):  # a strategy's own prints must not spoil the JSON
        chosen = [Trial.of(rules, name, seed, counting, indices) for name in strategy or [""]]
        with cluster or nullcontext(simulator.threads(workers)) as running:
            counted = trials.run(chosen, rounds, running)
        done = trials.finish(counted, stakes)
    if done:
        trials.report(chosen[0], done, as_json=as_json, as_list=len(chosen) > 1)
        if plot:
            trials.plot(done, plot)


def _hands(text: Text) -> int:
    return read_count(text or DEFAULT_HANDS, "hands", MAX_HANDS)
