"""Reads balances from a spreadsheet or from another bot's file."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import takewhile
from pathlib import Path

from blackjack.errors import BlackjackError
from blackjack.money import MAX_AMOUNT, money
from blackjack.sheets import decode
from casino.imports import Holding, Order, from_json, from_table, rows
from casino.imports.rows import START_AGAIN, RawBalance, plain_key, read_cents, read_id

MAX_FILE_BYTES = 256 * 2**20
MAX_ROWS = 2_000_000
MOST_SHOWN = 50
"""Reading stops after this many problems, so that a large bad file is refused quickly."""
_LONGEST_NAME = 32  # as on Discord


@dataclass
class Balances:
    amounts: dict[int, int] = field(default_factory=dict)
    """Cents by user id."""
    names: dict[int, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    digests: list[str] = field(default_factory=list)
    pages: int = 1
    """How many files UnbelievaBoat says that its list takes."""

    def add(self, user_id: int, listed: RawBalance, cents: float, *, clamp: bool) -> None:
        if not 0 <= cents <= MAX_AMOUNT:
            fault = "negative" if cents < 0 else f"over {money(MAX_AMOUNT)}"
            if not clamp:
                raise BlackjackError(f"The balance is {fault}. --clamp brings it into range.")
            self.notes.append(f"Row {listed.row}: the balance was {fault}, and is clamped.")
        self.amounts[user_id] = int(min(max(cents, 0), MAX_AMOUNT))
        if name := listed.name.strip()[:_LONGEST_NAME]:
            self.names[user_id] = name.encode(errors="replace").decode()

    def short_ids(self) -> list[int]:
        return [user_id for user_id in self.amounts if not rows.is_discord_id(user_id)]

    def order(self, guild_id: int, *, add: bool, clamp: bool) -> Order:
        users = sorted(self.amounts)
        holdings = [Holding(user, self.amounts[user], self.names.get(user, "")) for user in users]
        return Order(guild_id, holdings, add, clamp, self.digests)


def read_files(paths: Sequence[Path], guild_id: int, *, clamp: bool, key: str = "") -> Balances:
    """Reads several files, such as the pages of a leaderboard, as one list of balances.

    Pages overlap when ranks shift between requests, so a user may be in two that agree.
    """
    paths, whole = list(dict.fromkeys(paths)), Balances()
    for path in paths:
        where = f"{path}: " if len(paths) > 1 else ""
        try:
            part = read(_contents(path), guild_id, clamp=clamp, key=key)
        except BlackjackError as error:
            raise BlackjackError(f"{where}{error}") from None
        for user in part.amounts.keys() & whole.amounts.keys():
            if part.amounts[user] != whole.amounts[user]:
                raise BlackjackError(f"{where}User {user} has another balance in an earlier file.")
            whole.notes.append(f"{where}User {user} is in an earlier file too, and counts once.")
        whole.amounts |= part.amounts
        whole.names |= part.names
        whole.digests += part.digests
        whole.notes += (f"{where}{note}" for note in part.notes)
        whole.pages = max(whole.pages, part.pages)
    if short := whole.short_ids():
        whole.notes.insert(0, f"Ids too short to be Discord's: {len(short):,}, such as {short[0]}.")
    if whole.pages > len(paths):
        whole.notes.insert(0, f"This is {len(paths)} of {whole.pages} pages. Import the rest too.")
    return whole


def _contents(path: Path) -> str:
    with path.open("rb") as file:  # a pipe has no size until it is read
        data = file.read(MAX_FILE_BYTES + 1) if path.stat().st_size <= MAX_FILE_BYTES else None
    if data is None or len(data) > MAX_FILE_BYTES:
        raise BlackjackError(f"{path} is over the limit of {MAX_FILE_BYTES // 2**20} MiB.")
    return decode(data)


def read(text: str, guild_id: int, *, clamp: bool, key: str = "") -> Balances:
    """Reads all of a file, or raises an error that lists the rows at fault."""
    asked = tuple(dict.fromkeys(filter(None, map(plain_key, key.split("+")))))
    if not text.strip():
        raise BlackjackError("The file is empty.")
    is_json = bool(re.match(r"\s*(\{|\[\s*[\[\]{\d\"])", text))
    if not is_json and max(map(text.count, "\r\n")) > MAX_ROWS:
        raise BlackjackError(f"The file has over {MAX_ROWS:,} rows. Split it.")
    entries = from_json.read(text, guild_id, asked) if is_json else from_table.read(text, asked)
    if str(guild_id) in text:  # otherwise the balances may be moving here from one other server
        entries = (listed for listed in entries if listed.server in ("", str(guild_id)))
    users, problems = _by_user(entries)
    if not is_json:
        _refuse_rounded(users)
    if len(servers := {listed.server for listed in users.values()} - {""}) > 1:
        raise rows.other_servers(guild_id, sorted(servers))
    balances, point = Balances(), "." if is_json else _decimal_mark(users.values())
    for user_id, listed in takewhile(lambda _: len(problems) < MOST_SHOWN, users.items()):
        try:
            balances.add(user_id, listed, read_cents(listed, point), clamp=clamp)
        except BlackjackError as error:
            problems.append((listed.row, f"{error} The user is {user_id}."))
    if problems:
        lines = [f"Row {row}: {problem}" for row, problem in sorted(problems)]
        more = " There may be more to correct." if len(lines) >= MOST_SHOWN else ""
        raise BlackjackError("\n".join([*lines, f"Nothing was imported.{more}"]))
    if not balances.amounts:
        raise BlackjackError("The file lists no balances.")
    # The digest is of the balances, so it is the same however the file was saved.
    balances.digests = [sha256(str(sorted(balances.amounts.items())).encode()).hexdigest()]
    if is_json and (pages := re.search(r'"total_pages"\s*:\s*(\d{1,9})\b', text)):
        balances.pages = int(pages[1])
    return balances


def _by_user(entries: Iterable[RawBalance]) -> tuple[dict[int, RawBalance], list[tuple[int, str]]]:
    """Returns each user's row, and the problem with each row whose id is bad or repeated."""
    users: dict[int, RawBalance] = {}
    problems: list[tuple[int, str]] = []
    for listed in takewhile(lambda _: len(problems) < MOST_SHOWN, entries):
        try:
            if (first := users.setdefault(user_id := read_id(listed.user), listed)) is not listed:
                raise BlackjackError(f"User {user_id} is a duplicate of row {first.row}.")
        except BlackjackError as error:
            problems.append((listed.row, str(error)))
    return users, problems


def _refuse_rounded(users: dict[int, RawBalance]) -> None:
    """Excel keeps 15 digits and pads with zeros. One real id may end so, but not most of them."""
    long = [user_id for user_id in users if rows.is_discord_id(user_id)]
    rounded = [user_id for user_id in long if not str(user_id)[15:].strip("0")]
    if len(rounded) > max(1, len(long) / 2):
        where = f"Row {users[rounded[0]].row} and on"
        raise BlackjackError(f"{where}: a spreadsheet has rounded the user ids. {START_AGAIN}")


def _decimal_mark(entries: Iterable[RawBalance]) -> str | None:
    """Returns the mark that the file's clear amounts agree on, which settles ones like `1.000`."""
    marks = set()
    for amount in (amount for listed in entries for amount in listed.amounts):
        if decimals := re.search(r"([.,])\d{1,2}(?![\d.,])|\d{4}([.,])\d", amount):
            marks.add(decimals[1] or decimals[2])
        elif grouped := re.search(r"([.,])\d{3}\1\d{3}", amount):
            marks.add("," if grouped[1] == "." else ".")
    return marks.pop() if len(marks) == 1 else None
