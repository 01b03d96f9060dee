"""A seat's decisions, and the seats that wait for their grades."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.lab.coach import Grade, Spot
from blackjack.round import Move
from blackjack.rules import Rules, load_rules
from db.tx import Tx

UNGRADED = """FROM seats s INDEXED BY seats_to_grade CROSS JOIN rounds r ON r.id = s.round_id
    WHERE net IS NOT NULL AND NOT graded"""
compact_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class By(StrEnum):
    """Only a player's own, unhinted moves count towards accuracy."""

    PLAYER = "player"
    HINT = "hint"
    TIMEOUT = "timeout"
    HOUSE = "house"

    @property
    def is_automatic(self) -> bool:
        return self in (By.TIMEOUT, By.HOUSE)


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
    return compact_json(stored)


def load(text: str) -> tuple[Decision, ...]:
    if text == "[]":  # as it is on every click of an open round
        return ()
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


def rules_to_grade(tx: Tx) -> list[Rules]:
    return [load_rules(rules) for (rules,) in tx.rows(f"SELECT DISTINCT rules {UNGRADED}")]


def save_grades(tx: Tx, seats: Iterable[tuple[int, int, Iterable[Decision]]]) -> None:
    """Each seat is given as its round's id, its place and its graded decisions."""
    query = "UPDATE seats SET decisions = ?, graded = 1 WHERE round_id = ? AND place = ?"
    tx.run_each(query, ((dump(graded), round_id, place) for round_id, place, graded in seats))
