"""The decisions that a player keeps getting wrong."""

from dataclasses import dataclass

from blackjack.hand import Hand
from blackjack.lab.coach import Spot
from blackjack.round import Move
from db.tx import Tx

INSURANCE = "insurance"
"""This takes the place of a chart's row, since the total has no bearing on insurance."""


@dataclass(frozen=True, slots=True)
class Habit:
    hand: str
    """The hand is named by its row in the chart, or by `INSURANCE`."""
    up: int
    move: Move
    times: int
    cost: int
    misses: int
    """A mistake adds one, and a right answer in practice halves it. It weights the drills."""
    example: tuple[Hand, tuple[Move, ...]] | None
    """Practice deals the latest such hand again, with the moves that it had."""


def cell_of(spot: Spot) -> tuple[str, int]:
    return INSURANCE if Move.NO_INSURANCE in spot.moves else spot.row, spot.up.value


def add_miss(tx: Tx, bankroll_id: int, spot: Spot, move: Move, *, times: int, cost: int) -> None:
    query = """INSERT INTO habits VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1, ?7, ?8) ON CONFLICT DO UPDATE
        SET times = times + ?5, cost = cost + ?6, misses = misses + 1, cards = ?7, moves = ?8"""
    example = str(spot.hand), " ".join(spot.moves)
    tx.run(query, bankroll_id, *cell_of(spot), move, times, cost, *example)


def take_back(tx: Tx, bankroll_id: int, spot: Spot, move: Move, *, times: int, cost: int) -> None:
    query = """UPDATE habits
        SET times = max(times - ?, 0), cost = max(cost - ?, 0), misses = max(misses - 1, 0)
        WHERE (bankroll_id, hand, up, move) = (?, ?, ?, ?)"""
    tx.run(query, times, cost, bankroll_id, *cell_of(spot), move)


def halve_misses(tx: Tx, bankroll_id: int, spot: Spot) -> None:
    query = "UPDATE habits SET misses = misses / 2 WHERE bankroll_id = ? AND hand = ? AND up = ?"
    tx.run(query, bankroll_id, *cell_of(spot))


def missed(tx: Tx, bankroll_id: int) -> list[Habit]:
    return _select(tx, bankroll_id, "misses")


def costliest(tx: Tx, bankroll_id: int) -> list[Habit]:
    return _select(tx, bankroll_id, "times ORDER BY cost DESC LIMIT 3")


def clear_costs(tx: Tx, bankroll_id: int) -> None:
    tx.run("UPDATE habits SET times = 0, cost = 0 WHERE bankroll_id = ?", bankroll_id)


def _select(tx: Tx, bankroll_id: int, which: str) -> list[Habit]:
    query = "SELECT hand, up, move, times, cost, misses, cards, moves FROM habits"
    return [
        Habit(hand, up, Move(move), times, cost, misses, cards and _example(cards, moves))
        for hand, up, move, times, cost, misses, cards, moves in tx.rows(
            f"{query} WHERE bankroll_id = ? AND {which}", bankroll_id
        )
    ]


def _example(cards: str, moves: str) -> tuple[Hand, tuple[Move, ...]]:
    return Hand.parse(cards), tuple(map(Move, moves.split()))
