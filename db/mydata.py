"""All the rows that are about one user, in every server."""

from collections.abc import Iterator

from db.tx import Row, Tx

_MINE = "bankroll_id IN (SELECT id FROM bankrolls WHERE user_id = ?1)"
_BY_BANKROLL = ("records", "habits", "revealed_seeds", "chairs", "ledger", "claims")
_BY_USER = ("breaks", "holds", "bans", "grants", "entrants")
_MY_CHIPS = "entrant_id IN (SELECT id FROM entrants WHERE user_id = ?1)"
_LISTS = {
    **{name: f"SELECT * FROM {name} WHERE {_MINE}" for name in _BY_BANKROLL},
    **{name: f"SELECT * FROM {name} WHERE user_id = ?" for name in _BY_USER},
    "chip_ledger": f"SELECT * FROM chip_ledger WHERE {_MY_CHIPS}",
    "tables_opened": "SELECT id, guild_id FROM tables WHERE opener_id = ?",
    "admin_entries": """SELECT guild_id, at, kind, amount, reason FROM ledger WHERE admin_id = ?1
        UNION ALL SELECT guild_id, at, kind, amount, NULL
        FROM former_entries WHERE admin_id = ?1""",
    "hands": f"""SELECT guild_id, round_id, dealt_at, rules, place, bet, net, balance, commitment,
            entrant_id, message_id, phrase, counter, decisions,
            json_extract(result, '$.dealer') AS dealer,
            json_extract(result, '$.seats[' || place || ']') AS seat
        FROM seats JOIN rounds r ON r.id = round_id WHERE {_MINE}""",
}


def lists(tx: Tx, user_id: int) -> dict[str, Iterator[Row]]:
    """Without secret seeds or open hands' cards. Rows are read as they are asked for."""
    return {name: tx.run(query, user_id) for name, query in _LISTS.items()}


def tables_showing(tx: Tx, user_id: int) -> list[int]:
    query = f"""SELECT table_id FROM chairs WHERE {_MINE}
        UNION SELECT id FROM tables t WHERE opener_id = ?1
            OR EXISTS (SELECT 1 FROM seats WHERE round_id = t.round_id AND +{_MINE})"""
    return [table_id for (table_id,) in tx.rows(query, user_id)]


def erase(tx: Tx, user_id: int) -> None:
    """A bankroll goes with its whole ledger, so every other one still balances."""
    own_rounds = f"SELECT round_id FROM seats WHERE {_MINE}"
    for statement in (
        f"DELETE FROM live WHERE id IN ({own_rounds})",
        f"DELETE FROM rounds WHERE table_id IS NULL AND id IN ({own_rounds})",
        # Table rounds stay, nameless, because the other seats' receipts need their cards.
        f"""UPDATE seats SET phrase = '', counter = 0, decisions = '[]', balance = NULL, graded = 1
        WHERE {_MINE}""",
        "UPDATE tables SET opener_id = NULL WHERE opener_id = ?",
        f"""INSERT INTO former_entries
        SELECT id, guild_id, at, kind, amount, admin_id, admin_id IS ?1
        FROM ledger WHERE {_MINE} AND kind IN ('give', 'take', 'reset')""",
        "UPDATE former_entries SET admin_id = NULL WHERE admin_id = ?",
        "UPDATE ledger SET admin_id = NULL, admin_name = NULL WHERE admin_id = ?",
        "DELETE FROM bankrolls WHERE user_id = ?",
        f"DELETE FROM chip_ledger WHERE {_MY_CHIPS}",
        """UPDATE entrants SET stack = 0, user_id = iif(
            tournament_id IN (SELECT id FROM tournaments WHERE state = 'open'), user_id, NULL)
        WHERE user_id = ?""",
    ):
        tx.run(statement, user_id)
