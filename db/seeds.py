"""Server seeds that are no longer secret."""

from blackjack.deck import SEED_BYTES
from blackjack.fairness import commitment
from db.tx import Tx


def reveal(tx: Tx, bankroll_id: int, seed: bytes) -> None:
    """Stores the seed as revealed, and moves the bankroll on to its next seed."""
    query = "INSERT OR IGNORE INTO revealed_seeds (bankroll_id, commitment, seed) VALUES (?, ?, ?)"
    tx.run(query, bankroll_id, commitment(seed), seed)
    query = "UPDATE bankrolls SET server_seed = next_seed, next_seed = ?, counter = 0 WHERE id = ?"
    tx.run(query, tx.entropy(SEED_BYTES), bankroll_id)


def revealed(tx: Tx, bankroll_id: int, committed: bytes) -> bytes | None:
    query = "SELECT seed FROM revealed_seeds WHERE bankroll_id = ? AND commitment = ?"
    seed: bytes | None = tx.value(query, bankroll_id, committed)
    return seed


def last_revealed(tx: Tx, bankroll_id: int) -> bytes | None:
    query = "SELECT seed FROM revealed_seeds WHERE bankroll_id = ? ORDER BY id DESC LIMIT 1"
    seed: bytes | None = tx.value(query, bankroll_id)
    return seed
