"""Use cases for the fair shuffle: commitments, phrases and receipts."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from blackjack.deck import SEED_BYTES
from blackjack.fairness import commitment
from blackjack.receipt import Proof, write_receipt
from casino.play import rounds
from db import bankrolls
from db.bankrolls import Bankroll, Visit
from db.errors import RefusedError
from db.tx import Tx, label

MAX_PHRASE = 100


@dataclass(frozen=True, slots=True)
class Fairness:
    commitment: bytes
    next_commitment: bytes
    phrase: str
    counter: int
    revealed: bytes | None
    """The seed that was revealed last."""


def show(tx: Tx, visit: Visit) -> Fairness:
    _, who = bankrolls.enter(tx, visit)
    revealed = tx.value(
        "SELECT seed FROM revealed_seeds WHERE bankroll_id = ? ORDER BY id DESC LIMIT 1", who.id
    )
    current, following = commitment(who.server_seed), commitment(who.next_seed)
    return Fairness(current, following, who.phrase, who.counter, revealed)


def choose_phrase(tx: Tx, visit: Visit, phrase: str) -> Fairness:
    phrase = phrase.strip()
    unprintable = any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in phrase)
    if not 1 <= len(phrase) <= MAX_PHRASE or unprintable:
        raise RefusedError(f"A phrase is 1 to {MAX_PHRASE} characters on one line.")
    _, bankroll = bankrolls.enter(tx, visit)
    if bankroll.open_round:
        raise RefusedError("Finish your open hand first: its seed would give its cards away.")
    _move_on(tx, [(bankroll.id, bankroll.server_seed)])
    tx.run("UPDATE bankrolls SET phrase = ? WHERE id = ?", phrase, bankroll.id)
    return show(tx, visit)


def replace_all(tx: Tx) -> None:
    """Reveal and replace every current and next seed. No round may be open."""
    for _ in ("current", "next"):
        _move_on(tx, map(tuple, tx.rows("SELECT id, server_seed FROM bankrolls")))


def _move_on(tx: Tx, seeds: Iterable[tuple[int, bytes]]) -> None:
    for bankroll_id, seed in seeds:
        tx.run(
            "INSERT OR IGNORE INTO revealed_seeds (bankroll_id, commitment, seed) VALUES (?, ?, ?)",
            *(bankroll_id, commitment(seed), seed),
        )
        tx.run(
            "UPDATE bankrolls SET server_seed = next_seed, next_seed = ?, counter = 0 WHERE id = ?",
            *(tx.setup.entropy(SEED_BYTES), bankroll_id),
        )


def settled_for(tx: Tx, user_id: int, round_id: int) -> tuple[rounds.Stored, int, Bankroll]:
    """A finished round, with the player's place and bankroll in it."""
    stored = rounds.load(tx, round_id)
    place = stored.place_of(user_id)
    if place is None or not (bankroll := stored.sitters[place].bankroll):
        raise RefusedError("That's not your hand.")
    if stored.state:
        raise RefusedError("That hand is still being played.")
    return stored, place, bankroll


def receipt(tx: Tx, user_id: int, round_id: int) -> dict[str, Any]:
    stored, place, bankroll = settled_for(tx, user_id, round_id)
    seats = tx.rows("SELECT * FROM seats WHERE round_id = ? ORDER BY place", round_id)
    seed = tx.value(
        "SELECT seed FROM revealed_seeds WHERE bankroll_id = ? AND commitment = ?",
        *(bankroll.id, seats[place]["commitment"]),
    )
    return write_receipt(
        label(round_id),
        stored.seen,
        tx.value("SELECT moves FROM rounds WHERE id = ?", round_id).split(),
        [(seat["commitment"], seat["hand_key"]) for seat in seats],
        Proof(place, seats[place]["phrase"], seats[place]["counter"], seed),
    )
