"""`blackjack verify`: checks a receipt offline."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from blackjack import receipt
from blackjack.cli.flags import Flags
from blackjack.cli.output import AsJson, console, print_json
from blackjack.errors import BlackjackError
from blackjack.money import money, signed
from blackjack.rules import Rules
from blackjack.sheets import decode
from blackjack.view import load_result, reason, total_in_words

MAX_RECEIPT_BYTES = 1_000_000
_COMPARE = "Now compare this commitment with the one that you kept from /fairness before the hand:"


def verify(
    flags: Flags,
    file: Annotated[Path, typer.Argument(help="A receipt from /history.")],
    as_json: AsJson = False,
) -> None:
    """Recompute a hand's commitment, cards and payout. Rule flags say what rules to expect."""
    with file.open("rb") as opened:
        data = opened.read(MAX_RECEIPT_BYTES + 1)
    if len(data) > MAX_RECEIPT_BYTES:
        raise BlackjackError(f"{file} is over {MAX_RECEIPT_BYTES:,} bytes, so it is no receipt.")
    try:
        recorded = json.loads(decode(data))
    except (ValueError, RecursionError) as error:
        raise BlackjackError(f"{file} is not JSON: {error}.") from None
    verdict = receipt.verify(recorded)
    expected = asdict(flags.rules) if flags.preset else flags.changes
    played = asdict(Rules(**recorded["rules"]))  # a rule that a receipt lacks had its default
    other_rules = (
        f"rules {name}: the hand was played with {played[name]}, not {value}"
        for name, value in expected.items()
        if played[name] != value
    )
    verdict = replace(verdict, differences=(*verdict.differences, *other_rules))
    if as_json:
        print_json({"ok": not verdict.differences, **asdict(verdict)})
    else:
        for line in _as_recorded(recorded):
            console().print(line, soft_wrap=True)
        for label, lines, style in (
            ("Differs", verdict.differences, "red"),
            ("Checked", verdict.checked, "green"),
            ("Not checked", verdict.unchecked, "yellow"),
        ):
            for line in lines:
                console().print(f"{label}: {line}", style=style, soft_wrap=True)
        if not verdict.differences:
            committed = recorded["seats"][recorded["seat"]]["commitment"]
            console().print(f"{_COMPARE}\n{committed}", style="bold", soft_wrap=True)
    if verdict.differences:
        raise typer.Exit(1)


def _as_recorded(recorded: dict[str, Any]) -> list[str]:
    """Nothing where a forged receipt is too garbled to show."""
    try:
        seen = load_result(Rules(**recorded["rules"]), recorded)
        seat = seen.seats[recorded["seat"]]
        hands = [("Dealer", seen.dealer), *(("Your hand", held.hand) for held in seat.hands)]
        why = " ".join(reason(held, seen.dealer) for held in seat.hands)
        return [
            *(f"{name}: {hand} ({total_in_words(hand)})" for name, hand in hands),
            f"Bet: {money(seat.bet)}. Staked in all: {money(seat.stake)}.",
            f"Result: {signed(seat.net)}. {why}",
        ]
    except (ValueError, TypeError, KeyError, AttributeError):
        return []
