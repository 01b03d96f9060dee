"""The only way that money moves. A trigger applies each entry to its bankroll."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from blackjack.money import decimal
from blackjack.sheets import as_text, write_rows
from db import files
from db.tx import Tx, label

CSV_ROWS = 50_000

_POST = """
    INSERT INTO ledger
        (bankroll_id, guild_id, at, kind, amount, balance, round_id, admin_id, reason)
    SELECT id, guild_id, ?2, ?3, ?4, balance + ?4, ?5, ?6, ?7 FROM bankrolls WHERE id = ?1
"""


def post(
    tx: Tx,
    kind: str,
    amounts: Iterable[tuple[int, int]],
    *,
    round_id: int | None = None,
    admin_id: int | None = None,
    reason: str | None = None,
) -> None:
    """`amounts` pairs each bankroll's id with its change."""
    rows = ((who, tx.now, kind, cents, round_id, admin_id, reason) for who, cents in amounts)
    tx.run_each(_POST, rows)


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
    rows = tx.rows(
        f"""SELECT l.id, at, user_id, name, kind, amount, l.balance, round_id, admin_id, reason
        FROM (SELECT * FROM ledger WHERE {mine if user_id else "guild_id = ?1"}
              ORDER BY id DESC LIMIT ?3 OFFSET ?4) l
        JOIN bankrolls b ON b.id = l.bankroll_id ORDER BY l.id DESC""",
        *(guild_id, user_id, limit, skip),
    )
    return [Entry(*row) for row in rows]


def as_csv(path: Path, guild_id: int, user_id: int | None, page: int) -> tuple[bytes, bool]:
    """`CSV_ROWS` entries, and whether there are older ones. For a worker process."""
    with files.opened(path) as tx:
        found = entries(tx, guild_id, user_id, CSV_ROWS + 1, page * CSV_ROWS)
    header = "entry time user_id name kind amount balance round admin_id reason"
    text = write_rows([header.split(), *map(_cells, found[:CSV_ROWS])])
    return text.encode("utf-8-sig"), len(found) > CSV_ROWS  # Excel needs the BOM


def _cells(entry: Entry) -> tuple[object, ...]:
    return (
        *(entry.id, iso_time(entry.at), entry.user_id, as_text(entry.name), entry.kind),
        *(decimal(entry.amount), decimal(entry.balance)),
        *(
            entry.round_id and f"#{label(entry.round_id)}",
            entry.admin_id,
            as_text(entry.reason or ""),
        ),
    )


def iso_time(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")
