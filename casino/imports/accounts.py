"""What tables and JSON have in common: accounts, and the ids that say whose they are."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from blackjack.errors import BlackjackError

SAMPLE = 50
"""This many rows are enough to tell what a column holds."""
MONEY = {"balance", "bankroll", "bal", "money", "credits", "coins", "chips", "cash", "wallet"}
NUMBER = re.compile(r"\D{0,4}\d|\W?(?i:∞|inf(inity)?$)")
NEEDS_IDS = (
    "This file has no Discord user ids, and a name is not enough to find a player. Add a column "
    "user_id: with Developer Mode on, right-click a member and choose Copy User ID."
)
_ID = re.compile(r"(?<![^\W_])(?<!\d[.,])\d{17,20}(?![^\W_])")
_ROUNDED_ID = re.compile(r"\d[.,]\d+[eE]\+?1[6-9]|\d{1,3}(?:\D\d{3}){5,6}")
_START_AGAIN = "Start again from the original file, with that column formatted as text."


class Account(NamedTuple):
    """A user and what the file says of them, still as its text."""

    row: int
    user: str
    server: str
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


def split_key(key: str) -> tuple[list[str], list[str]]:
    """Returns the words and the ids in a cell or key, such as `money_SERVER_USER`."""
    if key.isdecimal():
        return [], [key]
    if not (ids := _ID.findall(key)):
        return [key], []
    return re.findall(r"(?<![^_:-])[A-Za-z]+(?![^_:-])", key), ids


def take_ids(record: dict[str, Any], columns: list[str]) -> tuple[list[str], list[str]]:
    """Takes the ids out of a record, and returns them as `split_key` does. A bad id is kept."""
    ids = [str(record.pop(name, "")) for name in columns]
    words, found = split_key(ids[-1]) if ids else ([], [])
    return (words, ids[:-1] + found) if found else ([], ids)


def owner(ids: Sequence[str], server: str) -> tuple[str, str]:
    """Returns the user and their server. A server's id comes first, unless it is known by sight."""
    if ids[1:] and server in ids:
        return next((other for other in reversed(ids) if other != server), server), server
    return ids[-1], ids[0] if ids[1:] else ""


def id_columns(rows: Sequence[Mapping[str, Any]], server: str) -> list[str]:
    """Returns the column of servers' ids, if there is one, and then the column of users' ids."""
    names = dict.fromkeys(name for row in rows for name in row if plain_name(name) not in MONEY)
    columns = {
        name: [row[name] for row in rows if isinstance(row.get(name), str) and row[name]]
        for name in names
    }
    shaped = [name for name, ids in columns.items() if 0 < len(ids) <= 2 * sum(map(has_id, ids))]
    servers = [name for name in names if plain_name(name) in ("guildid", "serverid")]
    servers += [name for name in shaped if server in columns[name]]
    headed = [name for name in names if plain_name(name) in ("userid", "discordid")]
    users = [name for name in shaped if name not in servers]
    users = [name for name in users if name in headed] or users or headed
    users = users or [name for name in names if plain_name(name) == "id"]
    if len({tuple(_ID.findall(" ".join(columns[name]))) for name in users}) > 1:
        raise BlackjackError(f"Both {users[0]} and {users[1]} hold ids. Name the users' user_id.")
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
