"""Who may not play in a server. A ban outlives its player's deletion."""

from typing import NamedTuple

from db.tx import Tx

BANNED_BANKROLLS = """(SELECT b.id FROM bans JOIN bankrolls b USING (guild_id, user_id)
    WHERE bans.guild_id = ?1)"""


class Ban(NamedTuple):
    user_id: int
    name: str
    reason: str | None


def add(tx: Tx, guild_id: int, user_id: int, reason: str | None) -> None:
    """Banning again without a reason keeps the earlier one."""
    query = (
        "INSERT INTO bans VALUES (?, ?, ?3) ON CONFLICT DO UPDATE SET reason = coalesce(?3, reason)"
    )
    tx.run(query, guild_id, user_id, reason)


def every(tx: Tx) -> list[tuple[int, int, str | None]]:
    return list(map(tuple, tx.rows("SELECT * FROM bans")))


def in_server(tx: Tx, guild_id: int, limit: int, skip: int) -> list[Ban]:
    """Returns a page of a server's bans, newest first."""
    query = """SELECT user_id, coalesce(name, ''), reason FROM bans
        LEFT JOIN names USING (guild_id, user_id)
        WHERE guild_id = ? ORDER BY bans.rowid DESC LIMIT ? OFFSET ?"""
    return [Ban(*row) for row in tx.rows(query, guild_id, limit, skip)]


def remove(tx: Tx, guild_id: int, user_id: int) -> bool:
    query = "DELETE FROM bans WHERE guild_id = ? AND user_id = ?"
    return bool(tx.run(query, guild_id, user_id).rowcount)


def find(tx: Tx, guild_id: int, user_id: int) -> str | None:
    """Returns the ban's reason, which may be empty, or None if the member is not banned."""
    query = "SELECT coalesce(reason, '') FROM bans WHERE guild_id = ? AND user_id = ?"
    reason: str | None = tx.value(query, guild_id, user_id)
    return reason
