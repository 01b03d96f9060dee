"""Breaks and holds, which are kept after a player deletes their data, until they lapse."""

from dataclasses import astuple, dataclass

from db import casinos, gifts
from db.tx import Tx

_HOLD = "unranked_season, bonus_day, played_day, played, balance, balance_until"


def extend_break(tx: Tx, user_id: int, wanted: float) -> float:
    """Returns when the break ends. A break can be made longer, but never shorter."""
    until: float = tx.value(
        """INSERT INTO breaks VALUES (?, ?)
        ON CONFLICT DO UPDATE SET until = max(until, excluded.until) RETURNING until""",
        user_id,
        wanted,
    )
    return until


def break_until(tx: Tx, user_id: int) -> float | None:
    query = "SELECT until FROM breaks WHERE user_id = ? AND until > ?"
    until: float | None = tx.value(query, user_id, tx.now)
    return until


def breaks(tx: Tx) -> list[tuple[int, float]]:
    return list(map(tuple, tx.rows("SELECT user_id, until FROM breaks")))


@dataclass(frozen=True, slots=True)
class Hold:
    """Keeps the limits that a player could otherwise escape by deleting their data."""

    unranked_season: int | None = None
    bonus_day: int | None = None
    played_day: int | None = None
    played: int | None = None
    balance: int | None = None
    balance_until: float | None = None


def hold_of(tx: Tx, guild_id: int, user_id: int) -> Hold | None:
    row = tx.row(f"SELECT {_HOLD} FROM holds WHERE user_id = ? AND guild_id = ?", user_id, guild_id)
    return Hold(*row) if row else None


def save_hold(tx: Tx, guild_id: int, user_id: int, hold: Hold) -> None:
    query = f"INSERT OR REPLACE INTO holds (user_id, guild_id, {_HOLD}) VALUES (?,?,?,?,?,?,?,?)"
    tx.run(query, user_id, guild_id, *astuple(hold))


def drop_ended_breaks(tx: Tx) -> None:
    tx.run("DELETE FROM breaks WHERE until <= ?", tx.now)


def drop_lapsed_holds(tx: Tx) -> None:
    gifts.drop_past_days(tx)
    days = casinos.todays(tx, "SELECT DISTINCT guild_id FROM holds WHERE bonus_day OR played_day")
    tx.run_each("UPDATE holds SET bonus_day = NULL WHERE guild_id = ? AND bonus_day < ?", days)
    tx.run_each(
        "UPDATE holds SET played_day = NULL, played = NULL WHERE guild_id = ? AND played_day < ?",
        days,
    )
    tx.run("UPDATE holds SET balance = NULL, balance_until = NULL WHERE balance_until <= ?", tx.now)
    tx.run(
        """UPDATE holds SET unranked_season = NULL
        WHERE unranked_season < (SELECT season FROM casinos WHERE guild_id = holds.guild_id)"""
    )
    tx.run("DELETE FROM holds WHERE coalesce(unranked_season, bonus_day, played, balance) IS NULL")


def drop_held_balances(tx: Tx, guild_id: int) -> None:
    tx.run("UPDATE holds SET balance = NULL, balance_until = NULL WHERE guild_id = ?", guild_id)
