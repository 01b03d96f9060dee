"""Finds the balances in JSON: a list of users, or an object by user id, at any depth."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from typing import Any

from blackjack.errors import BlackjackError
from cogs.workers.imports import rows
from cogs.workers.imports.rows import ANY_AMOUNT, Listed, amount_keys, plain_key

MAX_VALUES = 10_000_000
_RED_BANK = "384734293238749"
_ID_KEYS = ("userid", "discordid", "memberid", "id", "user")
_NAMES_NO_AMOUNT = re.compile(r"users|members|players|accounts|economy|data|guilds|servers|\d*")


def read(text: str, guild_id: int, asked: tuple[str, ...]) -> Iterator[Listed]:
    document = _parse(text)
    if isinstance(document, dict) and _RED_BANK in document:
        document = _red_accounts(document[_RED_BANK])
    lists: dict[tuple[str, ...], list[tuple[str, Any]]] = {}
    for path, users in _lists(document, ("",), str(guild_id), asked):
        lists.setdefault(path, []).extend(users)
    chosen = [path for path in lists if asked and {*asked} <= {*path}]
    likely = chosen or [path for path in lists if _has_money(lists[path], path[-1], asked)]
    if said := not lists and _text(_fields(document, "", asked), "error", "message"):
        raise BlackjackError(f"This is an error that a website gave, not balances: {said[:80]!r}.")
    if not lists:
        raise BlackjackError(rows.NEEDS_IDS)
    if len(likely or lists) > 1:
        names = ", ".join(".".join(path[1:]) for path in (likely or lists))[:200]
        raise BlackjackError(f"It lists users under {names}. Name one of these with --key.")
    (path,) = likely or lists
    for number, (user, account) in enumerate(lists[path], 1):
        fields = _fields(account, path[-1], asked)
        keys = amount_keys(tuple(fields), asked or ("total",))
        amounts = [str(fields[key])[:99] for key in keys if chosen or {*asked} <= {*keys}]
        unclear = "" if amounts else "The balance is missing, or --key has to name it."
        name, server = _text(fields, "name", "username"), _text(fields, "guildid", "serverid")
        yield Listed(number, user, amounts, name, server, unclear)


def _parse(text: str) -> Any:
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise BlackjackError(f"This JSON has over {MAX_VALUES:,} values. Split it, or use CSV.")
    try:
        # Numbers stay text, so that none passes through a float.
        return json.loads(
            text, parse_float=_decimal, parse_int=str, parse_constant=str, object_pairs_hook=_object
        )
    except (json.JSONDecodeError, RecursionError) as error:
        raise BlackjackError(f"This is not valid JSON: {error}.") from None


def _lists(node: Any, path: tuple[str, ...], server: str, asked: tuple[str, ...]) -> Iterator[Any]:
    """Yields each list of user ids and accounts, with the keys that lead to it, for one server."""
    if len(path) > 20 or not isinstance(node, dict | list):
        return
    if isinstance(node, list):
        users = [(_text(_fields(user, "", asked), *_ID_KEYS), user) for user in node]
    else:
        users = list(node.items())
    ids = [user for user, _ in users if user.isdecimal()]
    below = (_lists(child, (*path, plain_key(key)), server, asked) for key, child in users)
    if server in ids and (ours := [*_lists(dict(users)[server], (*path, server), server, asked)]):
        yield from ours
    elif not ids:
        yield from chain.from_iterable(below)
    elif _has_money(users, path[-1], asked) or not any(chain.from_iterable(below)):
        yield path, users
    elif _NAMES_NO_AMOUNT.fullmatch(path[-1]):
        raise BlackjackError(f"It has no server {server}. Its servers: {', '.join(ids)[:250]}.")


def _has_money(users: list[tuple[str, Any]], under: str, asked: tuple[str, ...]) -> bool:
    keys = {key for _, account in users[:50] for key in _fields(account, under, asked)}
    return any(key in asked or ANY_AMOUNT.fullmatch(key) or key == "bank" for key in keys)


def _fields(account: Any, under: str, asked: tuple[str, ...]) -> dict[str, Any]:
    """Returns an account's values by key. A bare number takes the key that its list is under."""
    if not isinstance(account, dict):
        return {"total" if _NAMES_NO_AMOUNT.fullmatch(under) else under: account}
    fields = {plain_key(key): value for key, value in account.items() if not key.isdecimal()}
    if any(key in asked or ANY_AMOUNT.fullmatch(key) for key in fields):
        return fields
    parts = [_fields(part, "", asked) for part in fields.values() if isinstance(part, dict)]
    purses = [part for part in parts if part.keys() & {*asked, "balance", "wallet", "money"}]
    return purses[0] | fields if len(purses) == 1 else fields


def _red_accounts(bank: Any) -> Any:
    """Red-DiscordBot uses either its global bank or its servers', and leaves out a balance of 0."""

    def filled(users: Any) -> Any:
        return {user: {"balance": "0"} | account for user, account in users.items()}

    try:
        if bank.get("GLOBAL", {}).get("is_global") is True:
            return filled(bank["USER"])
        return {server: filled(users) for server, users in bank["MEMBER"].items()}
    except (AttributeError, KeyError, TypeError):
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


def _text(fields: dict[str, Any], *keys: str) -> str:
    return next((fields[key] for key in keys if isinstance(fields.get(key), str)), "")
