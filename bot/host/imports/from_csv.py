"""Balances from a spreadsheet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import fmean
from typing import NamedTuple

from blackjack.errors import BlackjackError
from blackjack.sheets import read_rows
from bot.host.imports.rows import CASH, NEEDS_IDS, SEVERAL_SERVERS, START_AGAIN, Listed, id_digits

# Headings, likeliest first.
_USER = "userid discordid discorduserid memberid playerid uid id user member player discord"
_AMOUNT = "balance bankroll total amount money credits coins chips cash wallet points bal"
_NAME = ("displayname", "nickname", "name", "username", "user", "member", "player", "discord")
_ID_LIKE = re.compile(r"(?:<@!?)?\d{15,20}>?|\d[.,]\d+[eE]\+?\d\d")
_TITLE_ROWS = 50


class _Columns(NamedTuple):
    user: int
    amount: int
    headings: Sequence[str]
    name: int | None = None
    bank: int | None = None


def read(text: str) -> Iterator[Listed]:
    rows = read_rows(text, _is_header)
    top = list(islice(rows, _TITLE_ROWS))
    columns, skip = _find_columns([cells for _, cells in top])
    table = [row for row in chain(top[skip:], rows) if not _is_aside(row[1], columns)]

    def column(place: int | None) -> Iterator[str]:
        return (_at(cells, place) for _, cells in table)

    if table and not any(char.isdigit() for user in column(columns.user) for char in user[:3]):
        raise BlackjackError(NEEDS_IDS)
    _refuse_rounded([(number, _at(cells, columns.user)) for number, cells in table])
    if len(set(column(_place(columns.headings, "guildid", "serverid")))) > 1:
        raise BlackjackError(SEVERAL_SERVERS)
    point = _decimal_mark([*column(columns.amount), *filter(None, column(columns.bank))])
    for number, cells in table:
        user, amount = _at(cells, columns.user), _at(cells, columns.amount)
        name, bank = _at(cells, columns.name), _at(cells, columns.bank)
        yield Listed(
            f"Row {number}", user, amount, point, _fault(cells, columns, point), name, bank
        )


def _at(cells: list[str], place: int | None) -> str:
    return cells[place] if place is not None and place < len(cells) else ""


def _place(headings: Sequence[str], *words: str) -> int | None:
    return next((headings.index(word) for word in words if word in headings), None)


def _headings(cells: list[str]) -> list[str]:
    return [
        re.sub(r"\((?!.*cents).*\)|\[(?!.*cents).*\]|usd|[^a-z]", "", cell[:80].lower())
        for cell in cells
    ]


def _candidates(headings: list[str], words: str) -> list[int]:
    """Columns with one of these headings, or else with a heading that holds one of the words."""
    exact = [place for word in words.split() for place, one in enumerate(headings) if one == word]
    longer = [word for word in words.split() if len(word) > 5]
    return exact or [
        place for place, one in enumerate(headings) if any(word in one for word in longer)
    ]


def _is_header(cells: list[str]) -> bool:
    headings = _headings(cells)
    users, amounts = _candidates(headings, _USER), _candidates(headings, _AMOUNT)
    return any(user != amount for user in users for amount in amounts)


def _find_columns(top: list[list[str]]) -> tuple[_Columns, int]:
    """And how many rows come before the data."""
    for place, cells in enumerate(top):
        if _is_header(cells) and not any(map(_ID_LIKE.fullmatch, cells)):
            return _named_columns(_headings(cells), top[place + 1 :]), place + 1
    data = [cells for cells in top if any(map(_ID_LIKE.fullmatch, cells))]
    if not data and any(_candidates(_headings(cells), _AMOUNT) for cells in top):
        raise BlackjackError(NEEDS_IDS)
    first = data[0] if data else []
    user = next((place for place, cell in enumerate(first) if _ID_LIKE.fullmatch(cell)), 0)
    others = [place for place, cell in enumerate(first) if cell and place != user]
    if user and all(_at(cells, 0).strip("#.") == str(n) for n, cells in enumerate(data, 1)):
        others = others[1:] or others  # ranks
    amounts = [place for place in others if _mostly_numbers(_at(cells, place) for cells in data)]
    if len(amounts := others if len(others) == 1 else amounts) != 1:
        raise BlackjackError("No row names the columns. Head two of them user_id and balance.")
    (amount,), names = amounts, [place for place in others if place not in amounts]
    # A row with an amount is no title, however its id is mistyped.
    titles = next(n for n, cells in enumerate(top) if _has_amount(cells, amount) or cells is first)
    return _Columns(user, amount, [""] * len(first), names[0] if len(names) == 1 else None), titles


def _mostly_numbers(cells: Iterable[str]) -> bool:
    return fmean(bool(re.match(r"\W*\d", cell)) for cell in cells) > 0.5


def _named_columns(headings: list[str], data: list[list[str]]) -> _Columns:
    amount, *others = _candidates(headings, _AMOUNT)
    name, users = (
        headings[amount],
        [place for place in _candidates(headings, _USER) if place != amount],
    )
    if any(headings[other] == name or name not in _AMOUNT.split() for other in others):
        raise BlackjackError("Several columns could be the balance. Head only one of them balance.")
    if "cents" in name:
        raise BlackjackError("That column is in cents, and balances are read as dollars.")
    bank = _place(headings, "bank") if name != "total" else None
    if bank is not None and name not in CASH:
        raise BlackjackError(f"There is both {name} and bank. Keep one column, with their sum.")
    # A column headed ID may only number the rows.
    holds_ids = {
        place for cells in data for place, cell in enumerate(cells) if _ID_LIKE.fullmatch(cell)
    }
    user = next((place for place in users if place in holds_ids), users[0])
    if sum(headings[place] == headings[user] for place in users) > 1:
        raise BlackjackError("Two columns have the same heading. Rename the one to leave out.")
    if user not in holds_ids and headings[user] == "id" and holds_ids - {amount}:
        raise BlackjackError("The column headed ID holds no user ids. Head the right one user_id.")
    spare = [
        "" if place == user or place in holds_ids else one for place, one in enumerate(headings)
    ]
    return _Columns(user, amount, headings, _place(spare, *_NAME), bank)


def _has_amount(cells: list[str], amount: int) -> bool:
    return bool(re.fullmatch(r"\W*\d[\d\W]*", _at(cells, amount)))


def _is_aside(cells: list[str], columns: _Columns) -> bool:
    """A repeated header, a comment or a row of totals."""
    user = _at(cells, columns.user)
    if user[:1].isdigit() or any(map(_ID_LIKE.fullmatch, cells)):
        return False
    first = next(cell for cell in cells if cell).lower()
    comment = first.startswith("#") and not _has_amount(cells, columns.amount)
    return (
        comment
        or first.rstrip(":") in ("total", "totals", "sum", "grand total")
        or _is_header(cells)
    )


def _fault(cells: list[str], columns: _Columns, point: str | None) -> str | None:
    amount, following = _at(cells, columns.amount), columns.amount + 1
    # Unquoted, the rest of 1,500 lands in the next cell, which should hold a name or nothing.
    spilled = any(cells[len(columns.headings) :]) or (
        following < len(columns.headings)
        and following != columns.user
        and columns.headings[following] in ("", "name", "username")
        and re.fullmatch(r"\D?\d{1,3}", amount)
        and re.fullmatch(r"\d{2,3}(\.\d\d)?", _at(cells, following))
    )
    if spilled:
        return "It has more cells than it should. Put quotes around an amount that has a comma."
    for text in (amount, _at(cells, columns.bank)):
        if point and re.fullmatch(rf"\D*[1-9]\d{{0,2}}[{point}]\d{{3}}\D*", text):
            return f"{text} is ambiguous, since other rows use that mark for decimals."
    return None


def _refuse_rounded(ids: list[tuple[int, str]]) -> None:
    """Excel keeps 15 digits and pads with zeros. One real id may end so, but not most of them."""
    long = [(number, digits) for number, text in ids if len(digits := id_digits(text)) > 16]
    rounded = [number for number, digits in long if not digits[15:].strip("0")]
    if len(rounded) > max(1, len(long) / 2):
        raise BlackjackError(
            f"Row {rounded[0]} and on: the user ids end in zeros, so a spreadsheet has rounded "
            f"them. {START_AGAIN}"
        )


def _decimal_mark(amounts: list[str]) -> str | None:
    """The mark that the file's unambiguous amounts agree on. It settles ones like `1.000`."""
    marks = set()
    for amount in amounts:
        if decimals := re.search(r"([.,])\d{1,2}(?![\d.,])|\d{4}([.,])\d", amount):
            marks.add(decimals[1] or decimals[2])
        elif grouped := re.search(r"([.,])\d{3}\1\d{3}", amount):
            marks.add("," if grouped[1] == "." else ".")
    return marks.pop() if len(marks) == 1 else None
