"""The fair shuffle: commitments, phrases and receipts."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from blackjack.fairness import commitment
from blackjack.hand import Hand
from blackjack.receipt import Proof, verify, write_receipt
from casino import Refusal, entry
from casino.entry import Caller
from casino.play import rounds
from casino.play.moves import NotYourHand, StillPlaying
from casino.play.rounds import StoredRound
from db import bankrolls
from db.bankrolls import Bankroll
from db.tx import Tx, label

MAX_PHRASE = 100


@dataclass(frozen=True, slots=True)
class Commitments:
    current: bytes
    following: bytes
    phrase: str
    counter: int
    revealed: bytes | None
    """This is the seed that was revealed last, if any was."""


def show(tx: Tx, caller: Caller) -> Commitments:
    _, bankroll = entry.enter(tx, caller)
    current, following = commitment(bankroll.server_seed), commitment(bankroll.next_seed)
    revealed = bankrolls.last_revealed_seed(tx, bankroll.id)
    return Commitments(current, following, bankroll.phrase, bankroll.counter, revealed)


class BadPhrase(Refusal):
    longest: int


def choose_phrase(tx: Tx, caller: Caller, phrase: str) -> Commitments:
    phrase = phrase.strip()
    unprintable = any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in phrase)
    if not 1 <= len(phrase) <= MAX_PHRASE or unprintable:
        raise BadPhrase(MAX_PHRASE)
    _, bankroll = entry.enter(tx, caller)
    _reveal(tx, bankroll)
    bankrolls.change(tx, bankroll.id, phrase=phrase)
    return show(tx, caller)


class SeedInUse(Refusal): ...


def _reveal(tx: Tx, bankroll: Bankroll) -> None:
    if bankroll.open_round:
        raise SeedInUse
    bankrolls.reveal_seed(tx, bankroll.id, bankroll.server_seed)


def settled_for(tx: Tx, user_id: int, round_id: int) -> tuple[StoredRound, int, Bankroll]:
    """Returns a finished round, with the player's place and bankroll in it."""
    stored = rounds.load(tx, round_id)
    place = stored.place_of(user_id)
    if place is None or not (bankroll := stored.players[place]):
        raise NotYourHand
    if stored.state:
        raise StillPlaying
    return stored, place, bankroll


@dataclass(frozen=True, slots=True)
class Check:
    receipt: dict[str, Any]
    dealer: Hand
    hands: tuple[Hand, ...]
    follows_from_seed: bool


def check(tx: Tx, user_id: int, round_id: int) -> Check:
    """Reveals the hand's seed if that is still in use, and deals the hand again from it."""
    stored, place, bankroll = settled_for(tx, user_id, round_id)
    if commitment(bankroll.server_seed) == stored.row.seats[place].commitment:
        _reveal(tx, bankroll)
    written = receipt(tx, user_id, round_id)
    hands = tuple(held.hand for held in stored.seen.seats[place].hands)
    # A seed that is neither in use nor on record has been replaced.
    follows = written["server_seed"] is not None and not verify(written).differences
    return Check(written, stored.seen.dealer, hands, follows)


def receipt(tx: Tx, user_id: int, round_id: int) -> dict[str, Any]:
    stored, place, bankroll = settled_for(tx, user_id, round_id)
    mine = stored.row.seats[place]
    seed = bankrolls.revealed_seed(tx, bankroll.id, mine.commitment)
    return write_receipt(
        label(round_id),
        stored.seen,
        stored.row.moves,
        [(seat.commitment, seat.hand_key) for seat in stored.row.seats],
        Proof(place, mine.phrase, mine.counter, seed),
    )
