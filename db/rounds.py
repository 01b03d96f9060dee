"""Rounds and their seats. An open round is stored as what it takes to replay it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from blackjack.deck import SHUFFLE_VERSION
from blackjack.round import Move
from blackjack.rules import Rules, dump_rules, load_rules
from blackjack.view import RoundView, dump_result, load_result
from db import badges, decisions
from db.badges import Badge
from db.decisions import By, Decision
from db.tx import Tx

ROUND_COLUMNS = """r.id, r.guild_id, r.season, r.table_id, r.rules, r.chart_decks,
    r.moves, r.made_by, r.result"""
SEAT_COLUMNS = """s.bankroll_id, s.bet, s.commitment, s.phrase, s.counter, s.hand_key,
    s.entrant_id, s.graded, s.decisions, s.streak, s.is_best_streak, s.new_badges"""

_LETTERS = {By.PLAYER: "p", By.HINT: "h", By.TIMEOUT: "t", By.HOUSE: "c"}
"""These make up `made_by`. A capital marks a player who was short of money."""
_MAKERS = {letter: by for by, letter in _LETTERS.items()}


class MadeMove(NamedTuple):
    move: Move
    by: By
    was_short: bool
    """Whether the player could not pay for a double, a split or insurance that was on offer."""


class Highlights(NamedTuple):
    """What a seat's result notes besides the money."""

    streak: int = 0
    """The run of wins that this round added to, or of losses if it is below zero."""
    is_best_streak: bool = False
    new_badges: tuple[Badge, ...] = ()


class SeatRow(NamedTuple):
    bankroll_id: int | None
    """It is None once the player has had their data erased."""
    bet: int
    commitment: bytes
    phrase: str
    counter: int
    hand_key: bytes
    entrant_id: int | None
    """It is set where the bet is a tournament's chips."""
    is_graded: bool = False
    decisions: tuple[Decision, ...] = ()
    highlights: Highlights = Highlights()

    def __repr__(self) -> str:
        return f"<Seat of bankroll {self.bankroll_id}>"  # never the key: this may reach a log


class RoundRow(NamedTuple):
    id: int
    guild_id: int
    season: int
    table_id: int | None
    rules: Rules
    chart_decks: int | None
    """The decks that the server's chart is for, where a full table is dealt from more."""
    seats: tuple[SeatRow, ...]
    made: tuple[MadeMove, ...] = ()
    result: RoundView | None = None

    @property
    def moves(self) -> list[Move]:
        return [made.move for made in self.made]


@dataclass(frozen=True, slots=True)
class PastHand:
    round_id: int
    at: float
    seen: RoundView
    place: int
    in_tournament: bool


def from_columns(columns: Sequence[Any], seats: Iterable[Sequence[Any]]) -> RoundRow:
    """Reads `ROUND_COLUMNS`, and the `SEAT_COLUMNS` of each seat."""
    round_id, guild_id, season, table_id, rules, chart_decks, moves, made_by, result = columns
    return RoundRow(
        round_id,
        guild_id,
        season,
        table_id,
        load_rules(rules),
        chart_decks,
        tuple(map(_seat, seats)),
        _moves(moves, made_by),
        _result(rules, result) if result else None,
    )


def _seat(columns: Sequence[Any]) -> SeatRow:
    *fields, made, streak, is_best, new_badges = columns
    highlights = Highlights(
        streak, is_best, badges.in_order(new_badges.split()) if new_badges else ()
    )
    return SeatRow._make((*fields, decisions.load(made), highlights))


@lru_cache(maxsize=1024)
def _moves(moves: str, made_by: str) -> tuple[MadeMove, ...]:
    """Moves from database 6 have no letter, since their seats' decisions say who made them."""
    names = moves.split()
    letters = made_by.rjust(len(names), _LETTERS[By.PLAYER])
    return tuple(
        MadeMove(Move(name), _MAKERS[letter.lower()], letter.isupper())
        for name, letter in zip(names, letters, strict=True)
    )


def ungraded(tx: Tx, rules: Rules, limit: int) -> list[RoundRow]:
    """Returns the oldest settled rounds under these rules that have a seat to grade."""
    # A grade comes from the replay, so the stored result is left unread.
    columns = f"{ROUND_COLUMNS.replace('r.result', 'NULL')}, {SEAT_COLUMNS}"
    query = f"""SELECT {columns} FROM rounds r JOIN seats s ON s.round_id = r.id
        WHERE r.id IN (SELECT r.id {decisions.UNGRADED} AND rules = ? ORDER BY s.id LIMIT ?)
        ORDER BY r.id, s.place"""
    rows, width = tx.rows(query, dump_rules(rules), limit), len(ROUND_COLUMNS.split(","))
    by_round = (list(seats) for _, seats in groupby(rows, itemgetter(0)))
    return [from_columns(seats[0][:width], [seat[width:] for seat in seats]) for seats in by_round]


class Ticket(NamedTuple):
    number: int
    message_id: int | None
    """The message whose button carried the ticket, or None for a command."""


def add(tx: Tx, new: RoundRow, ticket: Ticket | None) -> None:
    where = (new.id, new.guild_id, new.season, new.table_id)
    query = """INSERT INTO rounds
        (id, guild_id, season, table_id, chart_decks, dealt_at, rules, shuffle)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""
    tx.run(query, *where, new.chart_decks, tx.now, dump_rules(new.rules), SHUFFLE_VERSION)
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


def save_play(tx: Tx, row: RoundRow) -> None:
    """Saves the moves so far, and the result once there is one."""
    made_by = "".join(
        [_LETTERS[made.by].upper() if made.was_short else _LETTERS[made.by] for made in row.made]
    )
    result = decisions.compact_json(dump_result(row.result)) if row.result else None
    query = "UPDATE rounds SET moves = ?, made_by = ?, result = ? WHERE id = ?"
    tx.run(query, " ".join(row.moves), made_by, result, row.id)


def close_seat(
    tx: Tx, round_id: int, place: int, net: int, balance: int, highlights: Highlights
) -> None:
    query = """UPDATE seats SET net = ?, balance = ?, streak = ?, is_best_streak = ?, new_badges = ?
        WHERE round_id = ? AND place = ?"""
    streak, is_best, new_badges = highlights
    tx.run(query, net, balance, streak, is_best, " ".join(new_badges), round_id, place)


def used_ticket(tx: Tx, bankroll_id: int, number: int) -> Ticket | None:
    query = "SELECT ticket, message_id FROM seats WHERE ticket = ? AND bankroll_id = ?"
    row = tx.row(query, number, bankroll_id)
    return Ticket(*row) if row else None


def ended_at_the_deal_since(tx: Tx, round_id: int | None, since: float) -> bool:
    """Leaves out a solo hand that a command dealt, since no button was under the finger."""
    query = """SELECT 1 FROM rounds r JOIN seats ON round_id = r.id
        WHERE r.id = ? AND moves = '' AND result NOT NULL AND dealt_at BETWEEN ? AND ?
            AND (table_id NOT NULL OR message_id NOT NULL)"""
    return bool(tx.value(query, round_id, since, tx.now))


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
    """Returns the round and user of every open seat, or of one server's that play for money."""
    query = """SELECT round_id, user_id FROM seats INDEXED BY one_open_round
        JOIN bankrolls b ON b.id = bankroll_id
        WHERE net IS NULL AND (?1 IS NULL OR guild_id = ?1 AND entrant_id IS NULL)"""
    return list(map(tuple, tx.rows(query, guild_id)))


def past_hands(tx: Tx, bankroll_id: int, limit: int, skip: int) -> list[PastHand]:
    """Returns the newest first."""
    query = """SELECT r.id, dealt_at, rules, result, place, entrant_id NOT NULL
        FROM (SELECT id, round_id, place, entrant_id FROM seats
              WHERE net IS NOT NULL AND bankroll_id = ? ORDER BY id DESC LIMIT ? OFFSET ?) s
        JOIN rounds r ON r.id = round_id ORDER BY s.id DESC"""
    return [
        PastHand(round_id, at, _result(rules, result), *rest)
        for round_id, at, rules, result, *rest in tx.rows(query, bankroll_id, limit, skip)
    ]


def recent_balances(tx: Tx, bankroll_id: int, hands: int) -> tuple[int, ...]:
    """Returns the balance before the player's last hands, and then after each of them."""
    query = """SELECT balance, net FROM seats WHERE bankroll_id = ? AND net IS NOT NULL
        AND entrant_id IS NULL ORDER BY id DESC LIMIT ?"""
    rows = tx.rows(query, bankroll_id, hands)[::-1]
    return (rows[0]["balance"] - rows[0]["net"], *(row["balance"] for row in rows))


def _result(rules: str, result: str) -> RoundView:
    return load_result(load_rules(rules), json.loads(result))
