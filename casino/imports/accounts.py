"""Finds whose each value in a file is. A table's rows are read just as a JSON list's are."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from blackjack.errors import BlackjackError

SAMPLE = 50
"""This many rows are enough to tell what a column holds."""
MONEY = {"balance", "bankroll", "bal", "money", "credits", "coins", "chips", "cash", "wallet"}
NUMBER = re.compile(r"^\D{0,4}\d|\b\d|^\W?(?i:∞|inf(inity)?$)")
_ID = re.compile(r"(?<![^\W_])(?<!\d[.,])(?<!/)(?!(?<=:)\d+>)\d{17,20}(?![^\W_])")
"""Matches an id by its shape, but not one in a link or an emoji."""
_ROUNDED_ID = re.compile(r"\d[.,]\d+[eE]\+?1[6-9]|\d{1,3}(?:\D\d{3}){5,6}")
_START_AGAIN = "Start again from the original file, with that column formatted as text."

Records = Iterator[tuple[int, dict[str, Any]]]
"""Each record comes with the number of its row."""


class Account(NamedTuple):
    """A user and what the file says of them, still as its text."""

    row: int
    ids: list[str]
    """The user's id is the last, and a server's may come before it."""
    listed_in: str
    values: dict[str, str]


@lru_cache(maxsize=1024)
def plain_name(column: str) -> str:
    """Makes `User ID`, `user_id` and `old.userID` the same, and drops a unit such as `($)`."""
    return re.sub(r"\(.*\)|\[.*\]|^.*\.(?=\w)|[\W_]", "", column[-80:].lower())


def is_discord_id(user_id: int) -> bool:
    return user_id >= 10**16


def has_id(text: str) -> bool:
    return bool(_ID.search(text) or _ROUNDED_ID.fullmatch(text))


def mostly(fits: Callable[[str], object], cells: list[str]) -> bool:
    return 0 < len(cells) <= 2 * len(list(filter(fits, cells)))


def find(document: object, server: str) -> list[Account]:
    """Returns the users in parsed JSON, or in a table's `Records`."""
    found = list(_within(document, [], Account(0, [], "", {}), server))
    # A list that has only short ids may be of items, and one that has this server is of servers.
    lists = {account.listed_in for account in found if has_id(account.ids[-1])}
    users = lists - {account.listed_in for account in found if account.ids[-1] == server}
    if found := [account for account in found if account.listed_in in users or not lists]:
        return found
    raise BlackjackError(
        "This file has no Discord user ids as keys, or in a column or field beside the amounts. "
        "Add one named user_id: with Developer Mode on, right-click a member and Copy User ID."
    )


def _within(node: Any, path: list[str], outer: Account, server: str) -> Iterator[Account]:
    """Yields an account for each id below. Any other value joins the account around it."""
    if not isinstance(node, dict | list | Iterator):
        name = ".".join(path).replace("+", " ")[-90:].strip() or "amount"
        outer.values[name] = "" if node is None else str(node)
        return
    for row, words, own, child in _entries(node, server):
        account = outer
        if own:
            ids = outer.ids + own
            ids.sort(key=lambda each: each != server)  # a key may also be USER_SERVER
            account = Account(row, ids, f"{path + words}{len(outer.ids)}", {})
        yield from _within(child, path + words, account, server)
        if own and not (isinstance(child, dict) and child.keys() & {"users", "members"}):
            yield account


def _entries(node: Any, server: str) -> Iterator[tuple[int, list[str], list[str], Any]]:
    """Yields each child after its row, and after the words and the ids that it is filed under."""
    if isinstance(node, dict):
        yield from ((row, *_split_key(key), node[key]) for row, key in enumerate(node, 1))
        return
    if isinstance(node, list):
        node = ((row, child) for row, child in enumerate(node, 1) if isinstance(child, dict))
    top = list(islice(node, SAMPLE))
    columns = _id_columns([record for _, record in top], server)
    for row, record in chain(top, node):
        cells = [str(record.pop(name, "")) for name in columns]
        words, ids = _split_key(cells[-1]) if cells else ([], [])
        if not ids:
            yield row, [], cells, record  # a bad id is kept, so that its row is refused
        else:  # in quick.db, the key's words say what its one value is
            child = record.popitem()[1] if words and len(record) == 1 else record
            yield row, words, cells[:-1] + ids, child


def _split_key(key: str) -> tuple[list[str], list[str]]:
    """Returns the words and the ids in a cell or key, such as `money_SERVER_USER`."""
    ids = [key] if key.isdecimal() else _ID.findall(key)
    return re.findall(r"(?<![^_:-])[A-Za-z]+(?![^_:-])", key) if ids else [key], ids


def _id_columns(records: list[dict[str, Any]], server: str) -> list[str]:
    """Returns the column of servers' ids, if there is one, and then the column of users' ids."""
    columns = {
        name: [each[name] for each in records if isinstance(each.get(name), str) and each[name]]
        for name in dict.fromkeys(chain(*records))
        if plain_name(name) not in MONEY
    }

    def headed(*headings: str) -> list[str]:
        return [name for name in columns if plain_name(name) in headings]

    shaped = [name for name, ids in columns.items() if mostly(has_id, ids)]
    servers = headed("guildid", "serverid") + [name for name in shaped if server in columns[name]]
    users, named = [name for name in shaped if name not in servers], headed("userid", "discordid")
    users = [name for name in users if name in named] or users or named or headed("id")
    if len({tuple(_ID.findall(" ".join(columns[name]))) for name in users}) > 1:
        raise BlackjackError(f"Both {users[0]} and {users[1]} hold ids. Rename one to user_id.")
    return list(dict.fromkeys(servers[:1] + users[:1]))


def read_id(text: str) -> int:
    if text.isdecimal() and len(text) <= 20 and 0 < int(text) < 2**63:
        return int(text)
    if _ROUNDED_ID.fullmatch(text):
        raise BlackjackError(f"The user id was rounded by a spreadsheet. {_START_AGAIN}")
    raise BlackjackError("That is not a user id." if text else "The user id is missing.")


def refuse_rounded(user_ids: Collection[int]) -> None:
    """Excel keeps 15 digits and pads with zeros. One real id may end so, but not most of them."""
    long = list(filter(is_discord_id, user_ids))
    rounded = [user_id for user_id in long if not str(user_id)[15:].strip("0")]
    if len(rounded) > max(1, len(long) / 2):
        raise BlackjackError(f"A spreadsheet has rounded ids such as {rounded[0]}. {_START_AGAIN}")
