"""Lists all of a server's bankrolls, richest first. Of two equal ones, the older comes first."""

from typing import NamedTuple

from db.tx import Tx


class Ranked(NamedTuple):
    rank: int
    user_id: int
    balance: int


def count(tx: Tx, guild_id: int) -> int:
    return int(tx.value("SELECT count(*) FROM bankrolls WHERE guild_id = ?", guild_id))


def richest(tx: Tx, guild_id: int, limit: int, skip: int) -> list[Ranked]:
    query = """SELECT user_id, balance FROM bankrolls WHERE guild_id = ?
        ORDER BY balance DESC, id LIMIT ? OFFSET ?"""
    rows = tx.rows(query, guild_id, limit, skip)
    return [Ranked(rank, *row) for rank, row in enumerate(rows, skip + 1)]


def rank_of(tx: Tx, guild_id: int, user_id: int, balance: int) -> int:
    """Someone who has no bankroll yet comes after all who have as much."""
    query = """SELECT count(*) + 1 FROM bankrolls WHERE guild_id = ?1 AND (balance > ?3
        OR balance = ?3 AND coalesce(
            id < (SELECT id FROM bankrolls WHERE guild_id = ?1 AND user_id = ?2), 1))"""
    return int(tx.value(query, guild_id, user_id, balance))
