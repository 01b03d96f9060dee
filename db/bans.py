"""Who may not play in a server. A ban outlives its player's deletion."""

from db.tx import Tx

BANNED_BANKROLLS = """(SELECT b.id FROM bans JOIN bankrolls b USING (guild_id, user_id)
    WHERE bans.guild_id = ?1)"""


def add(tx: Tx, guild_id: int, user_id: int, reason: str | None) -> None:
    tx.run("INSERT OR REPLACE INTO bans VALUES (?, ?, ?)", guild_id, user_id, reason)


def every(tx: Tx) -> list[tuple[int, int, str | None]]:
    return list(map(tuple, tx.rows("SELECT * FROM bans")))


def remove(tx: Tx, guild_id: int, user_id: int) -> bool:
    query = "DELETE FROM bans WHERE guild_id = ? AND user_id = ?"
    return bool(tx.run(query, guild_id, user_id).rowcount)


def find(tx: Tx, guild_id: int, user_id: int) -> str | None:
    """Its reason, which may be empty. None where there is no ban."""
    query = "SELECT coalesce(reason, '') FROM bans WHERE guild_id = ? AND user_id = ?"
    reason: str | None = tx.value(query, guild_id, user_id)
    return reason
