"""`blackjack indices`. The solver loads only when it runs."""

from typing import Annotated

import typer

from blackjack import lab
from blackjack.cli.flags import Count, Flags
from blackjack.cli.output import AsJson, console, print_game, print_json, table
from blackjack.lab.counting.counts import signed_count
from blackjack.lab.counting.options import USUAL_PENETRATION
from blackjack.lab.results import IndexPlays
from blackjack.lab.wording import cell_in_words, hand_in_words

_JSON_KEYS = ("hand", "dealer", "index", "at_or_above", "below", "gain", "if_no_surrender")


def indices(
    flags: Flags,
    count: Count = None,
    penetration: Annotated[
        str | None, typer.Option(metavar="PERCENT", help=f"Default: {USUAL_PENETRATION}.")
    ] = None,
    bets: Annotated[
        str | None, typer.Option(metavar="UNITS", help="Rank the plays for these bets.")
    ] = None,
    top: Annotated[int | None, typer.Option(min=1, help="Keep only this many of the best.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV that --indices reads.")] = False,
    as_json: AsJson = False,
) -> None:
    """Work out the index plays for these rules and a count, the most valuable first."""
    plays = lab.indices(flags.rules, count, penetration=penetration, bets=bets, top=top)
    print_game(flags, stderr=as_csv or as_json)
    if as_json:
        rows = (
            (*row, play.gain, play.if_no_surrender)
            for row, play in zip(plays.rows(), plays, strict=True)
        )
        listed = [dict(zip(_JSON_KEYS, row, strict=True)) for row in rows]
        about = {"game": plays.game, "count": plays.count, "goes_by": plays.goes_by}
        print_json({**about, "plays": listed})
    elif as_csv:
        print(plays.to_csv(), end="")
    else:
        _print_plays(plays, bets or "1 to 8 units that rise with the edge")


def _print_plays(plays: IndexPlays, bets: str) -> None:
    shown = table("Hand", "Index", "At or above", "Below", "Gain")
    for play in plays:
        moves = (cell_in_words(play.hand, cell) for cell in (play.at_or_above, play.below))
        hand = hand_in_words(play.hand, play.dealer, if_no_surrender=play.if_no_surrender)
        shown.add_row(hand, signed_count(play.index), *moves, f"{play.gain:.4f}")
    out = console()
    out.print(f"Count: {plays.count}. Each index is a {plays.goes_by}, rounded down.", shown)
    out.print(f"Gain is in units per 100 rounds, for bets of {bets}.")
