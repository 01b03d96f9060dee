"""Counts each user's gifts of the day. The gifts themselves are in the ledger."""

from typing import NamedTuple

from db import casinos
from db.tx import Tx


class Totals(NamedTuple):
    given: int = 0
    received: int = 0


def totals(tx: Tx, guild_id: int, user_id: int, day: int) -> Totals:
    query = "SELECT given, received FROM gift_totals WHERE (user_id, guild_id, day) = (?, ?, ?)"
    return Totals(*tx.row(query, user_id, guild_id, day) or ())


def count(tx: Tx, guild_id: int, user_id: int, day: int, more: Totals) -> None:
    query = """INSERT INTO gift_totals VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
        SET given = given + excluded.given, received = received + excluded.received"""
    tx.run(query, user_id, guild_id, day, *more)


def drop_past_days(tx: Tx) -> None:
    days = casinos.todays(tx, "SELECT DISTINCT guild_id FROM gift_totals")
    tx.run_each("DELETE FROM gift_totals WHERE guild_id = ? AND day < ?", days)
