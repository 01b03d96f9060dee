"""`blackjack odds`, `advise` and `chart`. The solver loads only when one of them runs."""

import math
import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from blackjack import lab
from blackjack.cli.flags import Count, Flags
from blackjack.cli.output import AsJson, console, print_game, print_json, print_seen, table
from blackjack.lab.arguments import read_card, read_hands
from blackjack.lab.charts import BUILT_IN, LONG_ROWS_FIRST, PAIRS_FIRST, UPS, colour, face
from blackjack.lab.counting.counts import signed_count
from blackjack.lab.counting.options import read_counting
from blackjack.lab.files.chart_csv import write_chart
from blackjack.lab.results import Advice
from blackjack.lab.wording import game_in_words
from blackjack.view import total_in_words

STRATEGY_HELP = f"{', '.join(BUILT_IN)}, a CSV chart, or module:function."

Seen = Annotated[
    list[str] | None,
    typer.Option(metavar="CARDS", help='Cards that are out of the shoe: "5 5 6 10 A". Repeatable.'),
]


def odds(
    flags: Flags,
    strategy: Annotated[str, typer.Option(help=STRATEGY_HELP)] = "optimal",
    seen: Seen = None,
    removal: Annotated[
        bool, typer.Option("--removal", help="Add each card's effect of removal.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """The exact return of a strategy."""
    with redirect_stdout(sys.stderr):  # a strategy's own prints must not spoil the JSON
        result = lab.odds(flags.rules, strategy, seen=seen, removal=removal)
    if as_json:
        extras = ("insurance", "removal")
        values = asdict(result).items()
        print_json({key: value for key, value in values if value or key not in extras})
        print_game(flags, stderr=True)
        return
    shown = table("Exact odds", strategy)
    for row in result.figures().items():
        shown.add_row(*row)
    print_game(flags)
    print_seen(seen)
    console().print(shown)
    if result.simulated:
        console().print("Only split rounds are simulated, and the return is exact for them too.")


def advise(
    flags: Flags,
    cards: Annotated[list[str], typer.Argument(help="Your cards or total: 10 6, A7, 16, soft 18.")],
    dealer: Annotated[str, typer.Option(help="The dealer's up card.")],
    seen: Seen = None,
    true_count: Annotated[
        float | None, typer.Option(metavar="N", help="The true count, with these cards seen.")
    ] = None,
    running_count: Annotated[
        float | None, typer.Option(metavar="N", help="The same for an unbalanced count, like ko.")
    ] = None,
    count: Count = None,
    as_json: AsJson = False,
) -> None:
    """The best move for a hand, and what each legal move is worth."""
    advice = lab.advise(
        cards,
        dealer,
        flags.rules,
        seen=seen,
        true_count=true_count,
        running_count=running_count,
        count=count,
    )
    at = running_count if true_count is None else true_count
    if as_json:
        offer = {} if advice.insurance is None else {"insurance": advice.insurance}
        asked = {"hand": " ".join(cards), "seen": " ".join(seen)} if seen else {}
        counted = {} if at is None else _index_as_json(advice)
        print_json({"best": advice.best, "ev": advice.ev, **offer, **asked, **counted})
        print_game(flags, stderr=True)
        return
    hand, *others = read_hands(cards)
    named = total_in_words(hand).capitalize()
    if not others:
        named = f"{' '.join(card.rank for card in hand.cards)} ({named.lower()})"
    shown = table(f"{named} against {read_card(dealer).rank}", "Return", "")
    for name, worth in advice.figures().items():
        mark, style = ("best", "bold green") if name == advice.best.label else ("", None)
        shown.add_row(name, worth, mark, style=style)
    print_game(flags)
    print_seen(seen)
    console().print(shown)
    if at is not None:
        _print_plays(advice, math.floor(at), count)
    if others:
        console().print("This is the average over the two-card hands with that total.")
    elif advice.by_the_chart is not advice.best:
        console().print(
            f"These cards are an exception: the chart says {advice.by_the_chart.label}."
        )


def _index_as_json(advice: Advice) -> dict[str, object]:
    return {"index": advice.index, "plays": list(map(str, advice.plays))}


def _print_plays(advice: Advice, at: int, count: str | None) -> None:
    out, counting = console(), read_counting(None, count)
    out.print(f"This is at a {counting.goes_by} of {signed_count(at)}, by {counting.name}.")
    for play in advice.plays:
        out.print(f"{play}.")
    if advice.index is None:
        out.print("This hand has no index: its move is the same at every usual count.")


def chart(
    flags: Flags,
    strategy: Annotated[str, typer.Option(help="basic, simple, beta, dhand or a CSV.")] = "basic",
    seen: Seen = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV that --strategy reads.")] = False,
    png: Annotated[Path | None, typer.Option(help="Save a picture to this file.")] = None,
    as_json: AsJson = False,
) -> None:
    """The strategy chart for these rules."""
    cells = lab.chart(flags.rules, strategy, seen=seen)
    if png:
        from blackjack.lab.files.plots import plot_chart

        png.write_bytes(plot_chart(cells, f"Strategy: {strategy}", game_in_words(flags.rules)))
    print_game(flags, stderr=as_json or as_csv)
    if as_json:
        print_json({name: {face(up): row[up] for up in UPS} for name, row in cells.rows.items()})
    elif as_csv:
        print(write_chart(cells), end="")
    elif png:
        console().print(f"Saved {png}.", soft_wrap=True)
    else:
        out = console()
        print_seen(seen)
        out.print()
        wide = max(map(len, cells.rows)) + 1
        out.print(" " * wide + "".join(f"{face(up):^4}" for up in UPS), style="bold")
        for name, row in cells.rows.items():
            out.print(Text.assemble(name.ljust(wide), *(_cell(row[up]) for up in UPS)))
        out.print()
        for cell, meaning in cells.legend.items():
            out.print(Text.assemble(_cell(cell), f" {meaning}"))
        if cells.of_kind("pair"):
            out.print(f"\n{PAIRS_FIRST}")
        if cells.lengths:
            out.print(f"\n{LONG_ROWS_FIRST}")


def _cell(cell: str) -> tuple[str, str]:
    return f"{cell:^4}", f"black on {colour(cell)}"
