"""Parses another bot's JSON without losing a digit or a duplicate."""

import json
import re
from collections import Counter
from decimal import Decimal
from typing import Any

from blackjack.errors import BlackjackError

MAX_VALUES = 10_000_000
_RED_BANK = "384734293238749"
_START = re.compile(r"(?s)(?:\s|(?://|#)[^\n]*|/\*.*?\*/|```\w*)*+(?=\{|\[\s*[\[\]{\d\"])")
"""Matches what may come before JSON: comments, or the fence of a message from a chat."""


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read(text: str) -> object:
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise BlackjackError(f"This JSON has over {MAX_VALUES:,} values. Split it, or use CSV.")
    body = _START.sub(lambda start: "\n" * start[0].count("\n"), text, 1).rstrip("`\r\n ")
    try:
        # Numbers stay text, so that none passes through a float.
        found = json.loads(body, parse_float=_decimal, parse_int=str, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        at = body[error.pos : error.pos + 30]
        raise BlackjackError(f"This is not valid JSON, at {at!r}: {error}.") from None
    return _red_bank(found[_RED_BANK]) if isinstance(found, dict) and _RED_BANK in found else found


def _red_bank(bank: Any) -> object:
    """Red-DiscordBot uses either its global bank or its servers', and leaves out a balance of 0."""
    try:
        is_global = bank.get("GLOBAL", {}).get("is_global") is True
        return {
            server: {user: {"balance": each.get("balance", "0")} for user, each in users.items()}
            for server, users in ({"": bank["USER"]} if is_global else bank["MEMBER"]).items()
        }
    except (AttributeError, KeyError):
        raise BlackjackError("This is Red-DiscordBot's bank, but it has no accounts.") from None


def _decimal(text: str) -> str:
    """Drops the noise that a sum of floats leaves, as in 750.3000000000001, and a third zero."""
    is_noisy = re.fullmatch(r"-?\d{1,15}\.\d\d(0|(0{7,}|9{7,})\d{1,3})", text)
    return f"{Decimal(text):.2f}" if is_noisy else text


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would silently keep the last of two entries for one user."""
    if len(values := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise BlackjackError(f"{key[:40]!r} is a duplicate: it is listed twice in one object.")
    return values
