"""Turns a spreadsheet or another table into records."""

import re
from itertools import chain, islice

from blackjack.errors import BlackjackError
from blackjack.sheets import Row, read_table
from casino.imports.accounts import NUMBER, SAMPLE, Records, has_id, plain_name

MAX_ROWS = 2_000_000
_BARE = re.compile(r"[^\s,;|]+|\d,\d+E\S+|[^\t,;|]* \(\d+\)")
_TOTALS = ("total", "totals", "sum", "grand total")
_SPLIT_AMOUNT = re.compile(r"\D?\d{1,3},\d{2,3}(\.\d\d)?")


def read(text: str, server: str) -> Records:
    if max(map(text.count, "\r\n")) > MAX_ROWS:
        raise BlackjackError(f"The file has over {MAX_ROWS:,} rows. Split it.")
    table = read_table(text, _is_data)
    top = list(islice(table, 2 * SAMPLE))
    header = _header(top, server)
    top = [row for row in top if row.number > header.number and not _is_remark(row, header)]
    if not top:
        raise BlackjackError("No row has both a Discord user id and an amount.")
    names = _names(header, top)
    # Unquoted, the rest of 1,500 lands in the next cell, which should hold a name or nothing.
    named = names.index("name") if "name" in names else 0
    for row in chain(top, (row for row in table if not _is_remark(row, header))):
        is_split = named > 1 and _SPLIT_AMOUNT.fullmatch(f"{row.at(named - 1)},{row.at(named)}")
        if any(row.cells[len(names) :]) or is_split:
            raise BlackjackError(f"{row} has more cells than it should. Put quotes around 1,500.")
        yield row.number, {name: row.at(place) for place, name in enumerate(names) if name}


def _is_data(cells: list[str]) -> bool:
    """Looks for an id with a cell to itself, or for any whole number in a row that has no id."""
    ids = list(filter(has_id, cells))
    return any(map(_BARE.fullmatch, ids)) if ids else any(map(str.isdecimal, cells))


def _header(top: list[Row], server: str) -> Row:
    """Returns the fullest row of words above the first user, or else an empty one."""
    header = Row(0, [])
    for row in top:
        if row.filled[1:] and any(has_id(cell) and cell != server for cell in row.cells):
            break
        is_words = not any(map(NUMBER.match, row.cells)) or "userid" in map(plain_name, row.cells)
        if is_words and len(row.filled) >= max(2, len(header.filled)):
            header = row
    return header


def _is_remark(row: Row, header: Row) -> bool:
    """Says whether this is a title, a row of totals or the header again."""
    first = row.filled[0].lower().rstrip(":")
    is_title = not row.filled[1:] and any(map(str.isalpha, row.at(0)))
    is_remark = is_title or first.startswith("# ") or first in _TOTALS or row.cells == header.cells
    return is_remark and not any(map(has_id, row.cells))


def _names(header: Row, rows: list[Row]) -> list[str]:
    """Gives each column a name of its own, which `--key` can take. Ranks get none."""
    names: list[str] = []
    for place, heading in enumerate(header.cells or [""] * len(rows[0].cells), 1):
        name = " ".join(heading[:60].replace("+", " ").split()) or f"column {place}"
        names.append(f"{name} ({place})" if name in names else name)
    counts_rows = all(row.at(0).strip("#.") == str(place) for place, row in enumerate(rows, 1))
    if counts_rows and plain_name(header.at(0)) in ("", "rank"):
        names[0] = ""
    return names
