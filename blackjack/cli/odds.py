"""`blackjack odds`, `advise` and `chart`. The solver loads only when one of them runs."""

import sys
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from blackjack.cards import Card
from blackjack.cli.flags import Flags
from blackjack.cli.output import AsJson, console, print_json, rules_line, table
from blackjack.errors import BlackjackError
from blackjack.hand import Hand
from blackjack.lab.asked import hands_meant, up_card
from blackjack.lab.chart_csv import write_chart
from blackjack.lab.charts import BUILT_IN, COLOURS, UPS, face
from blackjack.lab.coach import Spot
from blackjack.lab.hands import shoe
from blackjack.round import Move, moves_for
from blackjack.view import total_in_words

STRATEGY_HELP = f"{', '.join(BUILT_IN)}, a CSV chart, or module:function."
RATES = {"win": "Win", "push": "Tie", "lose": "Lose"}
"""Labels by their key in JSON."""


def odds(
    flags: Flags,
    strategy: Annotated[str, typer.Option(help=STRATEGY_HELP)] = "optimal",
    as_json: AsJson = False,
) -> None:
    """The exact return of a strategy."""
    from blackjack.lab import solver, strategies

    rules = flags.rules
    with redirect_stdout(sys.stderr):  # a strategy's own prints must not spoil the JSON
        loaded = strategies.load(strategy, rules)
    if loaded.caveat:
        print(loaded.caveat, file=sys.stderr)
    if (plan := loaded.plan) is None:
        raise BlackjackError(
            f"{strategy} depends on more than the cards' values, so it has no exact odds. "
            "Use `blackjack simulate`."
        )
    exact = solver.evaluate(rules, plan)
    rates = dict(zip(RATES, exact.rates, strict=True)) if exact.rates else {}
    if as_json:
        print_json({"strategy": strategy, "ev": exact.ev, **rates})
        return
    shown = table("Exact odds", strategy)
    for name, rate in rates.items():
        shown.add_row(RATES[name], f"{rate:.4%}")
    shown.add_row("Return per hand", f"{exact.ev:+.4%}")
    console().print(rules_line(rules), shown)


def advise(
    flags: Flags,
    cards: Annotated[list[str], typer.Argument(help="Your cards or total: 10 6, A7, 16, soft 18.")],
    dealer: Annotated[str, typer.Option(help="The dealer's up card.")],
    as_json: AsJson = False,
) -> None:
    """The best move for a hand, and what each legal move is worth."""
    from blackjack.lab import basic

    rules, hands, up = flags.rules, hands_meant(" ".join(cards)), up_card(dealer)
    hand, odds, worths = hands[0], basic.odds(rules), Counter[Move]()
    ways = [_ways_to_deal(shoe(rules.decks), one, up) for one in hands]
    for one, weight in zip(hands, ways, strict=True):
        moves = (Move.STAY,) if one.is_finished else moves_for(rules, one)
        worths.update(
            {
                move: worth * (weight / sum(ways))
                for move, worth in odds.values(Spot(one, up, moves)).items()
            }
        )
    values = dict(worths.most_common())
    best = next(iter(values))
    if as_json:
        print_json({"best": best, "ev": values})
        return
    named = total_in_words(hand).capitalize()
    if len(hands) == 1:
        named = f"{' '.join(card.rank for card in hand.cards)} ({named.lower()})"
    shown = table(f"{named} against {up.rank}", "Return", "")
    for move, worth in values.items():
        mark, style = ("best", "bold green") if move is best else ("", None)
        shown.add_row(move.label, f"{worth:+.4%}", mark, style=style)
    console().print(rules_line(rules), shown)
    if len(hands) > 1:
        console().print("This is the average over the two-card hands with that total.")
    elif odds.exception(spot := Spot(hand, up, moves)):
        console().print(
            f"These cards are an exception: the chart says {odds.by_the_chart(spot).label}."
        )


def _ways_to_deal(cards: list[int], hand: Hand, up: Card) -> int:
    ways, left = 1, dict(enumerate(cards, 1))
    for card in (up, *hand.cards):
        if not left[card.value]:
            held = f"{cards[card.value - 1] + 1} of the card {face(card.value)}"
            raise BlackjackError(f"This shoe does not hold {held}.")
        ways, left[card.value] = ways * left[card.value], left[card.value] - 1
    return ways


def chart(
    flags: Flags,
    strategy: Annotated[str, typer.Option(help="basic, simple, beta, dhand or a CSV.")] = "basic",
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV that --strategy reads.")] = False,
    png: Annotated[Path | None, typer.Option(help="Save a picture to this file.")] = None,
    as_json: AsJson = False,
) -> None:
    """The strategy chart for these rules."""
    from blackjack.lab import strategies

    rules = flags.rules
    found = strategies.load(strategy, rules).chart
    if found is None:
        raise BlackjackError(f"{strategy} looks at the exact cards, so it has no chart. Try basic.")
    if png:
        from blackjack.lab.plots import plot_chart

        png.write_bytes(plot_chart(found, f"Strategy: {strategy}"))
    if as_json:
        print_json({name: {face(up): row[up] for up in UPS} for name, row in found.rows.items()})
    elif as_csv:
        print(write_chart(found), end="")
    elif png:
        console().print(f"Saved {png}.", soft_wrap=True)
    else:
        out = console()
        out.print(rules_line(rules), "\n")
        out.print(" " * 8 + "".join(f"{face(up):^4}" for up in UPS), style="bold")
        for name, row in found.rows.items():
            out.print(Text.assemble(f"{name:<8}", *(_cell(row[up]) for up in UPS)))
        out.print()
        for cell, meaning in found.legend.items():
            out.print(Text.assemble(_cell(cell), f" {meaning}"))


def _cell(cell: str) -> tuple[str, str]:
    return f"{cell:^4}", f"black on {COLOURS.get(cell[0], COLOURS['H'])}"
