"""Each day's challenge, and the players' attempts at it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.lab.coach import Spot
from blackjack.round import Move
from blackjack.rules import Rules, dump_rules, load_rules
from db import casinos, notes
from db.tx import Tx

_DAYS_KEPT = 13
"""On a Sunday, last week's board needs this many. Each attempt carries its own streak."""
_ATTEMPTS_LOST = "challenge attempts lost at"

SavedRow = tuple[str, tuple[Any, ...]]
"""A restore carries each row over with the name of its table."""


@dataclass(frozen=True, slots=True)
class ChallengeQuestion:
    spot: Spot
    costs: Mapping[Move, float]
    """A move's cost is what it gives up against the right one, as a share of the bet."""

    @property
    def right_move(self) -> Move:
        return min(self.costs, key=self.costs.__getitem__)


@dataclass(frozen=True, slots=True)
class Challenge:
    rules: Rules
    questions: tuple[ChallengeQuestion, ...]


@dataclass(frozen=True, slots=True)
class Attempt:
    guild_id: int
    day: int
    user_id: int
    preset: str
    answers: tuple[Move, ...] = ()
    score: int | None = None
    """The right answers are counted once the last one is given."""
    streak: int = 0
    """This counts the days in a row up to this one, once it is finished."""
    finished_at: float | None = None
    shared_at: float | None = None
    is_erased: bool = False


class Score(NamedTuple):
    place: int
    user_id: int
    name: str
    right: int


def find(tx: Tx, guild_id: int, day: int, preset: str) -> Challenge | None:
    query = "SELECT rules, questions FROM challenges WHERE (guild_id, day, preset) = (?, ?, ?)"
    row = tx.row(query, guild_id, day, preset)
    if row is None:
        return None
    questions = (_question(*stored) for stored in json.loads(row["questions"]))
    return Challenge(load_rules(row["rules"]), tuple(questions))


def _question(cards: str, up: str, costs: dict[str, float]) -> ChallengeQuestion:
    by_move = {Move(move): cost for move, cost in costs.items()}
    return ChallengeQuestion(Spot(Hand.parse(cards), Card.parse(up), tuple(by_move)), by_move)


def add(tx: Tx, guild_id: int, day: int, preset: str, challenge: Challenge) -> None:
    questions = [
        (str(question.spot.hand), str(question.spot.up), question.costs)
        for question in challenge.questions
    ]
    stored = dump_rules(challenge.rules), json.dumps(questions)
    tx.run("INSERT INTO challenges VALUES (?, ?, ?, ?, ?)", guild_id, day, preset, *stored)


def attempt_of(tx: Tx, guild_id: int, day: int, user_id: int) -> Attempt | None:
    query = "SELECT * FROM attempts WHERE (guild_id, day, user_id) = (?, ?, ?)"
    row = tx.row(query, guild_id, day, user_id)
    if row is None:
        return None
    stored = dict(row)
    answers = stored.pop("answers")
    moves = tuple(map(Move, (answers or "").split()))
    return Attempt(**stored, answers=moves, is_erased=answers is None)


def save_attempt(tx: Tx, attempt: Attempt) -> None:
    tx.run(
        "INSERT OR REPLACE INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        attempt.guild_id,
        attempt.day,
        attempt.user_id,
        attempt.preset,
        " ".join(attempt.answers),
        attempt.score,
        attempt.streak,
        attempt.finished_at,
        attempt.shared_at,
    )


def scores(
    tx: Tx, guild_id: int, first_day: int, last_day: int, *, top: int, user_id: int
) -> list[Score]:
    """Returns the top scores, and this user's wherever it is.

    Equal scores share a place, and whoever reached the score first is listed first.
    """
    query = """WITH ranked AS (
            SELECT user_id, sum(score) AS total,
                rank() OVER (ORDER BY sum(score) DESC) AS place,
                row_number() OVER (ORDER BY sum(score) DESC, max(finished_at)) AS line
            FROM attempts
            WHERE guild_id = ?1 AND day BETWEEN ?2 AND ?3 AND score IS NOT NULL
                AND user_id NOT IN (SELECT user_id FROM bans WHERE guild_id = ?1)
            GROUP BY user_id)
        SELECT place, ranked.user_id, coalesce(name, ''), total
        FROM ranked LEFT JOIN names n ON n.guild_id = ?1 AND n.user_id = ranked.user_id
        WHERE line <= ?4 OR ranked.user_id = ?5 ORDER BY line"""
    return [Score(*row) for row in tx.rows(query, guild_id, first_day, last_day, top, user_id)]


def erase(tx: Tx, user_id: int) -> None:
    """Erases a user's attempts, except for the bare fact that they have answered today."""
    tx.run("DELETE FROM attempts WHERE user_id = ? AND answers = ''", user_id)
    query = """UPDATE attempts SET preset = '', answers = NULL, score = NULL, streak = 0,
        finished_at = NULL, shared_at = NULL WHERE user_id = ?"""
    tx.run(query, user_id)
    query = "DELETE FROM attempts WHERE guild_id = ? AND day < ? AND user_id = ?"
    servers = "SELECT DISTINCT guild_id FROM attempts WHERE user_id = ?"
    for today in casinos.todays(tx, servers, user_id):
        tx.run(query, *today, user_id)


def drop_old(tx: Tx) -> None:
    """Drops what no board needs any more, and what an erased player left on an earlier day."""
    erased = casinos.todays(tx, "SELECT DISTINCT guild_id FROM attempts WHERE answers IS NULL")
    tx.run_each("DELETE FROM attempts WHERE guild_id = ? AND day < ? AND answers IS NULL", erased)
    todays = casinos.todays(tx, "SELECT DISTINCT guild_id FROM challenges")
    for table in ("attempts", "challenges"):
        tx.run_each(f"DELETE FROM {table} WHERE guild_id = ? AND day < ? - {_DAYS_KEPT}", todays)


def every_row(tx: Tx) -> list[SavedRow]:
    """Returns what `after_restore` needs from the database that is being replaced."""
    rows = [
        (table, tuple(row))
        for table in ("challenges", "attempts")
        for row in tx.run(f"SELECT * FROM {table}")
    ]
    lost_at = notes.read(tx, _ATTEMPTS_LOST)
    return [*rows, ("notes", (_ATTEMPTS_LOST, lost_at))] if lost_at else rows


def after_restore(tx: Tx, later: list[SavedRow] | None) -> None:
    """Carries over the replaced database's attempts, or notes that they could not be read."""
    if later is None:
        notes.write(tx, _ATTEMPTS_LOST, str(tx.now))
    for table, row in later or ():
        tx.run(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", *row)


def attempts_lost_at(tx: Tx) -> float | None:
    """Returns the time of the last restore that could not tell who had already played."""
    lost_at = notes.read(tx, _ATTEMPTS_LOST)
    return float(lost_at) if lost_at else None
