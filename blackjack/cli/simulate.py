"""`blackjack simulate`. The lab loads only when it runs."""

import logging
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from blackjack.cli.flags import Flags
from blackjack.cli.odds import STRATEGY_HELP
from blackjack.cli.output import AsJson, console, game_warnings, print_game
from blackjack.cli.prompts import ask, ask_rules
from blackjack.errors import BlackjackError
from blackjack.lab.counting.options import COUNT_HELP, read_counting_if_any, read_spread
from blackjack.lab.hands import MAX_HANDS
from blackjack.lab.planning.stakes import read_stakes
from blackjack.lab.simulation.betting import SYSTEMS
from blackjack.money import read_count

if TYPE_CHECKING:
    from blackjack.lab.planning.study import Step, Study
    from blackjack.lab.simulation.simulator import Backend

OptionText = str | None

INDICES_HELP = "Index plays: a CSV, illustrious-18, or computed for this game."


def _counting(metavar: str, summary: str) -> Any:
    return typer.Option(metavar=metavar, help=summary, rich_help_panel="Counting")


def _money(metavar: str, summary: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=summary, rich_help_panel="Money")


def simulate(
    flags: Flags,
    hands: Annotated[
        OptionText, typer.Option(help="Such as 1e9. Default: 10m, or until precise when counting.")
    ] = None,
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
    sit_out: Annotated[
        bool,
        typer.Option(
            "--sit-out", help="Let --spread bet nothing at low counts.", rich_help_panel="Counting"
        ),
    ] = False,
    indices: Annotated[OptionText, _counting("FILE", INDICES_HELP)] = None,
    bankroll: Annotated[OptionText, _money("AMOUNT", "Add its risk of ruin.")] = None,
    bet: Annotated[
        OptionText, _money("AMOUNT", "One unit. Default: $10, or found for a counter's bankroll.")
    ] = None,
    risk: Annotated[
        OptionText, _money("PERCENT", "The risk of ruin to plan for. Default: 5%.")
    ] = None,
    table_min: Annotated[OptionText, _money("AMOUNT", "The table's smallest bet.")] = None,
    table_max: Annotated[
        OptionText, _money("AMOUNT", "The table's largest bet.", "--table-max", "--limit")
    ] = None,
    chip: Annotated[OptionText, _money("AMOUNT", "Bet in multiples of this.")] = None,
    hours: Annotated[OptionText, _money("N", "Add the results of a trip this long.")] = None,
    rounds_per_hour: Annotated[OptionText, _money("N", "Default: 100.")] = None,
    system: Annotated[
        OptionText, _money("|".join(SYSTEMS), "Bet by this system on the trip.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(help="Save a counter's page to print, or else the runs.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play many hands, or plan a counter's bets. Plays optimal, or basic when counting."""
    if plot and not plot.parent.is_dir():
        raise BlackjackError(f"There is no folder {plot.parent} to save the plot in.")
    names: Sequence[OptionText] = count or [None]
    countings = [read_counting_if_any(penetration, name, bets, indices, spread) for name in names]
    to_find = read_spread(spread, bets, sit_out=sit_out)
    stakes = read_stakes(
        countings[0],
        has_spread=bool(to_find),
        wants_runs=bool(plot),
        bankroll=bankroll,
        bet=bet,
        risk=risk,
        table_min=table_min,
        table_max=table_max,
        chip=chip,
        hours=hours,
        rounds_per_hour=rounds_per_hour,
        system=system,
    )
    rules, rounds = flags.rules, _hands(hands)
    if hands is None and sys.stdin.isatty() and not as_json:
        try:
            rules = ask_rules(flags)
            rounds = None if penetration else ask("How many hands? [10m]", _hands)
        except EOFError:
            return

    from blackjack.cli import report
    from blackjack.lab.planning.study import Study
    from blackjack.lab.simulation.simulator import backend_named
    from blackjack.lab.simulation.trial import Trial, new_seed

    seed, machines = new_seed(seed), backend_named(backend, master, workers)
    # A strategy's own prints must not spoil the JSON.
    with redirect_stdout(sys.stderr), _logged_warnings() as logged:
        studies = [
            Study(Trial.of(rules, name, seed, counting, indices), rounds, to_find, stakes)
            for name in strategy or [""]
            for counting in countings
        ]
        with machines as running:
            plans = [step.plan() for step in _run(studies, running)]
    if plans:
        print_game(flags, rules, stderr=as_json)
        if as_json:
            warnings = [*game_warnings(flags, rules), *logged]
            report.print_as_json(plans, warnings, as_list=len(studies) > 1)
        else:
            report.print_answer(plans)
        if plot:
            report.plot(plans, plot)


def _hands(text: OptionText) -> int | None:
    return read_count(text, "hands", MAX_HANDS) if text else None


def _run(studies: Sequence["Study"], backend: "Backend") -> list["Step"]:
    """Shows the progress. Ctrl-C stops the run and keeps what has been counted."""
    from rich.progress import Progress

    from blackjack.lab.planning.study import side_by_side

    errors, latest = console(stderr=True), {}
    try:
        with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
            tasks = [bar.add_task(f"Run {n + 1} of {len(studies)}") for n in range(len(studies))]
            for place, step in side_by_side(studies, backend):
                latest[place] = step
                bar.update(tasks[place], completed=100 * step.share_done)
    except KeyboardInterrupt:
        errors.print(f"Stopped with {len(latest)} of {len(studies)} runs begun.")
    return list(latest.values())


@contextmanager
def _logged_warnings() -> Iterator[list[str]]:
    """Yields a list that ends up holding the lab's warnings, so that JSON can carry them too."""
    lab, kept, warnings = logging.getLogger("blackjack.lab"), BufferingHandler(1000), list[str]()
    kept.setLevel(logging.WARNING)
    lab.addHandler(kept)
    try:
        yield warnings
    finally:
        lab.removeHandler(kept)
        warnings += (record.getMessage() for record in kept.buffer)
