"""Open tables, and the chairs of the players who sit at them."""

from dataclasses import dataclass
from enum import StrEnum

from db import names
from db.bankrolls import Bankroll
from db.tx import Tx


class LeftOut(StrEnum):
    HAND_OPEN = "hand-open"
    CANNOT_COVER = "cannot-cover"
    CANNOT_BET = "cannot-bet"
    NO_BET = "no-bet"


@dataclass(frozen=True, slots=True)
class TableRow:
    id: int
    guild_id: int
    opener_id: int | None
    deals: int
    round_id: int | None
    """The round in play, or else the last one played."""
    playing: bool
    paused: bool
    """After an outage those who had bet may have gone, so the table does not deal by itself."""


@dataclass(frozen=True, slots=True)
class Chair:
    bankroll_id: int
    user_id: int
    name: str
    balance: int
    bet: int
    left_out: LeftOut | None
    """Why the last deal passed this player over, if it did."""
    has_bet: bool = True
    """It is False while the seat is only being kept for a player from the last round."""


def find(tx: Tx, table_id: int) -> TableRow | None:
    row = tx.row(
        """SELECT t.id, t.guild_id, opener_id, deals, round_id,
            r.id IS NOT NULL AND result IS NULL, paused
        FROM tables t LEFT JOIN rounds r ON r.id = round_id WHERE t.id = ?""",
        table_id,
    )
    return TableRow(*row) if row else None


def add(tx: Tx, table_id: int, guild_id: int, opener_id: int) -> None:
    query = "INSERT INTO tables (id, guild_id, opener_id) VALUES (?, ?, ?)"
    tx.run(query, table_id, guild_id, opener_id)


def remove(tx: Tx, table_id: int) -> None:
    tx.run("DELETE FROM tables WHERE id = ?", table_id)


def pause_late_deals(tx: Tx, seconds: float) -> None:
    query = """UPDATE tables SET paused = 1 WHERE id IN (SELECT id FROM live WHERE due < ?)
        AND id IN (SELECT table_id FROM chairs WHERE left_out IS NULL AND has_bet)
        AND NOT EXISTS (SELECT 1 FROM rounds WHERE id = round_id AND result IS NULL)"""
    tx.run(query, tx.now - seconds)


def resume(tx: Tx, table_id: int) -> None:
    tx.run("UPDATE tables SET paused = 0 WHERE id = ?", table_id)


def count_deal(tx: Tx, table_id: int, round_id: int) -> None:
    tx.run("UPDATE tables SET deals = deals + 1, round_id = ? WHERE id = ?", round_id, table_id)


def in_channel(tx: Tx, channel_id: int, bankroll: Bankroll) -> list[int]:
    """Returns the channel's tables: the one that the player just played at, then the oldest."""
    query = """SELECT t.id FROM tables t JOIN live USING (id) WHERE guild_id = ? AND channel_id = ?
        ORDER BY EXISTS (SELECT 1 FROM seats WHERE round_id = t.round_id AND bankroll_id = ?) DESC,
            t.id"""
    return tx.column(query, bankroll.guild_id, channel_id, bankroll.id)


def waited_at(tx: Tx, bankroll_id: int) -> int | None:
    query = "SELECT table_id FROM chairs WHERE bankroll_id = ? AND left_out IS NULL AND has_bet"
    table_id: int | None = tx.value(query, bankroll_id)
    return table_id


def chairs(tx: Tx, table_id: int) -> list[Chair]:
    query = f"""SELECT b.id, user_id, {names.of()}, balance, bet, left_out, has_bet
        FROM chairs c JOIN bankrolls b ON b.id = bankroll_id WHERE table_id = ? ORDER BY c.id"""
    return [
        Chair(who, user_id, name, balance, bet, why and LeftOut(why), has_bet)
        for who, user_id, name, balance, bet, why, has_bet in tx.rows(query, table_id)
    ]


def sits(tx: Tx, table_id: int, bankroll_id: int) -> bool:
    query = "SELECT 1 FROM chairs WHERE table_id = ? AND bankroll_id = ?"
    return bool(tx.value(query, table_id, bankroll_id))


def sit(tx: Tx, table_id: int, bankroll_id: int, bet: int, left_out: LeftOut | None = None) -> None:
    query = """INSERT INTO chairs (table_id, bankroll_id, bet, left_out) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT (table_id, bankroll_id) DO UPDATE SET bet = ?3, left_out = ?4, has_bet = 1"""
    tx.run(query, table_id, bankroll_id, bet, left_out)


def stand_up(tx: Tx, table_id: int, bankroll_id: int) -> bool:
    """Returns whether the player had a chair."""
    query = "DELETE FROM chairs WHERE table_id = ? AND bankroll_id = ?"
    return bool(tx.run(query, table_id, bankroll_id).rowcount)


def keep_seats_of_bettors(tx: Tx, table_id: int) -> None:
    """Clears the bets for a deal. Whoever had none is left out, and is named until the next one."""
    tx.run("DELETE FROM chairs WHERE table_id = ? AND left_out NOT NULL", table_id)
    query = """UPDATE chairs SET has_bet = 0, left_out = CASE WHEN NOT has_bet THEN ? END
        WHERE table_id = ?"""
    tx.run(query, LeftOut.NO_BET, table_id)
