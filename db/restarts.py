"""Finds the moment at which a player ran out of money."""

from typing import NamedTuple

from db.tx import Tx

_MAX_BONUSES = 100
"""A player who went out may still restart after taking up to this many daily bonuses."""


class LastChange(NamedTuple):
    entry_id: int
    at: float
    balance: int


def before_bonuses(tx: Tx, bankroll_id: int, min_bet: int) -> LastChange | None:
    """Returns the entry that left the player below this bet, if only daily bonuses came after."""
    query = """SELECT id, at, balance FROM (
            SELECT id, at, balance, kind FROM ledger WHERE bankroll_id = ? ORDER BY id DESC LIMIT ?)
        WHERE kind != 'daily' ORDER BY id DESC LIMIT 1"""
    row = tx.row(query, bankroll_id, _MAX_BONUSES)
    return LastChange(*row) if row and row["balance"] < min_bet else None
