"""A finished round's receipt, and the check that anyone can run on it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from blackjack import fairness
from blackjack.deck import SHUFFLE_VERSION, Deck
from blackjack.errors import BlackjackError, IllegalMoveError
from blackjack.round import Round
from blackjack.rules import RULES, Rules, dump_rules
from blackjack.view import RoundView, dump_result, view

RECEIPT_VERSION = 1
_FIRST_RULES = 13
"""Receipts always name this many rules. A later one is named only where it is on, so that older
checkers can read every hand that they can deal."""


@dataclass(frozen=True, slots=True)
class Proof:
    """Holds one player's part in a round's seed."""

    seat: int
    phrase: str
    counter: int
    server_seed: bytes | None
    """The seed is None while it is secret."""


@dataclass(frozen=True, slots=True)
class Verdict:
    differences: tuple[str, ...]
    checked: tuple[str, ...]
    unchecked: tuple[str, ...]


def write_receipt(
    round_id: str,
    seen: RoundView,
    moves: Sequence[str],
    keys: Sequence[tuple[bytes, bytes]],
    proof: Proof,
) -> dict[str, Any]:
    """Returns the receipt, ready for JSON. `keys` holds each seat's commitment and hand key."""
    result = dump_result(seen)
    for seat, (commitment, hand_key) in zip(result["seats"], keys, strict=True):
        seat.update(commitment=commitment.hex(), hand_key=hand_key.hex())
    return {
        "receipt": RECEIPT_VERSION,
        "shuffle": SHUFFLE_VERSION,
        "round": round_id,
        "rules": _named(seen.rules),
        "seat": proof.seat,
        "server_seed": proof.server_seed.hex() if proof.server_seed else None,
        "phrase": proof.phrase,
        "counter": proof.counter,
        "moves": list(moves),
        **result,
    }


def _named(rules: Rules) -> dict[str, Any]:
    changed: dict[str, Any] = json.loads(dump_rules(rules))
    return dict(list(asdict(rules).items())[:_FIRST_RULES]) | changed


def verify(receipt: Any) -> Verdict:
    """Replays a parsed receipt. Raises BlackjackError if it is too damaged or too new to check."""
    try:
        return _verify(receipt)
    except BlackjackError:
        raise
    except KeyError as error:
        raise BlackjackError(f"This is not a whole receipt: {error} is missing.") from None
    except (TypeError, ValueError, IndexError, AttributeError) as error:
        raise BlackjackError(f"This receipt holds a value of the wrong kind: {error}.") from None


def _verify(receipt: dict[str, Any]) -> Verdict:
    if any(differences({"receipt": RECEIPT_VERSION, "shuffle": SHUFFLE_VERSION}, receipt)):
        raise BlackjackError("This receipt's version is unknown here. Update and try again.")
    if unknown := sorted(receipt["rules"].keys() - {rule.name for rule in RULES}):
        raise BlackjackError(f"The rule {unknown[0]!r} is unknown here. Update and try again.")
    if type(receipt["seat"]) is not int or receipt["seat"] not in range(len(receipt["seats"])):
        raise BlackjackError("This receipt's seat is not one of its seats.")
    faults = list(_replay(receipt))
    checked = ["The cards follow from the hand keys.", "The payout follows from the cards."]
    unchecked = []
    if receipt["server_seed"] is None:
        unchecked.append(
            "The commitment, phrase and counter: the server seed is still secret. Open the hand "
            "in /history and press Check, which reveals it in a new receipt."
        )
    else:
        faults += _check_seed(receipt)
        committed = receipt["seats"][receipt["seat"]]["commitment"]
        checked.append(f"The server seed matches the commitment {committed}.")
        checked.append("The hand key follows from the server seed, phrase and counter.")
    if len(receipt["seats"]) > 1:
        unchecked.append("The other seats' hand keys: only their own receipts can prove those.")
    return Verdict(tuple(faults), () if faults else tuple(checked), tuple(unchecked))


def _check_seed(receipt: dict[str, Any]) -> Iterator[str]:
    mine = receipt["seats"][receipt["seat"]]
    seed = _from_hex(receipt["server_seed"], "server_seed")
    if fairness.commitment(seed) != _from_hex(mine["commitment"], "commitment"):
        yield "commitment: it is not the SHA-256 of this server seed"
    if type(receipt["counter"]) is not int or receipt["counter"] < 0:
        yield "counter: it is not a whole number from 0 up"
    key = fairness.hand_key(seed, receipt["phrase"], receipt["counter"])
    if key != _from_hex(mine["hand_key"], "hand_key"):
        yield "hand key: it does not follow from this server seed, phrase and counter"


def _replay(receipt: dict[str, Any]) -> Iterator[str]:
    rules, seats = Rules(**receipt["rules"]), receipt["seats"]
    seed = fairness.round_seed(_from_hex(seat["hand_key"], "hand_key") for seat in seats)
    dealt = Round.deal(rules, Deck.shuffled(rules.decks, seed), [seat["bet"] for seat in seats])
    try:
        played = dealt.play(*receipt["moves"])
    except IllegalMoveError as error:
        yield f"moves: they do not fit the cards that the hand keys deal. {error}"
        return
    if played.is_over:
        yield from differences({"moves": list(map(str, played.moves))}, receipt)
        yield from differences(dump_result(view(played)), receipt)
    else:
        yield "moves: they do not finish the round that the hand keys deal"


def differences(replayed: Any, recorded: Any, path: str = "") -> Iterator[str]:
    """Describes each place where a record differs from its replay."""
    if isinstance(replayed, dict):
        for name, value in replayed.items():
            yield from differences(value, recorded[name], f"{path} {name}")
    elif isinstance(replayed, list) and len(replayed) == len(recorded):
        for number, pair in enumerate(zip(replayed, recorded, strict=True), 1):
            yield from differences(*pair, f"{path.removesuffix('s')} {number}")
    elif replayed != recorded or isinstance(recorded, bool):  # Python takes False for 0
        yield f"{path.strip()}: recorded as {recorded!r}, but the replay gives {replayed!r}"


def _from_hex(text: str, name: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError:
        raise BlackjackError(f"This receipt's {name} is not hexadecimal.") from None
