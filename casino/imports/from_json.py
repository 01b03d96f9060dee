"""Finds the balances in JSON: a list of users, or an object by user id, at any depth."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from blackjack.errors import BlackjackError
from casino.imports import rows
from casino.imports.rows import RawBalance, amount_keys, is_discord_id, plain_key

MAX_VALUES = 10_000_000
_SAMPLE = 50
"""This many accounts are enough to tell what a list holds."""
_RED_BANK = "384734293238749"
_ID_KEYS = ("userid", "discordid", "memberid", "id", "user", "uid")
_MONEY = re.compile(f"balances?|bankroll|total|bal|{rows.MONEY}")
_AMOUNT_NAMES = (_MONEY.pattern, "amount|points")
_GENERAL_KEY = re.compile(r"users|members|players|accounts|economy|data|guilds|servers|\d*")


class _Accounts(NamedTuple):
    path: tuple[str, ...]
    """These keys lead to the list from the top of the file."""
    users: list[tuple[str, Any]]

    def has_discord_ids(self) -> bool:
        return any(is_discord_id(user) for user, _ in self.users[:_SAMPLE])

    def has_money(self, asked: tuple[str, ...] = ()) -> bool:
        sample = (_fields(account, self.path[-1], asked) for _, account in self.users[:_SAMPLE])
        return any(_MONEY.fullmatch(k) or k in (*asked, "bank") for each in sample for k in each)

    def is_named(self, key: str) -> bool:
        return key in self.path or key == "".join(self.path)


def read(text: str, guild_id: int, asked: tuple[str, ...]) -> Iterator[RawBalance]:
    document = _parse(text)
    if isinstance(document, dict) and _RED_BANK in document:
        document = _red_accounts(document[_RED_BANK])
    lists: dict[tuple[str, ...], _Accounts] = {}
    for path, users in _lists(document, ("",), str(guild_id), asked):
        lists.setdefault(path, _Accounts(path, [])).users.extend(users)
    if said := not lists and _text(_fields(document, "", asked), "error", "message"):
        raise BlackjackError(f"This is an error that a website gave, not balances: {said[:80]!r}.")
    chosen = _choose(list(lists.values()), asked)
    under = "" if any(map(chosen.is_named, asked)) else chosen.path[-1]
    present = {key: None for _, account in chosen.users for key in _fields(account, under, asked)}
    wanted = [key for key in asked if key in present or not chosen.is_named(key)]
    keys = amount_keys(present, wanted, _AMOUNT_NAMES)
    for number, (user, account) in enumerate(chosen.users, 1):
        fields = _fields(account, under, asked)
        amounts = [str(fields[key])[:99] for key in keys if key in fields]
        name, server = _text(fields, "name", "username"), _text(fields, "guildid", "serverid")
        yield RawBalance(number, user, amounts, name, server, "")


def _choose(lists: list[_Accounts], asked: tuple[str, ...]) -> _Accounts:
    """Narrows the lists by each sign in turn, and refuses to choose among those that are left."""
    # Beside a list of banks there may be one of wallets, under any name.
    has_banks = any(accounts.path[-1] == "bank" for accounts in lists)
    signs: tuple[Callable[[_Accounts], bool], ...] = (
        lambda accounts: "".join(accounts.path) in asked,
        lambda accounts: any(map(accounts.is_named, asked)),
        _Accounts.has_discord_ids,
        lambda accounts: accounts.has_money(asked) and not has_banks,
        lambda accounts: accounts.path == ("", "users") and accounts.has_money(asked),
    )
    for sign in signs:
        lists = list(filter(sign, lists)) or lists
    if not lists:
        raise BlackjackError(rows.NEEDS_IDS)
    if len(lists) > 1:
        names = ", ".join(".".join(filter(None, accounts.path)) for accounts in lists)[:150]
        raise BlackjackError(f"It lists users under {names}. Name one of these with --key.")
    return lists[0]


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


def _lists(
    node: Any, path: tuple[str, ...], server: str, asked: tuple[str, ...]
) -> Iterator[_Accounts]:
    """Yields each list of accounts that is not another server's."""

    def below(entries: list[tuple[str, Any]]) -> Iterator[_Accounts]:
        for key, child in entries:
            yield from _lists(child, (*path, plain_key(key)), server, asked)

    if len(path) > 20 or not isinstance(node, dict | list):
        return
    here = _Accounts(path, _by_id(node) if isinstance(node, list) else list(node.items()))
    if not (ids := [user for user, _ in here.users if user.isdecimal()]):
        yield from below(here.users)
    elif ours := [*below([entry for entry in here.users if entry[0] == server])]:
        yield from ours
    elif not any(_are_members(inner, here, asked) for inner in below(here.users[:_SAMPLE])):
        yield here
    elif _GENERAL_KEY.fullmatch(path[-1]):
        raise rows.other_servers(server, ids)


def _are_members(inner: _Accounts, outer: _Accounts, asked: tuple[str, ...]) -> bool:
    """Says whether `inner` lists users, which makes the ids of `outer` those of servers."""
    holds_users = inner.has_money() or bool(re.fullmatch(r"users|members|\d+", inner.path[-1]))
    return holds_users and (inner.has_discord_ids() or not outer.has_money(asked))


def _by_id(accounts: list[Any]) -> list[tuple[str, Any]]:
    """Where one key holds Discord's ids and another numbers the rows, the first is the user."""
    sample = [_fields(account, "", ()) for account in accounts[:_SAMPLE]]
    keys = [key for key in _ID_KEYS if any(is_discord_id(_text(each, key)) for each in sample)]
    return [(_text(_fields(account, "", ()), *keys or _ID_KEYS), account) for account in accounts]


def _fields(account: Any, under: str, asked: tuple[str, ...]) -> dict[str, Any]:
    """Returns an account's values by key. A bare number takes the key that its list is under."""
    if not isinstance(account, dict):
        key = "amount" if _GENERAL_KEY.fullmatch(under) else under
        return {"total" if under == "users" else key: account}
    fields = {plain_key(key): value for key, value in account.items() if not key.isdecimal()}
    if any(key in asked or _MONEY.fullmatch(key) for key in fields):
        return fields
    parts = [_fields(part, "", asked) for part in fields.values() if isinstance(part, dict)]
    with_money = [part for part in parts if part.keys() & {*asked, "balance", "wallet", "money"}]
    return with_money[0] | fields if len(with_money) == 1 else fields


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
