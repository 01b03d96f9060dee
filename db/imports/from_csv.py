"""Balances from a spreadsheet."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from blackjack.errors import BlackjackError
from blackjack.sheets import read_rows
from db.imports.rows import Listed, looks_rounded

# Likeliest first.
_USER = (
    "userid",
    "discordid",
    "discorduserid",
    "memberid",
    "playerid",
    "uid",
    "id",
    "user",
    "member",
    "player",
)
_AMOUNT = (
    "balance",
    "bankroll",
    "total",
    "amount",
    "money",
    "credits",
    "coins",
    "chips",
    "cash",
    "points",
    "bal",
)
_ID_LIKE = re.compile(r"(?:<@!?)?\d{15,20}>?|\d[.,]\d+[eE]\+?\d\d")
_TITLE_ROWS = 50


class _Columns(NamedTuple):
    user: int
    amount: int
    width: int


def read(text: str) -> Iterator[Listed]:
    rows = read_rows(text)
    top = list(islice(rows, _TITLE_ROWS))
    columns, skip = _find_columns([cells for _, cells in top])
    listed = [
        (number, *_cells(cells, columns))
        for number, cells in chain(top[skip:], rows)
        if not _is_aside(cells, columns)
    ]
    if looks_rounded([user for _, user, _, _ in listed]):
        raise BlackjackError(
            f"Row {listed[0][0]} and on: every user id ends in zeros, so a spreadsheet has rounded "
            "them. Start again from the original file, with that column formatted as text."
        )
    point = _decimal_mark([amount for _, _, amount, _ in listed])
    for number, user, amount, fault in listed:
        yield Listed(f"Row {number}", user, amount, point, fault)


def _find_columns(top: list[list[str]]) -> tuple[_Columns, int]:
    """And how many rows come before the data."""
    for place, cells in enumerate(top):
        if columns := _header(cells):
            return columns, place + 1
    for place, cells in enumerate(top):
        filled = [column for column, cell in enumerate(cells) if cell]
        ids = [column for column in filled if _ID_LIKE.fullmatch(cells[column])]
        if ids:
            if len(filled) == 2:
                filled.remove(ids[0])
                return _Columns(ids[0], filled[0], len(cells)), place
            break
    raise BlackjackError("No row names the columns. Head two of them user_id and balance.")


def _header(cells: list[str]) -> _Columns | None:
    names = [re.sub(r"\(.*\)|\[.*\]|usd|[^a-z]", "", cell.lower()) for cell in cells]
    user = next((name for name in _USER if name in names), None)
    amount = next((name for name in _AMOUNT if name in names), None)
    if not (user and amount):
        return None
    if names.count(user) > 1 or names.count(amount) > 1:
        raise BlackjackError("Two columns have the same heading. Rename the one to leave out.")
    if amount == "cash" and "bank" in names:
        raise BlackjackError("There is both cash and bank. Add a column named balance to import.")
    return _Columns(names.index(user), names.index(amount), len(names))


def _cells(cells: list[str], columns: _Columns) -> tuple[str, str, str | None]:
    padded = cells + [""] * (columns.width - len(cells))
    spilled = "It has more cells than the header. Put quotes around an amount that has a comma."
    fault = spilled if any(cells[columns.width :]) else None
    return padded[columns.user], padded[columns.amount], fault


def _is_aside(cells: list[str], columns: _Columns) -> bool:
    """A repeated header, a comment or a row of totals."""
    if columns.user < len(cells) and cells[columns.user][:1].isdigit():
        return False
    first = next(cell for cell in cells if cell).lower()
    if any(map(_ID_LIKE.fullmatch, cells)):
        return False
    return (
        first.startswith("#")
        or first.rstrip(":") in ("total", "totals", "sum", "grand total")
        or bool(_header(cells))
    )


def _decimal_mark(amounts: list[str]) -> str | None:
    """The mark that the file's unambiguous amounts agree on. It settles ones like `1.000`."""
    marks = set()
    for amount in amounts:
        if decimals := re.search(r"([.,])\d{1,2}(?![\d.,])", amount):
            marks.add(decimals[1])
        elif grouped := re.search(r"([.,])\d{3}\1\d{3}", amount):
            marks.add("," if grouped[1] == "." else ".")
    return marks.pop() if len(marks) == 1 else None
