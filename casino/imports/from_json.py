"""Finds the accounts in JSON: lists of users, and objects by user id, at any depth."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from blackjack.errors import BlackjackError
from casino.imports import accounts
from casino.imports.accounts import SAMPLE, Account, has_id, split_key

MAX_VALUES = 10_000_000
_RED_BANK = "384734293238749"
_START = re.compile(r"(?s)(?:\s|(?://|#)[^\n]*|/\*.*?\*/|```\w*)*+(?=\{|\[\s*[\[\]{\d\"])")
"""Matches what may come before JSON: comments, or the fence of a message from a chat."""


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read(text: str, server: str) -> list[Account]:
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise BlackjackError(f"This JSON has over {MAX_VALUES:,} values. Split it, or use CSV.")
    try:
        document = _parse(text)
        if isinstance(document, dict) and _RED_BANK in document:
            document = _red_accounts(document[_RED_BANK])
        found = list(_accounts(document, [], [], {}, server))
    except RecursionError:
        raise BlackjackError("This JSON is nested too deeply to be read.") from None
    # A list that has this server is one of servers. One with only short ids may be of items.
    lists = {account.listed_in for account in found if has_id(account.user)}
    lists = lists or {account.listed_in for account in found}
    lists -= {account.listed_in for account in found if account.user == server}
    if users := [account for account in found if account.listed_in in lists]:
        return users
    if isinstance(document, dict) and "error" in document:
        raise BlackjackError(f"This is a website's error: {str(document['error'])[:80]!r}.")
    misplaced = "No id in it is a user's key, or stands beside the amounts in a list of users."
    raise BlackjackError(misplaced if has_id(text) else accounts.NEEDS_IDS)


def _accounts(
    node: Any, path: list[str], ids: list[str], values: dict[str, str], server: str
) -> Iterator[Account]:
    """Yields an account for each id below. Other values join `values`, the nearest account's."""
    if not isinstance(node, dict | list):
        values[".".join(path).replace("+", " ")[-90:].strip() or "amount"] = str(
            "" if node is None else node
        )
        return
    for row, (words, own, child) in enumerate(_entries(node, server), 1):
        below = path + words
        if not own:
            yield from _accounts(child, below, ids, values, server)
            continue
        account = Account(row, *accounts.owner(ids + own, server), f"{below}{len(ids)}", {})
        yield from _accounts(child, below, ids + own, account.values, server)
        if not (isinstance(child, dict) and child.keys() & {"users", "members"}):
            yield account


def _entries(node: Any, server: str) -> Iterator[tuple[list[str], list[str], Any]]:
    """Yields each child with its key's words and ids. A list's records hold their own ids."""
    if isinstance(node, dict):
        yield from ((*split_key(key), child) for key, child in node.items())
        return
    records = [child for child in node if isinstance(child, dict)]
    names = accounts.id_columns(records[:SAMPLE], server)
    for record in records:
        yield *accounts.take_ids(record, names), record


def _parse(text: str) -> Any:
    start = _START.match(text)
    skipped = start[0] if start else ""
    body = "\n" * skipped.count("\n") + text[len(skipped) :].rstrip().removesuffix("```")
    try:
        # Numbers stay text, so that none passes through a float.
        return json.loads(
            body, parse_float=_decimal, parse_int=str, parse_constant=str, object_pairs_hook=_object
        )
    except json.JSONDecodeError as error:
        at = body[error.pos : error.pos + 30]
        raise BlackjackError(f"This is not valid JSON, at {at!r}: {error}.") from None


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
