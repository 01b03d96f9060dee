"""`blackjack simulate`. The lab loads only when it runs."""

import secrets
import sys
from contextlib import nullcontext, redirect_stdout, suppress
from pathlib import Path
from typing import Annotated

import typer

from blackjack.bets import BetRange
from blackjack.cli.flags import Flags
from blackjack.cli.odds import STRATEGY_HELP
from blackjack.cli.output import AsJson
from blackjack.cli.prompts import ask, ask_rules
from blackjack.errors import BlackjackError
from blackjack.money import MAX_AMOUNT, MIN_BET, STARTING_BANKROLL, money, read_amount, read_count

MAX_HANDS = 10**15
DEFAULT_HANDS = "10m"

Text = str | None


def simulate(
    flags: Flags,
    hands: Annotated[Text, typer.Option(help="How many, such as 1e9 or 10m.")] = None,
    strategy: Annotated[list[str] | None, typer.Option(help=f"{STRATEGY_HELP} Repeatable.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="Get the same totals again.")] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=1024, help="Default: all cores.")
    ] = None,
    backend: Annotated[str, typer.Option(metavar="threads|spark")] = "threads",
    master: Annotated[Text, typer.Option(help="Spark's master URL. Default: local.")] = None,
    bankroll: Annotated[Text, typer.Option(help="Add bankroll runs from this amount.")] = None,
    bet: Annotated[Text, typer.Option(help="The flat bet of those runs. Default: $10.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Save their plot to this PNG.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play many hands and compare strategies. The default strategy is optimal."""
    if backend not in ("threads", "spark"):
        raise BlackjackError(f"There is no back end {backend!r}. Choose threads or spark.")
    if master and backend != "spark":
        raise BlackjackError("--master goes with --backend spark.")
    if plot and not plot.parent.is_dir():
        raise BlackjackError(f"There is no folder {plot.parent} to save the plot in.")
    stakes = _stakes(bankroll, bet) if bankroll or bet or plot else None
    if hands is None and sys.stdin.isatty() and not as_json:
        try:
            rules, count = ask_rules(flags), ask(f"How many hands? [{DEFAULT_HANDS}]", _hands)
        except EOFError:
            return
    else:
        rules, count = flags.rules, _hands(hands)

    from blackjack.cli import trials
    from blackjack.lab import simulator, spark, strategies

    seed = secrets.randbits(32) if seed is None else seed
    cluster = spark.spark(master or f"local[{workers or '*'}]") if backend == "spark" else None
    with redirect_stdout(sys.stderr):  # a strategy's own prints must not spoil the JSON
        chosen = [strategies.load(name, rules) for name in strategy or ["optimal"]]
        with cluster or nullcontext(simulator.threads(workers)) as running:
            done = trials.run(rules, chosen, count, seed, running)
        if stakes:
            with suppress(KeyboardInterrupt):  # what was counted is still worth printing
                done = [trial.with_runs(rules, *stakes) for trial in done]
    trials.report(rules, done, as_json=as_json, as_list=len(chosen) > 1)
    if plot and done and done[0].runs:
        from blackjack.lab.plots import plot_runs

        plot.write_bytes(plot_runs({one.strategy.name: one.runs for one in done if one.runs}))


def _hands(text: Text) -> int:
    return read_count(text or DEFAULT_HANDS, "hands", MAX_HANDS)


def _stakes(bankroll: Text, bet: Text) -> tuple[int, int]:
    limits = f"--bankroll is from {money(MIN_BET)} to {money(MAX_AMOUNT)}."
    try:
        start = read_amount(bankroll) if bankroll else STARTING_BANKROLL
    except BlackjackError as error:
        raise BlackjackError(f"{error} {limits}") from None
    if not MIN_BET <= start <= MAX_AMOUNT:
        raise BlackjackError(limits)
    return start, BetRange(start).read(bet or min(start, 10 * MIN_BET))
