"""Moving a server's balances out and in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from blackjack.money import MAX_AMOUNT
from casino import entry, refusals
from casino.play import rounds, turns
from db import bankrolls, ledger
from db.tx import Tx


class Holding(NamedTuple):
    user_id: int
    balance: int
    name: str


def export(tx: Tx, guild_id: int) -> Iterator[Holding]:
    """A balance includes what is on the table."""
    for one in bankrolls.of_server(tx, guild_id):
        yield Holding(one.user_id, one.balance + rounds.staked(tx, one), one.name)


@dataclass(frozen=True, slots=True)
class Imported:
    settled: int
    change: int
    """In all the balances together."""


def load(tx: Tx, guild_id: int, amounts: Mapping[int, int], *, add: bool, clamp: bool) -> Imported:
    """`amounts` are cents by user id. For a new player, `add` adds to the starting bankroll."""
    casino, change = entry.casino_of(tx, guild_id), 0
    settled = turns.settle_open(tx, guild_id, amounts)
    for user_id, amount in sorted(amounts.items()):
        bankroll = entry.bankroll_of(tx, casino, user_id, "")
        new = amount + (bankroll.balance if add else 0)
        if new > MAX_AMOUNT and not clamp:
            raise refusals.OverCeiling(user_id, MAX_AMOUNT, casino.settings.currency)
        moved = min(new, MAX_AMOUNT) - bankroll.balance
        ledger.post(tx, ledger.Kind.IMPORT, bankroll.id, moved)
        change += moved
    return Imported(settled, change)
