"""Remembers other bots' payments by their keys, so that each is made once."""

from hashlib import sha256
from typing import NamedTuple

from db import casinos
from db.tx import Tx


class Made(NamedTuple):
    cents: int
    sets_balance: bool
    user_id: int | None
    """This is None once the player has been erased, and the rest then means nothing."""
    balance: int
    reason: str | None


def find(tx: Tx, guild_id: int, key: str) -> Made | None:
    query = """SELECT cents, sets_balance, user_id, l.balance, reason FROM payments p
        LEFT JOIN ledger l ON l.id = entry_id
        LEFT JOIN bankrolls b ON b.id = bankroll_id AND user_id > 0
        WHERE p.guild_id = ? AND key_hash = ?"""
    row = tx.row(query, guild_id, _hash(key))
    return Made(*row) if row else None


def add(tx: Tx, guild_id: int, key: str, cents: int, entry_id: int, *, sets_balance: bool) -> None:
    query = "INSERT INTO payments VALUES (?, ?, ?, ?, ?)"
    tx.run(query, guild_id, _hash(key), cents, sets_balance, entry_id)
    casinos.note_prices(tx, guild_id)


def entries_off_their_keys(tx: Tx) -> list[int]:
    """Finds, for the audit, the payments that have no key or differ from what it asked for."""
    query = """SELECT id FROM ledger l LEFT JOIN payments ON entry_id = id
        WHERE (kind = 'payment' OR entry_id)
            AND (kind != 'payment' OR cents IS NOT iif(sets_balance, balance, amount))"""
    return tx.column(query)


def _hash(key: str) -> bytes:
    return sha256(key.encode(errors="surrogatepass")).digest()
