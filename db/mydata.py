"""Reads all the rows that are about one user, in every server."""

from collections.abc import Iterator

from db.tx import Row, Tx

MINE = "bankroll_id IN (SELECT id FROM bankrolls WHERE user_id = ?1)"
BY_BANKROLL = ("records", "habits", "revealed_seeds", "chairs", "claims", "drills", "badges")
"""These tables are exported by bankroll, and emptied as soon as their player is erased."""
_BY_USER = ("names", "breaks", "holds", "bans", "grants", "entrants", "attempts", "gift_totals")
_MY_CHIPS = "entrant_id IN (SELECT id FROM entrants WHERE user_id = ?1)"
_LISTS = {
    **{name: f"SELECT * FROM {name} WHERE {MINE}" for name in BY_BANKROLL},
    # Which admin made a change is that admin's data, and not the player's.
    "ledger": f"""SELECT id, bankroll_id, guild_id, at, kind, amount, balance, round_id, event_id,
        reason FROM ledger WHERE {MINE}""",
    **{name: f"SELECT * FROM {name} WHERE user_id = ?" for name in _BY_USER},
    "chip_ledger": f"SELECT * FROM chip_ledger WHERE {_MY_CHIPS}",
    "payments": f"""SELECT entry_id, hex(key_hash) AS key_hash, cents, sets_balance FROM payments
        WHERE entry_id IN (SELECT id FROM ledger WHERE {MINE})""",
    "tables_opened": "SELECT id, guild_id FROM tables WHERE opener_id = ?",
    "admin_entries": """SELECT guild_id, at, kind, amount, reason FROM ledger WHERE admin_id = ?1
        UNION ALL SELECT guild_id, at, kind, amount, NULL
        FROM former_entries WHERE admin_id = ?1""",
    "hands": f"""SELECT guild_id, round_id, dealt_at, rules, place, bet, net, balance, commitment,
            entrant_id, message_id, phrase, counter, decisions, streak,
            json_extract(result, '$.dealer') AS dealer,
            json_extract(result, '$.seats[' || place || ']') AS seat
        FROM seats JOIN rounds r ON r.id = round_id WHERE {MINE}""",
}


def lists(tx: Tx, user_id: int) -> dict[str, Iterator[Row]]:
    """Returns rows that are read on demand, and hold no secret seed or open hand's cards."""
    return {name: tx.run(query, user_id) for name, query in _LISTS.items()}
