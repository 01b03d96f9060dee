"""Each player's running totals for a season."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from db.tx import Tx

_KEY = "guild_id = ?1 AND season = ?2 AND bankroll_id = ?3"


class RecordKey(NamedTuple):
    guild_id: int
    season: int
    bankroll_id: int


@dataclass(frozen=True, slots=True)
class Record:
    ranked: bool
    hands: int
    wins: int
    ties: int
    naturals: int
    streak: int
    best_streak: int
    worst_streak: int
    peak: int
    restarts: int
    net: int
    graded: int
    decisions: int
    correct: int
    mistakes: int
    expected: float
    variance: float
    right_in_a_row: int


class Marks(NamedTuple):
    """What grading adds to a record."""

    hands: int = 0
    decisions: int = 0
    correct: int = 0
    mistakes: int = 0
    expected: float = 0
    variance: float = 0


def find(tx: Tx, key: RecordKey) -> Record | None:
    row = tx.row(
        f"""SELECT ranked, hands, wins, ties, naturals, streak, best_streak, worst_streak, peak,
            restarts, net, graded, decisions, correct, mistakes, expected, variance, right_in_a_row
        FROM records WHERE {_KEY}""",
        *key,
    )
    return Record(*row) if row else None


def start(tx: Tx, key: RecordKey, balance: int, *, ranked: bool = True) -> None:
    query = "INSERT INTO records (guild_id, season, bankroll_id, peak, ranked) VALUES (?,?,?,?,?)"
    tx.run(query, *key, balance, ranked)


def mark_peak(tx: Tx, bankroll_id: int) -> None:
    query = """UPDATE records SET peak = max(peak, (SELECT balance FROM bankrolls WHERE id = ?1))
        WHERE bankroll_id = ?1 AND final_balance IS NULL"""
    tx.run(query, bankroll_id)


def mark_imported(tx: Tx, key: RecordKey) -> None:
    tx.run(f"UPDATE records SET imported = 1 WHERE {_KEY}", *key)


def finish(tx: Tx, key: RecordKey, balance: int) -> None:
    tx.run(f"UPDATE records SET final_balance = ?4 WHERE {_KEY}", *key, balance)


def add_hand(tx: Tx, key: RecordKey, net: int, balance: int, *, natural: bool) -> tuple[int, bool]:
    """Returns the streak that this round added to, and whether that is the season's best.

    A win is a round that gains money. A tie leaves a streak as it is, and adds to none.
    """
    streak = "iif(?4 > 0, max(streak, 0) + 1, iif(?4 < 0, min(streak, 0) - 1, streak))"
    query = f"""UPDATE records SET hands = hands + 1, wins = wins + (?4 > 0),
        ties = ties + (?4 = 0), net = net + ?4, naturals = naturals + ?6,
        peak = max(peak, ?5, ?5 - ?4), streak = {streak}, worst_streak = min(worst_streak, {streak})
        WHERE {_KEY} RETURNING streak, best_streak"""
    ((run, best),) = tx.rows(query, *key, net, balance, natural)
    if run > best:
        tx.run(f"UPDATE records SET best_streak = streak WHERE {_KEY}", *key)
    return run if net else 0, run > best


def right_in_a_row(tx: Tx, keys: Iterable[RecordKey]) -> dict[RecordKey, int]:
    query = """SELECT guild_id, season, bankroll_id, right_in_a_row FROM json_each(?) JOIN records
        ON (guild_id, season, bankroll_id) = (json_extract(value, '$[0]'),
            json_extract(value, '$[1]'), json_extract(value, '$[2]'))"""
    return {RecordKey(*key): count for *key, count in tx.rows(query, json.dumps(list(keys)))}


def add_marks(tx: Tx, marks: Mapping[RecordKey, Marks], in_a_row: Mapping[RecordKey, int]) -> None:
    query = f"""UPDATE records SET graded = graded + ?4, decisions = decisions + ?5,
        correct = correct + ?6, mistakes = mistakes + ?7, expected = expected + ?8,
        variance = variance + ?9, right_in_a_row = ?10 WHERE {_KEY}"""
    tx.run_each(query, ((*key, *added, in_a_row[key]) for key, added in marks.items()))


def add_restart(tx: Tx, key: RecordKey) -> None:
    tx.run(f"UPDATE records SET restarts = restarts + 1 WHERE {_KEY}", *key)
