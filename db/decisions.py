"""A seat's decisions, and the seats that wait for their grades."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.lab.coach import Grade, Spot
from blackjack.round import Move
from blackjack.rules import Rules, dump_rules, load_rules
from db.records import RecordKey
from db.tx import Tx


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
            **({"decks": made.spot.chart_decks} if made.spot.chart_decks else {}),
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
                made.get("decks"),
            ),
            Move(made["move"]),
            By(made["by"]),
            Grade(Move(made["best"]), made["loss"]) if "best" in made else None,
        )
        for made in json.loads(text)
    )


@dataclass(frozen=True, slots=True)
class Ungraded:
    seat_id: int
    record: RecordKey
    bet: int
    decisions: tuple[Decision, ...]
    in_tournament: bool


_UNGRADED = """FROM seats s INDEXED BY seats_to_grade CROSS JOIN rounds r ON r.id = s.round_id
    WHERE net IS NOT NULL AND NOT graded"""


def rules_to_grade(tx: Tx) -> list[Rules]:
    return [load_rules(rules) for (rules,) in tx.rows(f"SELECT DISTINCT rules {_UNGRADED}")]


def ungraded(tx: Tx, rules: Rules, limit: int) -> list[Ungraded]:
    """The oldest settled seats under these rules."""
    query = f"""SELECT s.id, bet, decisions, entrant_id, guild_id, season, bankroll_id
        {_UNGRADED} AND rules = ? ORDER BY s.id LIMIT ?"""
    return [
        Ungraded(seat_id, RecordKey(*record), bet, load(made), bool(entrant_id))
        for seat_id, bet, made, entrant_id, *record in tx.rows(query, dump_rules(rules), limit)
    ]


def save_grades(tx: Tx, seat_id: int, graded: Iterable[Decision]) -> None:
    tx.run("UPDATE seats SET decisions = ?, graded = 1 WHERE id = ?", dump(graded), seat_id)
