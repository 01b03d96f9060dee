"""Finds the balances in a spreadsheet or another table."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from blackjack.errors import BlackjackError
from blackjack.sheets import TITLE_ROWS, Headings, Row, read_table
from casino.imports import rows
from casino.imports.rows import COLUMN_NAMES, RawBalance, plain_key

# The likeliest headings come first.
_USER = ("userid", "discordid", "discorduserid", "memberid", "playerid", "uid", "id")
_NAME = ("displayname", "nickname", "name", "username", "user", "member", "player", "discord")
_ANY_USER = re.compile(r"u?id|user|.*(?:userid|member|player|discord).*")
_ANY_AMOUNT = re.compile("|".join(COLUMN_NAMES))
_ID = re.compile(r"(?:<@!?)?\d{15,20}>?|\d[.,]\d+[eE]\+?\d\d")
_AMOUNT = re.compile(r"\W*\d[\d\W]*")
_SPILLED = "It has more cells than it should. Put quotes around an amount that has a comma."


class _Columns(NamedTuple):
    keys: list[str]
    user: int
    amounts: list[int]
    name: int | None
    server: int | None = None


def read(text: str, asked: tuple[str, ...]) -> Iterator[RawBalance]:
    def key_of(cell: str) -> str:
        """Only the letters count, as in `Coins 2024`, unless the admin named this column."""
        return key if (key := plain_key(cell)) in asked else re.sub("[^a-z]", "", key)

    def column_of(cell: str) -> str | None:
        if _ID.fullmatch(cell):
            return "an id, which no header has"
        if (key := key_of(cell)) in asked or _ANY_AMOUNT.fullmatch(key):
            return "amount"
        return "user" if _ANY_USER.fullmatch(key) else None

    table = read_table(text, Headings(column_of, lambda names: names == {"user", "amount"}))
    top = list(islice(table, TITLE_ROWS))
    if header := next((row for row in top if row.columns), None):
        top = top[top.index(header) + 1 :]
        columns = _named_columns(list(map(key_of, header.cells)), top, asked)
    elif asked:
        raise BlackjackError(f"No row has both the headings user_id and {asked[0]}.")
    else:
        columns = _unnamed_columns(top)
        # A row with an amount is no title, however its id is mistyped.
        while not (_has_id(top[0]) or _AMOUNT.fullmatch(top[0].at(columns.amounts[0]))):
            del top[0]
    for row in chain(top, table):
        if not (header and row.columns == header.columns) and not _is_remark(row, columns):
            user, name, server = map(row.at, (columns.user, columns.name, columns.server))
            amounts = tuple(map(row.at, columns.amounts))
            yield RawBalance(
                row.number, user, amounts, name, server, _split_amount_fault(row, columns)
            )


def _has_id(row: Row) -> bool:
    return any(map(_ID.fullmatch, row.cells))


def _named_columns(keys: list[str], data: list[Row], asked: tuple[str, ...]) -> _Columns:
    def places(*words: str) -> list[int]:
        return [place for word in words for place, key in enumerate(keys) if key == word]

    amounts = places(*rows.amount_keys(dict.fromkeys(keys), asked, COLUMN_NAMES))
    users = places(*_USER, *filter(_ANY_USER.fullmatch, keys))
    users = [place for place in users if place not in amounts] or users
    with_ids = {n for row in data for n, cell in enumerate(row.cells) if _ID.fullmatch(cell)}
    user = next((place for place in users if place in with_ids), users[0])
    if any(keys.count(keys[place]) > 1 for place in (user, *amounts)):
        raise BlackjackError("Two columns have the same heading. Rename one, or use --key.")
    if user not in with_ids and keys[user] == "id" and with_ids - {*amounts}:
        raise BlackjackError("The column headed ID holds no user ids. Head the right one user_id.")
    if data and not any(re.match(r"\D{0,3}\d", row.at(user)) for row in data):
        raise BlackjackError(rows.NEEDS_IDS)
    name = next((place for place in places(*_NAME) if place not in {user, *with_ids}), None)
    return _Columns(keys, user, amounts, name, next(iter(places("guildid", "serverid")), None))


def _unnamed_columns(top: list[Row]) -> _Columns:
    """Without a header, the balance is the only column of numbers besides ids and ranks."""
    if not (data := list(filter(_has_id, top))):
        raise BlackjackError(f"No row names the columns user_id and balance. {rows.NEEDS_IDS}")
    filled = [place for place, cell in enumerate(data[0].cells) if cell]
    user = next(place for place in filled if _ID.fullmatch(data[0].at(place)))
    others = [place for place in filled if place != user]
    if user and all(row.at(filled[0]).strip("#.") == str(n) for n, row in enumerate(data, 1)):
        others = others[1:] or others
    numbers = {n: sum(bool(re.match(r"\W*\d", row.at(n))) for row in data) for n in others}
    amounts = [place for place in others if len(others) == 1 or numbers[place] > len(data) / 2]
    if len(amounts) != 1:
        raise BlackjackError("No row names the columns. Head the balance's column balance.")
    names = [place for place in others if place not in amounts]
    return _Columns([""] * len(data[0].cells), user, amounts, names[0] if len(names) == 1 else None)


def _is_remark(row: Row, columns: _Columns) -> bool:
    """Says whether this is a comment or a row of totals."""
    if row.at(columns.user)[:1].isdigit() or _has_id(row):
        return False
    first = next(filter(None, row.cells)).lower().rstrip(":")
    is_comment = first.startswith("#") and not _AMOUNT.fullmatch(row.at(columns.amounts[0]))
    return is_comment or first in ("total", "totals", "sum", "grand total")


def _split_amount_fault(row: Row, columns: _Columns) -> str:
    """Unquoted, the rest of 1,500 lands in the next cell, which should hold a name or nothing."""
    amount = columns.amounts[0]
    could_spill = columns.keys[amount + 1 : amount + 2] in ([""], ["name"], ["username"])
    is_split = re.fullmatch(r"\D?\d{1,3},\d{2,3}(\.\d\d)?", ",".join(row.cells[amount:][:2]))
    return _SPILLED if any(row.cells[len(columns.keys) :]) or (could_spill and is_split) else ""
