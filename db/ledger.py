"""The only way that money moves. A trigger applies each entry to its bankroll."""

from dataclasses import dataclass
from enum import StrEnum

from db.tx import Tx


class Kind(StrEnum):
    START = "start"
    STAKE = "stake"
    PAYOUT = "payout"
    DAILY = "daily"
    RESTART = "restart"
    GIVE = "give"
    TAKE = "take"
    RESET = "reset"
    SEASON = "season"
    IMPORT = "import"


def post(
    tx: Tx,
    kind: Kind,
    bankroll_id: int,
    amount: int,
    *,
    round_id: int | None = None,
    admin_id: int | None = None,
    reason: str | None = None,
) -> None:
    values = (bankroll_id, tx.now, kind, amount, round_id, admin_id, reason)
    tx.run(
        """INSERT INTO ledger
            (bankroll_id, guild_id, at, kind, amount, balance, round_id, admin_id, reason)
        SELECT id, guild_id, ?2, ?3, ?4, balance + ?4, ?5, ?6, ?7 FROM bankrolls WHERE id = ?1""",
        *values,
    )


def last_entry(tx: Tx) -> int:
    return int(tx.value("SELECT coalesce(max(id), 0) FROM ledger"))


def total(tx: Tx, guild_id: int, kind: Kind, after_entry: int) -> int:
    """Summed here, since it may pass SQLite's largest integer."""
    query = "SELECT amount FROM ledger WHERE guild_id = ? AND id > ? AND kind = ?"
    return sum(amount for (amount,) in tx.run(query, guild_id, after_entry, kind))


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    at: float
    user_id: int
    name: str
    kind: str
    amount: int
    balance: int
    round_id: int | None
    admin_id: int | None
    reason: str | None


def entries(tx: Tx, guild_id: int, user_id: int | None, limit: int, skip: int = 0) -> list[Entry]:
    """Newest first."""
    mine = "bankroll_id = (SELECT id FROM bankrolls WHERE guild_id = ?1 AND user_id = ?2)"
    query = f"""SELECT l.id, at, user_id, name, kind, amount, l.balance, round_id, admin_id, reason
        FROM (SELECT * FROM ledger WHERE {mine if user_id else "guild_id = ?1"}
              ORDER BY id DESC LIMIT ?3 OFFSET ?4) l
        JOIN bankrolls b ON b.id = l.bankroll_id ORDER BY l.id DESC"""
    return [Entry(*row) for row in tx.rows(query, guild_id, user_id, limit, skip)]
