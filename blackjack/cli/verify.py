"""`blackjack verify`: checks a receipt offline."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from blackjack import receipt
from blackjack.cli.flags import Flags
from blackjack.cli.output import AsJson, console, print_json
from blackjack.errors import BlackjackError
from blackjack.rules import Rules
from blackjack.sheets import decode

MAX_RECEIPT_BYTES = 1_000_000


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
        for label, lines, style in (
            ("Differs", verdict.differences, "red"),
            ("Checked", verdict.checked, "green"),
            ("Not checked", verdict.unchecked, "yellow"),
        ):
            for line in lines:
                console().print(f"{label}: {line}", style=style, soft_wrap=True)
    if verdict.differences:
        raise typer.Exit(1)
