"""Rounds and their seats. An open round is stored as what it takes to replay it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.deck import SHUFFLE_VERSION
from blackjack.rules import Rules, dump_rules, load_rules
from blackjack.view import RoundView, dump_result, load_result
from db import decisions
from db.decisions import Decision
from db.tx import Tx


@dataclass(frozen=True, slots=True)
class SeatRow:
    bankroll_id: int | None
    """None once its player has had their data erased."""
    bet: int
    commitment: bytes
    phrase: str
    counter: int
    hand_key: bytes = field(repr=False)
    decisions: tuple[Decision, ...] = ()
    entrant_id: int | None = None
    """Where the bet is a tournament's chips."""


@dataclass(frozen=True, slots=True)
class RoundRow:
    id: int
    guild_id: int
    season: int
    table_id: int | None
    rules: Rules
    seats: tuple[SeatRow, ...]
    moves: tuple[str, ...] = ()
    result: RoundView | None = None


@dataclass(frozen=True, slots=True)
class PastHand:
    round_id: int
    at: float
    seen: RoundView
    place: int
    in_tournament: bool


def find(tx: Tx, round_id: int) -> RoundRow | None:
    rows = tx.rows(
        """SELECT guild_id, season, table_id, rules, moves, result,
            bankroll_id, bet, commitment, phrase, counter, hand_key, decisions, entrant_id
        FROM rounds r JOIN seats ON round_id = r.id WHERE r.id = ? ORDER BY place""",
        round_id,
    )
    if not rows:
        return None
    guild_id, season, table_id, rules, moves, result, *_ = rows[0]
    seats = tuple(
        SeatRow(who, bet, commitment, phrase, counter, key, decisions.load(made), entrant_id)
        for *_, who, bet, commitment, phrase, counter, key, made, entrant_id in rows
    )
    seen = _result(rules, result) if result else None
    played = tuple(moves.split())
    return RoundRow(round_id, guild_id, season, table_id, load_rules(rules), seats, played, seen)


class Ticket(NamedTuple):
    number: int
    message_id: int | None
    """Whose button carried it. None for a command."""


def add(tx: Tx, new: RoundRow, ticket: Ticket | None) -> None:
    where = (new.id, new.guild_id, new.season, new.table_id)
    query = """INSERT INTO rounds (id, guild_id, season, table_id, dealt_at, rules, shuffle)
        VALUES (?, ?, ?, ?, ?, ?, ?)"""
    tx.run(query, *where, tx.now, dump_rules(new.rules), SHUFFLE_VERSION)
    for place, seat in enumerate(new.seats):
        proof = (seat.commitment, seat.phrase, seat.counter, seat.hand_key, seat.entrant_id)
        query = """INSERT INTO seats
            (round_id, place, bankroll_id, bet, commitment, phrase, counter, hand_key,
             entrant_id, ticket, message_id)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
        tx.run(query, new.id, place, seat.bankroll_id, seat.bet, *proof, *ticket or (None, None))


def raise_stake(tx: Tx, round_id: int, place: int, cents: int) -> None:
    query = "UPDATE seats SET raised = raised + ? WHERE round_id = ? AND place = ?"
    tx.run(query, cents, round_id, place)


def on_table(tx: Tx, bankroll_id: int) -> int:
    query = """SELECT bet + raised FROM seats INDEXED BY one_open_round
        WHERE bankroll_id = ? AND net IS NULL AND entrant_id IS NULL"""
    return int(tx.value(query, bankroll_id) or 0)


def save_moves(tx: Tx, round_id: int, moves: Sequence[str]) -> None:
    tx.run("UPDATE rounds SET moves = ? WHERE id = ?", " ".join(moves), round_id)


def save_decisions(tx: Tx, round_id: int, place: int, made: Iterable[Decision]) -> None:
    query = "UPDATE seats SET decisions = ? WHERE round_id = ? AND place = ?"
    tx.run(query, decisions.dump(made), round_id, place)


def save_result(tx: Tx, round_id: int, seen: RoundView) -> None:
    result = json.dumps(dump_result(seen), ensure_ascii=False, separators=(",", ":"))
    tx.run("UPDATE rounds SET result = ? WHERE id = ?", result, round_id)


def close_seat(tx: Tx, round_id: int, place: int, net: int, balance: int) -> None:
    query = "UPDATE seats SET net = ?, balance = ? WHERE round_id = ? AND place = ?"
    tx.run(query, net, balance, round_id, place)


def used_ticket(tx: Tx, bankroll_id: int, number: int) -> Ticket | None:
    query = "SELECT ticket, message_id FROM seats WHERE ticket = ? AND bankroll_id = ?"
    row = tx.row(query, number, bankroll_id)
    return Ticket(*row) if row else None


def latest_dealt_on(tx: Tx, bankroll_id: int, message_id: int | None) -> int:
    round_id: int = tx.value(
        """SELECT round_id FROM seats INDEXED BY seats_by_bankroll
        WHERE bankroll_id = ? AND ticket IS NOT NULL AND message_id IS ?
        ORDER BY id DESC LIMIT 1""",
        bankroll_id,
        message_id,
    )
    return round_id


def bet_in(tx: Tx, round_id: int | None, bankroll_id: int) -> int | None:
    query = "SELECT bet FROM seats WHERE round_id = ? AND +bankroll_id = ?"
    bet: int | None = tx.value(query, round_id, bankroll_id)
    return bet


def open_seats(tx: Tx, guild_id: int | None) -> list[tuple[int, int]]:
    """Each one's round and user: all of them, or those in one server that play for money."""
    query = """SELECT round_id, user_id FROM seats INDEXED BY one_open_round
        JOIN bankrolls b ON b.id = bankroll_id
        WHERE net IS NULL AND (?1 IS NULL OR guild_id = ?1 AND entrant_id IS NULL)"""
    return list(map(tuple, tx.rows(query, guild_id)))


def past_hands(tx: Tx, bankroll_id: int, limit: int, skip: int) -> list[PastHand]:
    """Newest first."""
    query = """SELECT r.id, dealt_at, rules, result, place, entrant_id NOT NULL
        FROM (SELECT id, round_id, place, entrant_id FROM seats
              WHERE net IS NOT NULL AND bankroll_id = ? ORDER BY id DESC LIMIT ? OFFSET ?) s
        JOIN rounds r ON r.id = round_id ORDER BY s.id DESC"""
    return [
        PastHand(round_id, at, _result(rules, result), *rest)
        for round_id, at, rules, result, *rest in tx.rows(query, bankroll_id, limit, skip)
    ]


def recent_balances(tx: Tx, bankroll_id: int, hands: int) -> tuple[int, ...]:
    """Before the first of the player's last hands, then after each."""
    query = """SELECT balance, net FROM seats WHERE bankroll_id = ? AND net IS NOT NULL
        AND entrant_id IS NULL ORDER BY id DESC LIMIT ?"""
    rows = tx.rows(query, bankroll_id, hands)[::-1]
    return (rows[0]["balance"] - rows[0]["net"], *(row["balance"] for row in rows))


def _result(rules: str, result: str) -> RoundView:
    return load_result(load_rules(rules), json.loads(result))
