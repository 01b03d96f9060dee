"""`blackjack verify`: checks a receipt offline."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from blackjack import codes, receipt
from blackjack.cli.flags import Flags
from blackjack.cli.output import AsJson, console, print_json
from blackjack.codes import Copy
from blackjack.errors import BlackjackError
from blackjack.money import money, signed
from blackjack.receipt import Verdict
from blackjack.rules import Rules
from blackjack.sheets import decode
from blackjack.view import load_result, reason, total_in_words

MAX_RECEIPT_BYTES = 1_000_000
DIFFERS, UNCONFIRMED = 1, 3
"""These are exit statuses. typer uses 2 for a wrong flag."""

_ENDINGS = {
    Copy.MATCHES: "Your code matches. If you copied it before this hand, the shuffle was locked "
    "in before you bet.",
    Copy.NONE: "The receipt agrees with itself: its seed deals these cards. Without a code "
    "from before the hand, nothing shows when that seed was chosen. If you kept one from "
    "/fairness, give it with --code.",
    Copy.LATE: "Your code was copied after this hand. It shows that the seed has not changed "
    "since then, but not that it was locked in before you bet.",
    Copy.INCOMPLETE: "Your code is incomplete, which says nothing about the hand. Copy all of it, "
    "and try again.",
    Copy.OTHER: "Your code is for other hands, so it says nothing about this one. But if you "
    "copied it on the same server before this hand, with no Check or new phrase in between, then "
    "the seed was replaced: ask the host why.",
}


def verify(
    flags: Flags,
    file: Annotated[Path, typer.Argument(help="A receipt from /history.")],
    code: Annotated[
        str, typer.Option(help="The code that you kept from /fairness, or any text that holds it.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Recompute a hand's commitment, cards and payout. Rule flags say what rules to expect."""
    recorded = _read(file)
    verdict = receipt.verify(recorded)
    verdict = replace(verdict, differences=(*verdict.differences, *_other_rules(flags, recorded)))
    copy = None
    if recorded["server_seed"] is not None and not verdict.differences:
        commitment = recorded["seats"][recorded["seat"]]["commitment"]
        copy = codes.compare(code, commitment, recorded["counter"], str(recorded["phrase"]))
    if copy is Copy.OTHER_PHRASE:
        verdict = Verdict(("phrase: it is not the one in your code",), (), verdict.unchecked)
    if as_json:
        print_json({"ok": not verdict.differences, **asdict(verdict), "code": copy})
    else:
        _print(recorded, verdict, copy, code)
    if verdict.differences:
        raise typer.Exit(DIFFERS)
    if code and copy is not Copy.MATCHES:
        raise typer.Exit(UNCONFIRMED)


def _read(file: Path) -> Any:
    with file.open("rb") as opened:
        data = opened.read(MAX_RECEIPT_BYTES + 1)
    if len(data) > MAX_RECEIPT_BYTES:
        raise BlackjackError(f"{file} is over {MAX_RECEIPT_BYTES:,} bytes, so it is no receipt.")
    try:
        return json.loads(decode(data))
    except (ValueError, RecursionError) as error:
        raise BlackjackError(f"{file} is not JSON: {error}.") from None


def _other_rules(flags: Flags, recorded: dict[str, Any]) -> Iterator[str]:
    """Names each rule that the flags expect and the hand was not played with."""
    expected = asdict(flags.rules) if flags.preset else flags.changes
    played = asdict(Rules(**recorded["rules"]))  # a rule that a receipt lacks had its default
    for name, value in expected.items():
        if played[name] != value:
            yield f"rules {name}: the hand was played with {played[name]}, not {value}"


def _print(recorded: dict[str, Any], verdict: Verdict, copy: Copy | None, code: str) -> None:
    findings = [
        *(f"Differs: {line}" for line in verdict.differences),
        *(f"Checked: {line}" for line in verdict.checked),
        *(f"Not checked: {line}" for line in verdict.unchecked),
    ]
    question = [_question(recorded, code)] if copy is Copy.MATCHES else []
    for block in filter(None, (_hand_lines(recorded), findings, question)):
        console().print("\n".join(block), end="\n\n", soft_wrap=True)
    if verdict.differences:
        ending, colour = "This receipt does NOT check out.", "red"
    elif copy is None:
        ending, colour = "This hand cannot be checked until its seed is revealed.", "yellow"
    else:
        ending, colour = _ENDINGS[copy], "green" if copy is Copy.MATCHES else "yellow"
    console().print(ending, style=f"bold {colour}", soft_wrap=True)


def _question(recorded: dict[str, Any], code: str) -> str:
    """Asks about what only the player knows. `repr` spells out any invisible character."""
    counter = recorded["counter"]
    number = codes.hand_number(code, recorded["seats"][recorded["seat"]]["commitment"], counter)
    when = "since you copied the code" if number else "after a Check or a new phrase"
    return (
        f"Is this right? It was hand {number or counter + 1} {when}, with the phrase "
        f"{recorded['phrase']!r}. If not, the host may have picked among shuffles."
    )


def _hand_lines(recorded: dict[str, Any]) -> list[str]:
    """Describes the hand as the receipt has it. A receipt too garbled to show gives no lines."""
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
