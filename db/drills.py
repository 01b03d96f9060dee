"""A player's last few answers in practice."""

from dataclasses import dataclass

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.lab.coach import Spot
from blackjack.round import Move
from db.tx import Tx

KEPT = 3


@dataclass(frozen=True, slots=True)
class AnsweredDrill:
    message_id: int
    spot: Spot
    move: Move
    next_seed: int
    """This seed draws the next drill, so that a second tap can be shown the same one."""


def recent(tx: Tx, bankroll_id: int) -> list[AnsweredDrill]:
    """Returns the newest first."""
    query = """SELECT message_id, cards, up, moves, move, next_seed FROM drills
        WHERE bankroll_id = ? ORDER BY id DESC"""
    return [
        AnsweredDrill(
            message_id,
            Spot(Hand.parse(cards), Card.parse(up), tuple(map(Move, moves.split()))),
            Move(move),
            next_seed,
        )
        for message_id, cards, up, moves, move, next_seed in tx.rows(query, bankroll_id)
    ]


def add(tx: Tx, bankroll_id: int, drill: AnsweredDrill) -> None:
    spot = str(drill.spot.hand), str(drill.spot.up), " ".join(drill.spot.moves)
    values = bankroll_id, drill.message_id, *spot, drill.move, drill.next_seed
    tx.run("INSERT INTO drills VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", *values)
    query = """DELETE FROM drills WHERE id IN (
        SELECT id FROM drills WHERE bankroll_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)"""
    tx.run(query, bankroll_id, KEPT)
