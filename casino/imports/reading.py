"""Reads balances from a spreadsheet or from another bot's file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from blackjack.errors import BlackjackError
from blackjack.money import MAX_AMOUNT, money
from blackjack.sheets import decode
from casino.imports import Holding, Order, amounts, from_json, from_table
from casino.imports.accounts import Account, find, is_discord_id, read_id, refuse_rounded

MAX_FILE_BYTES = 256 * 2**20
MOST_SHOWN = 50
"""Reading stops after this many problems, so that a large bad file is refused quickly."""


@dataclass
class Balances:
    amounts: dict[int, int] = field(default_factory=dict)
    """Cents by user id."""
    columns: list[str] = field(default_factory=list)
    """The amounts are the sum of these."""
    notes: list[str] = field(default_factory=list)
    digests: list[str] = field(default_factory=list)
    pages: int = 1
    """How many files UnbelievaBoat says that its list takes."""

    def short_ids(self) -> list[int]:
        return [user_id for user_id in self.amounts if not is_discord_id(user_id)]

    def order(self, guild_id: int, *, add: bool, clamp: bool) -> Order:
        holdings = [Holding(user, cents) for user, cents in sorted(self.amounts.items())]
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
        whole.columns += (name for name in part.columns if name not in whole.columns)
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
    if not text.strip():
        raise BlackjackError("The file is empty.")
    server, is_json = str(guild_id), from_json.is_json(text)
    try:
        accounts = find(from_json.read(text) if is_json else from_table.read(text, server), server)
    except RecursionError:
        raise BlackjackError("This JSON is nested too deeply to be read.") from None
    columns = amounts.choose(accounts, key)
    accounts = _of_server(accounts, columns, server)
    texts = (account.values.get(name, "") for account in accounts for name in columns)
    balances = _add_up(accounts, columns, "." if is_json else amounts.decimal_mark(texts), clamp)
    refuse_rounded(balances.amounts)
    # The digest is of the balances, so it is the same however the file was saved.
    balances.digests = [sha256(str(sorted(balances.amounts.items())).encode()).hexdigest()]
    if is_json and (pages := re.search(r'"total_pages"\s*:\s*(\d{1,9})\b', text)):
        balances.pages = int(pages[1])
    return balances


def _of_server(accounts: list[Account], columns: list[str], server: str) -> list[Account]:
    """Keeps this server's accounts, from the lists that have the balance."""
    lists = {account.listed_in for account in accounts if account.values.keys() & columns}
    accounts = [account for account in accounts if account.listed_in in lists]
    if not (ours := [each for each in accounts if not each.ids[1:] or each.ids[0] in ("", server)]):
        others = ", ".join(sorted({account.ids[0] for account in accounts}))[:80]
        raise BlackjackError(
            f"It has no server {server}. Its servers: {others}. To use one's balances here, "
            "replace its id in the file with this server's."
        )
    return ours


def _add_up(
    accounts: list[Account], columns: list[str], point: str | None, clamp: bool
) -> Balances:
    """A user may be once in each of several lists, such as one of wallets and one of banks."""
    users: dict[str, list[Account]] = {}
    for account in accounts:
        users.setdefault(account.ids[-1].lstrip("0"), []).append(account)
    balances, problems = Balances(columns=columns), []
    for listed in users.values():
        row, user = listed[0].row, listed[0].ids[-1]
        try:
            user_id = read_id(user)
            if len({each.listed_in for each in listed}) < len(listed):
                raise BlackjackError(f"The user has a duplicate in row {listed[-1].row}.")
            texts = (each.values.get(name, "") for each in listed for name in columns)
            if not 0 <= (cents := amounts.read_cents(texts, point)) <= MAX_AMOUNT:
                fault = "negative" if cents < 0 else f"over {money(MAX_AMOUNT)}"
                if not clamp:
                    raise BlackjackError(f"The balance is {fault}. --clamp brings it into range.")
                balances.notes.append(f"Row {row}: the balance was {fault}, and is clamped.")
            balances.amounts[user_id] = int(min(max(cents, 0), MAX_AMOUNT))
        except BlackjackError as error:
            problems.append(f"Row {row} ({user[:24]!r}): {error}")
        if len(problems) == MOST_SHOWN:
            break
    if problems:
        more = " There may be more to correct." if len(problems) == MOST_SHOWN else ""
        raise BlackjackError("\n".join([*problems, f"Nothing was imported.{more}"]))
    return balances
