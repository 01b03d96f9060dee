"""Moving a server's balances out and in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from blackjack.money import MAX_AMOUNT
from casino import entry, refusals
from casino.play import turns
from db import bankrolls, ledger, records, rounds, steps
from db.casinos import Casino
from db.tx import Tx

STEP = "import"


class Holding(NamedTuple):
    user_id: int
    balance: int
    name: str


def export(tx: Tx, guild_id: int) -> Iterator[Holding]:
    """A balance includes what is on the table."""
    entry.casino_of(tx, guild_id)
    for one in bankrolls.of_server(tx, guild_id):
        yield Holding(one.user_id, one.balance + rounds.on_table(tx, one.id), one.name)


@dataclass(frozen=True, slots=True)
class Import:
    guild_id: int
    settled: int
    is_new_server: bool
    after_entry: int


def load(tx: Tx, guild_id: int, holdings: Sequence[Holding], *, add: bool, clamp: bool) -> Import:
    """Begins a rollout. For a new player, `add` adds to the starting bankroll."""
    casino = entry.casino_of(tx, guild_id)
    settled = turns.settle_open(tx, guild_id, {one.user_id for one in holdings})
    if add and not clamp:
        _require_room(tx, casino, holdings)
    works = ({"holdings": some, "add": add, "clamp": clamp} for some in steps.split(holdings))
    steps.add(tx, guild_id, STEP, works)
    is_new = not bankrolls.any_in(tx, guild_id)
    return Import(guild_id, settled, is_new, ledger.last_entry(tx))


def _require_room(tx: Tx, casino: Casino, holdings: Sequence[Holding]) -> None:
    richest = max(bankrolls.largest(tx, casino.guild_id), casino.settings.starting_bankroll)
    for user_id, amount, _ in holdings:
        if amount + richest > MAX_AMOUNT < amount + entry.balance_of(tx, casino, user_id):
            raise refusals.OverCeiling(user_id, MAX_AMOUNT, casino.settings.currency)


def set_balances(
    tx: Tx, casino: Casino, holdings: Sequence[Holding], *, add: bool, clamp: bool
) -> None:
    for user_id, amount, name in holdings:
        known = bankrolls.find(tx, casino.guild_id, user_id)
        bankroll = known if known and known.name else entry.bankroll_of(tx, casino, user_id, name)
        new = amount + (bankroll.balance if add else 0)
        moved = (min(new, MAX_AMOUNT) if clamp else new) - bankroll.balance
        ledger.post(tx, ledger.Kind.IMPORT, bankroll.id, moved)
        records.mark_imported(tx, entry.record_key(casino, bankroll.id))


def change_in_all(tx: Tx, done: Import) -> int:
    return ledger.total(tx, done.guild_id, ledger.Kind.IMPORT, done.after_entry)


def name_players(tx: Tx, guild_id: int, names: dict[int, str]) -> None:
    """For imported players who have not played yet."""
    for user_id, name in names.items():
        if (bankroll := bankrolls.find(tx, guild_id, user_id)) and not bankroll.name:
            bankrolls.change(tx, bankroll.id, name=name)
