"""Balances from UnbelievaBoat's API, Red-DiscordBot's bank, or a home-made bot's file."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from blackjack.errors import BlackjackError
from bot.host.imports.rows import CASH, NEEDS_IDS, SEVERAL_SERVERS, Listed

_RED_BANK = "384734293238749"
_MONEY = ("balance", "money", "coins", "credits", "chips", *CASH)


def read(text: str, guild_id: int) -> Iterator[Listed]:
    try:
        # Numbers stay text, so that none passes through a float.
        found = json.loads(
            text, parse_float=_decimal, parse_int=str, parse_constant=str, object_pairs_hook=_object
        )
    except BlackjackError:
        raise
    except (ValueError, RecursionError) as error:
        raise BlackjackError(f"This is not valid JSON: {error}.") from None
    if isinstance(found, dict) and _RED_BANK in found:
        return _red(found[_RED_BANK], guild_id)
    users = found.get("users", found) if isinstance(found, dict) else found
    if isinstance(users, list):
        if len({_text(user, "guildid", "serverid") for user in users} - {""}) > 1:
            raise BlackjackError(SEVERAL_SERVERS)
        return (
            _listed(f"Row {number}", _text(user, "userid", "id"), user)
            for number, user in enumerate(users, 1)
        )
    if not isinstance(users, dict):
        raise BlackjackError("This JSON is neither a list of users nor balances by user id.")
    if said := _text(users, "error", "message"):
        raise BlackjackError(f"This is an error that a website gave, not balances: {said[:80]!r}.")
    if users and not any(map(str.isdecimal, users)):
        raise BlackjackError(NEEDS_IDS)
    by_server = any(key.isdecimal() for one in users for key in _part(users, one))
    return _by_user(_of_server(users, guild_id) if by_server else users)


def _red(bank: Any, guild_id: int) -> Iterator[Listed]:
    if _part(bank, "GLOBAL").get("is_global") is True:
        accounts = _part(bank, "USER")
    else:
        accounts = _of_server(_part(bank, "MEMBER"), guild_id)
    # Red leaves out a value that is still its default, which for a balance is 0.
    return _by_user(
        {
            user: {"balance": "0"} | one if isinstance(one, dict) else None
            for user, one in accounts.items()
        }
    )


def _of_server(servers: dict[str, Any], guild_id: int) -> dict[str, Any]:
    if str(guild_id) not in servers:
        others = ", ".join(list(servers)[:10]) or "none"
        raise BlackjackError(f"This bank has no server {guild_id}. Its servers: {others[:250]}.")
    return _part(servers, str(guild_id))


def _by_user(accounts: dict[str, Any]) -> Iterator[Listed]:
    for number, (user, account) in enumerate(accounts.items(), 1):
        yield _listed(f"Row {number} (user {user[:20]!r})", user, account)


def _listed(where: str, user: str, account: Any) -> Listed:
    if isinstance(account, str):
        return Listed(where, user, account, ".")
    name, values = _text(account, "name", "username"), _values(account)
    if total := _text(account, "total"):
        return Listed(where, user, total, ".", name=name)
    money, banks = (
        [key for key in _MONEY if key in values],
        [key for key in values if "bank" in key],
    )
    is_plain = len(money) <= 1 and (not banks or (banks == ["bank"] and money != ["balance"]))
    is_read = all(isinstance(values[key], str) for key in (*money, *banks))
    unclear = f"It has {' and '.join(money + banks)[:80]}. Give their sum, as a number, as total."
    fault = None if is_plain and is_read else unclear
    return Listed(where, user, _text(account, *money), ".", fault, name, _text(account, "bank"))


def _decimal(text: str) -> str:
    """Less the noise that a sum of floats leaves, as in 750.3000000000001."""
    if re.fullmatch(r"-?\d{1,15}\.\d\d(0{7,}|9{7,})\d{1,3}", text):
        return f"{Decimal(text):.2f}"
    return text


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


def _values(parent: Any) -> dict[str, Any]:
    """By key, however that is spelled: `user_id` and `userID` are both `userid`."""
    pairs = parent.items() if isinstance(parent, dict) else ()
    return {key.lower().replace("_", ""): value for key, value in pairs}


def _text(parent: Any, *keys: str) -> str:
    values = _values(parent)
    return next((values[key] for key in keys if isinstance(values.get(key), str)), "")
