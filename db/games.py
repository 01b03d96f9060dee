"""Reads all that a click on a round needs, in one query."""

from itertools import accumulate
from typing import NamedTuple

from db import bankrolls, casinos, live, rounds
from db.bankrolls import Bankroll
from db.casinos import Casino
from db.live import Live
from db.rounds import RoundRow
from db.tx import Tx

_PARTS = (rounds.ROUND_COLUMNS, casinos.COLUMNS, live.COLUMNS, rounds.SEAT_COLUMNS)
# A row is one flag, these parts and then the bankroll. Each name is the index where one begins.
_ROUND, _CASINO, _LIVE, _SEAT, _BANKROLL = accumulate(
    (len(columns.split(",")) for columns in _PARTS), initial=1
)
_QUERY = f"""
    SELECT EXISTS (SELECT 1 FROM steps WHERE guild_id = r.guild_id), {", ".join(_PARTS)},
        {bankrolls.columns(balance="coalesce(entrants.stack, b.balance)")}
    FROM rounds r JOIN seats s ON s.round_id = r.id
    LEFT JOIN casinos ON casinos.guild_id = r.guild_id
    LEFT JOIN live ON live.id = coalesce(r.table_id, r.id)
    LEFT JOIN bankrolls b ON b.id = s.bankroll_id
    LEFT JOIN entrants ON entrants.id = s.entrant_id
    WHERE r.id = ?2 ORDER BY s.place"""


class GameRows(NamedTuple):
    round: RoundRow
    players: tuple[Bankroll | None, ...]
    """Each seat's player, with their chips as the balance in a tournament. None once erased."""
    casino: Casino
    is_casino_closed: bool
    live: Live | None


def find(tx: Tx, round_id: int) -> GameRows | None:
    rows = tx.rows(_QUERY, tx.now, round_id)
    if not rows:
        return None
    first = rows[0]
    row = rounds.from_columns(first[_ROUND:_CASINO], [seat[_SEAT:_BANKROLL] for seat in rows])
    return GameRows(
        row,
        tuple(Bankroll(*seat[_BANKROLL:]) if seat[_BANKROLL] else None for seat in rows),
        casinos.from_columns(row.guild_id, first[_CASINO:_LIVE]),
        bool(first[0]),
        live.from_columns(first[_LIVE:_SEAT]),
    )
