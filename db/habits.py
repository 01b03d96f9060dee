"""The decisions that a player keeps getting wrong."""

from dataclasses import dataclass

from blackjack.lab.coach import Spot
from blackjack.round import Move
from db.tx import Tx

INSURANCE = "insurance"
"""Stands for the hand, since the total has no bearing on insurance."""


@dataclass(frozen=True, slots=True)
class Habit:
    hand: str
    """A chart's row, or `INSURANCE`."""
    up: int
    move: Move
    times: int
    cost: int
    misses: int
    """Practice raises and lowers this."""


def cell_of(spot: Spot) -> tuple[str, int]:
    return INSURANCE if Move.NO_INSURANCE in spot.moves else spot.row, spot.up.value


def add_miss(tx: Tx, bankroll_id: int, spot: Spot, move: Move, *, times: int, cost: int) -> None:
    query = """INSERT INTO habits VALUES (?, ?, ?, ?, ?, ?, 1) ON CONFLICT DO UPDATE
        SET times = times + excluded.times, cost = cost + excluded.cost, misses = misses + 1"""
    tx.run(query, bankroll_id, *cell_of(spot), move, times, cost)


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
    query = "SELECT hand, up, move, times, cost, misses FROM habits WHERE bankroll_id = ?"
    rows = tx.rows(f"{query} AND {which}", bankroll_id)
    return [Habit(hand, up, Move(move), *counts) for hand, up, move, *counts in rows]
