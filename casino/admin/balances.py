"""Moving a server's balances out and in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from blackjack.money import MAX_AMOUNT, decimal, money
from blackjack.sheets import as_text
from casino.play import rounds, turns
from db import bankrolls, casinos, ledger
from db.errors import RefusedError
from db.tx import Tx


def export(tx: Tx, guild_id: int) -> Iterator[tuple[object, ...]]:
    """Rows for a CSV file. A balance includes what is on the table."""
    yield "user_id", "balance", "name"
    for bankroll_id, user_id, balance, name, playing in tx.run(
        """SELECT id, user_id, balance, name, id IN (
            SELECT bankroll_id FROM seats INDEXED BY one_open_round WHERE net IS NULL)
        FROM bankrolls WHERE guild_id = ? ORDER BY user_id""",
        guild_id,
    ):
        staked = rounds.staked(tx, bankrolls.by_id(tx, bankroll_id)) if playing else 0
        yield user_id, decimal(balance + staked), as_text(name)


@dataclass(frozen=True, slots=True)
class Imported:
    settled: int
    change: int
    """In all the balances together."""


def load(tx: Tx, guild_id: int, amounts: Mapping[int, int], *, add: bool, clamp: bool) -> Imported:
    """`amounts` are cents by user id. For a new player, `add` adds to the starting bankroll."""
    tx.run("PRAGMA cache_size = -262144")  # a million rows' indexes, so that the lock is short
    settled = turns.settle_open(tx, guild_id, amounts)
    bankrolls.open_all(tx, casinos.load(tx, guild_id), ((user, "") for user in sorted(amounts)))
    changes = []
    query = "SELECT id, user_id, balance FROM bankrolls WHERE guild_id = ? ORDER BY id"
    for bankroll_id, user_id, balance in tx.run(query, guild_id):
        if user_id in amounts:
            new = amounts[user_id] + (balance if add else 0)
            if new > MAX_AMOUNT and not clamp:
                raise RefusedError(
                    f"User {user_id} would have more than {money(MAX_AMOUNT)}. Nothing was "
                    "imported. --clamp brings such amounts into range."
                )
            changes.append((bankroll_id, min(new, MAX_AMOUNT) - balance))
    ledger.post(tx, "import", changes)
    return Imported(settled, sum(change for _, change in changes))
