"""Balances from UnbelievaBoat's API reply or Red-DiscordBot's bank file."""

import json
from collections.abc import Iterator
from typing import Any

from blackjack.errors import BlackjackError
from bot.host.imports.rows import Listed

_RED_BANK = "384734293238749"


def read(text: str, guild_id: int) -> Iterator[Listed]:
    try:
        # Numbers stay text, so that none passes through a float.
        found = json.loads(
            text, parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_object
        )
    except BlackjackError:
        raise
    except (ValueError, RecursionError) as error:
        raise BlackjackError(f"This is not valid JSON: {error}.") from None
    if isinstance(found, dict) and _RED_BANK in found:
        return _red(found[_RED_BANK], guild_id)
    users = found.get("users") if isinstance(found, dict) else found
    if not isinstance(users, list):
        raise BlackjackError("This JSON is neither UnbelievaBoat's list of users nor Red's bank.")
    return (
        Listed(f"Row {number}", _text(user, "user_id"), _text(user, "total"), ".")
        for number, user in enumerate(users, 1)
    )


def _red(bank: Any, guild_id: int) -> Iterator[Listed]:
    members = _part(bank, "MEMBER")
    if _part(bank, "GLOBAL").get("is_global") is True:
        accounts = _part(bank, "USER")
    elif str(guild_id) in members:
        accounts = _part(members, str(guild_id))
    else:
        others = ", ".join(list(members)[:10]) or "none"
        raise BlackjackError(f"This bank has no server {guild_id}. Its servers: {others[:250]}.")
    for number, (user, account) in enumerate(accounts.items(), 1):
        # Red leaves out a value that is still its default, which for a balance is 0.
        balance = _text(
            {"balance": "0"} | account if isinstance(account, dict) else None, "balance"
        )
        yield Listed(f"Row {number} (user {user[:20]!r})", user, balance, ".")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would silently keep the last of two entries for one user."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BlackjackError(f"{key[:40]!r} is a duplicate: it is listed twice in one object.")
        found[key] = value
    return found


def _part(parent: Any, key: str) -> dict[str, Any]:
    part = parent.get(key) if isinstance(parent, dict) else None
    return part if isinstance(part, dict) else {}


def _text(parent: Any, key: str) -> str:
    value = parent.get(key) if isinstance(parent, dict) else None
    return value if isinstance(value, str) else ""
