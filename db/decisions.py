"""A seat's decisions, and their grades."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.lab.coach import Grade, Odds, Spot
from blackjack.round import Move
from blackjack.rules import Rules, load_rules
from db.tx import Tx

INSURANCE = "insurance"
"""Stands for the hand in a habit, since the total has no bearing on insurance."""
_BATCH = 50


class By(StrEnum):
    """Only a player's own, unhinted moves count towards accuracy."""

    PLAYER = "player"
    HINT = "hint"
    TIMEOUT = "timeout"
    HOUSE = "house"


@dataclass(frozen=True, slots=True)
class Decision:
    spot: Spot
    move: Move
    by: By
    grade: Grade | None = None


def dump(decisions: Iterable[Decision]) -> str:
    stored = [
        {
            "cards": str(made.spot.hand),
            "up": str(made.spot.up),
            "moves": " ".join(made.spot.moves),
            "move": made.move,
            "by": made.by,
            **({"best": made.grade.best, "loss": made.grade.loss} if made.grade else {}),
        }
        for made in decisions
    ]
    return json.dumps(stored, ensure_ascii=False, separators=(",", ":"))


def load(text: str) -> tuple[Decision, ...]:
    return tuple(
        Decision(
            Spot(
                Hand.parse(made["cards"]),
                Card.parse(made["up"]),
                tuple(map(Move, made["moves"].split())),
            ),
            Move(made["move"]),
            By(made["by"]),
            Grade(Move(made["best"]), made["loss"]) if "best" in made else None,
        )
        for made in json.loads(text)
    )


def grade(
    tx: Tx, odds: Odds, record: tuple[int, int, int], bet: int, made: Sequence[Decision]
) -> tuple[Decision, ...]:
    """Grade a settled seat, and add it to the `record` (guild, season, bankroll) and habits."""
    pairs = [(decision, odds.grade(decision.spot, decision.move)) for decision in made]
    own = [(decision, mark) for decision, mark in pairs if decision.by is By.PLAYER]
    wrong = [(decision, mark) for decision, mark in own if mark.loss]
    # A Stay that the house made for them is their luck, not their mistake.
    cost = sum(mark.cost(bet) for decision, mark in pairs if decision.by is not By.HOUSE)
    tx.run(
        """UPDATE records SET graded = graded + 1, decisions = decisions + ?, correct = correct + ?,
            mistakes = mistakes + ?, expected = expected + ?, variance = variance + ?
        WHERE guild_id = ? AND season = ? AND bankroll_id = ?""",
        *(len(own), len(own) - len(wrong), cost),
        *(odds.ev * bet, odds.variance * bet**2, *record),
    )
    for decision, mark in wrong:
        note_miss(tx, record[2], decision.spot, decision.move, times=1, cost=mark.cost(bet))
    return tuple(replace(decision, grade=mark) for decision, mark in pairs)


def habit_of(spot: Spot) -> tuple[str, int]:
    return INSURANCE if Move.NO_INSURANCE in spot.moves else spot.row, spot.up.value


def note_miss(tx: Tx, bankroll_id: int, spot: Spot, move: Move, *, times: int, cost: int) -> None:
    tx.run(
        """INSERT INTO habits VALUES (?, ?, ?, ?, ?, ?, 1) ON CONFLICT DO UPDATE
        SET times = times + excluded.times, cost = cost + excluded.cost, misses = misses + 1""",
        *(bankroll_id, *habit_of(spot), move, times, cost),
    )


_UNGRADED = """FROM seats s INDEXED BY seats_to_grade JOIN rounds r ON r.id = s.round_id
    WHERE net IS NOT NULL AND NOT graded"""


def rules_to_solve(tx: Tx) -> Rules | None:
    """The rules of the oldest hand that was settled before its odds were at hand."""
    stored = tx.value(f"SELECT rules {_UNGRADED} ORDER BY s.id LIMIT 1")
    return load_rules(stored) if stored else None


def grade_some(tx: Tx) -> None:
    """The oldest hands whose odds are now at hand: a few, so that no click waits long."""
    rows = tx.rows(
        f"SELECT s.id, rules, bet, decisions, guild_id, season, bankroll_id {_UNGRADED}"
        " ORDER BY s.id LIMIT ?",
        _BATCH,
    )
    for seat_id, rules, bet, made, guild_id, season, bankroll_id in rows:
        if odds := tx.setup.solved.get(load_rules(rules)):
            graded = grade(tx, odds, (guild_id, season, bankroll_id), bet, load(made))
            tx.run("UPDATE seats SET decisions = ?, graded = 1 WHERE id = ?", dump(graded), seat_id)
