"""Reads balances from a spreadsheet or from another bot's file."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from blackjack.errors import BlackjackError
from blackjack.money import MAX_AMOUNT, money
from blackjack.sheets import decode
from bot.host.imports import from_csv, from_json
from bot.host.imports.rows import Listed, read_id
from casino.admin.balances import Holding

MAX_FILE_BYTES = 256 * 2**20
_PROBLEMS_SHOWN = 50
_LONGEST_NAME = 32  # as on Discord


@dataclass
class Balances:
    amounts: dict[int, int] = field(default_factory=dict)
    """Cents by user id."""
    names: dict[int, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    pages: int = 1
    """How many files UnbelievaBoat says that its list takes."""

    def holdings(self) -> list[Holding]:
        listed = sorted(self.amounts.items())
        return [Holding(user_id, cents, self.names.get(user_id, "")) for user_id, cents in listed]


def read_files(paths: Sequence[Path], guild_id: int, *, clamp: bool) -> Balances:
    """Pages overlap when ranks shift between requests, so a user may be in two that agree."""
    paths, found = list(dict.fromkeys(paths)), Balances()
    for path in paths:
        where = f"{path}: " if len(paths) > 1 else ""
        try:
            one = read_file(path, guild_id, clamp=clamp)
        except BlackjackError as error:
            raise BlackjackError(f"{where}{error}") from None
        for user_id in one.amounts.keys() & found.amounts.keys():
            if one.amounts[user_id] != found.amounts[user_id]:
                raise BlackjackError(
                    f"{where}User {user_id} has another balance in an earlier file. "
                    "Nothing was imported."
                )
            found.notes.append(f"{where}User {user_id} is in an earlier file too, and counts once.")
        found.amounts |= one.amounts
        found.names |= one.names
        found.notes += (f"{where}{note}" for note in one.notes)
        found.pages = max(found.pages, one.pages)
    if found.pages > len(paths):
        found.notes.insert(
            0, f"This is {len(paths)} of {found.pages} pages. Import the others too."
        )
    return found


def read_file(path: Path, guild_id: int, *, clamp: bool) -> Balances:
    """All of the file, or an error that lists the rows at fault."""
    too_large = BlackjackError(f"{path} is over the limit of {MAX_FILE_BYTES // 2**20} MiB.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise too_large
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)  # a pipe has no size until it is read
    if len(data) > MAX_FILE_BYTES:
        raise too_large
    text = decode(data)
    is_json = re.match(r"\s*(\{|\[\s*[\[\]{\d\"])", text) or path.suffix.lower() == ".json"
    found = _collect(from_json.read(text, guild_id) if is_json else from_csv.read(text), clamp)
    if not found.amounts:
        raise BlackjackError(f"{path} lists no balances.")
    if is_json and (pages := re.search(r'"total_pages"\s*:\s*([2-9]|\d{2,9})\b', text)):
        found.pages = int(pages[1])
    return found


def _collect(rows: Iterable[Listed], clamp: bool) -> Balances:
    found, problems = Balances(), []
    first_seen: dict[int, str] = {}
    for row in rows:
        try:
            user_id, cents = read_id(row.user), row.cents()
            if (first := first_seen.setdefault(user_id, row.where)) is not row.where:
                raise BlackjackError(f"User {user_id} is a duplicate of {first.lower()}.")
            if fault := _out_of_range(cents):
                if not clamp:
                    raise BlackjackError(f"The balance is {fault}. --clamp brings it into range.")
                found.notes.append(f"{row.where}: the balance was {fault}, and is clamped.")
            found.amounts[user_id] = int(min(max(cents, 0), MAX_AMOUNT))
            if name := row.name.strip()[:_LONGEST_NAME]:
                found.names[user_id] = name.encode(errors="replace").decode()
        except BlackjackError as error:
            problems.append(f"{row.where}: {error}")
    if problems:
        raise BlackjackError("\n".join([*shortened(problems), "Nothing was imported."]))
    return found


def shortened(lines: list[str]) -> list[str]:
    more = len(lines) - _PROBLEMS_SHOWN
    return lines[:_PROBLEMS_SHOWN] + ([f"And {more:,} more."] if more > 0 else [])


def _out_of_range(cents: float) -> str | None:
    if abs(cents) == float("inf"):
        return "infinite"
    if cents > MAX_AMOUNT:
        return f"over {money(MAX_AMOUNT)}"
    return "negative" if cents < 0 else None
