"""Erases a user, in steps that are small enough for other servers to play between them.

The first step takes the user's name and id off their bankrolls, which then belong to nobody. Their
hands and ledgers follow. A bankroll goes with its whole ledger, so every other one still balances.
"""

import json

from db import names
from db.ledger import BY_ADMINS
from db.mydata import BY_BANKROLL, MINE
from db.tx import Tx

_HANDS_IN_A_STEP, _ENTRIES_IN_A_STEP = 200, 400
ABANDONED = "(SELECT id FROM bankrolls WHERE user_id < 0)"
"""These bankrolls are being erased, so the audit leaves them out."""
_LISTED = "(SELECT value FROM json_each(?1))"


def tables_showing(tx: Tx, user_id: int) -> list[int]:
    query = f"""SELECT table_id FROM chairs WHERE {MINE}
        UNION SELECT id FROM tables t WHERE opener_id = ?1
            OR EXISTS (SELECT 1 FROM seats WHERE round_id = t.round_id AND +{MINE})"""
    return tx.column(query, user_id)


def begin(tx: Tx, user_id: int) -> None:
    bankroll_ids = [
        row[0] for row in tx.rows("SELECT id FROM bankrolls WHERE user_id = ?", user_id)
    ]
    to_self = f"admin_id = ?1 AND +{MINE} AND {BY_ADMINS}"
    own_entries = "SELECT id FROM entrants WHERE user_id = ?1"
    for statement in (
        *(f"DELETE FROM {table} WHERE {MINE}" for table in BY_BANKROLL),
        "UPDATE tables SET opener_id = NULL WHERE opener_id = ?",
        f"""INSERT INTO former_entries SELECT id, guild_id, at, kind, amount, NULL, 1
        FROM ledger WHERE {to_self}""",
        "UPDATE former_entries SET admin_id = NULL WHERE admin_id = ?",
        "UPDATE ledger SET admin_id = NULL WHERE admin_id = ?",
        """UPDATE steps SET work = json_set(work, '$.admin', NULL)
        WHERE json_extract(work, '$.admin[0]') = ?""",
        "UPDATE entrants SET bankroll_id = NULL, stack = 0 WHERE user_id = ?",
        f"DELETE FROM chip_ledger WHERE entrant_id IN ({own_entries} AND NOT played)",
        """UPDATE entrants SET user_id = NULL WHERE user_id = ?
            AND tournament_id NOT IN (SELECT id FROM tournaments WHERE state = 'open')""",
        "UPDATE bankrolls SET user_id = -id, guild_id = -1, phrase = '' WHERE user_id = ?",
    ):
        tx.run(statement, user_id)
    names.erase(tx, user_id)
    for bankroll_id in bankroll_ids:
        _erase_some_of(tx, bankroll_id)


def is_under_way(tx: Tx) -> bool:
    return bool(tx.value(f"SELECT EXISTS {ABANDONED}"))


def advance(tx: Tx) -> bool:
    """Erases some more of an abandoned bankroll, and returns True if more is left of any."""
    if bankroll_id := tx.value(f"SELECT id FROM {ABANDONED} LIMIT 1"):
        _erase_some_of(tx, bankroll_id)
    return is_under_way(tx)


def _erase_some_of(tx: Tx, bankroll_id: int) -> None:
    seats = _erase_seats(tx, bankroll_id)
    entries = _erase_entries(tx, bankroll_id)
    if seats < _HANDS_IN_A_STEP and entries < _ENTRIES_IN_A_STEP:
        tx.run("DELETE FROM bankrolls WHERE id = ?", bankroll_id)


def _erase_seats(tx: Tx, bankroll_id: int) -> int:
    seat_ids = _newest(tx, "seats", bankroll_id, _HANDS_IN_A_STEP)
    rounds = f"SELECT round_id FROM seats WHERE id IN {_LISTED}"
    entrants = f"SELECT entrant_id FROM seats WHERE id IN {_LISTED}"
    for statement in (
        f"DELETE FROM chip_ledger WHERE entrant_id IN ({entrants})",
        f"DELETE FROM live WHERE id IN ({rounds})",
        f"DELETE FROM rounds WHERE table_id IS NULL AND id IN ({rounds})",
        # Table rounds stay, nameless, because the other seats' receipts need their cards.
        f"""UPDATE seats SET bankroll_id = NULL, phrase = '', counter = 0, decisions = '[]',
            balance = NULL, graded = 1, streak = 0, is_best_streak = 0, new_badges = ''
        WHERE id IN {_LISTED}""",
    ):
        tx.run(statement, json.dumps(seat_ids))
    return len(seat_ids)


def _erase_entries(tx: Tx, bankroll_id: int) -> int:
    entry_ids = _newest(tx, "ledger", bankroll_id, _ENTRIES_IN_A_STEP)
    for statement in (
        f"""INSERT OR IGNORE INTO former_entries SELECT id, guild_id, at, kind, amount, admin_id, 0
        FROM ledger WHERE id IN {_LISTED} AND {BY_ADMINS}""",
        f"DELETE FROM ledger WHERE id IN {_LISTED}",
    ):
        tx.run(statement, json.dumps(entry_ids))
    return len(entry_ids)


def _newest(tx: Tx, table: str, bankroll_id: int, limit: int) -> list[int]:
    """The newest go first, since they are the ones that an open table or ledger page shows."""
    query = f"SELECT id FROM {table} WHERE bankroll_id = ? ORDER BY id DESC LIMIT ?"
    return tx.column(query, bankroll_id, limit)
