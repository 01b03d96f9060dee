"""The shoe and shuffle version 1, which stored rounds and players' checks depend on."""

import hashlib
import hmac
import operator
import secrets
from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self, SupportsIndex

from blackjack.cards import FULL_DECK, Card, parse_cards
from blackjack.errors import BlackjackError

SHUFFLE_VERSION = 1
SEED_BYTES = 32
MAX_DECKS = 8


@dataclass(frozen=True, slots=True, repr=False)
class Deck:
    """Holds the cards still to be dealt. With a seed, each draw is one step of the shuffle."""

    _cards: tuple[Card, ...] = FULL_DECK
    _seed: bytes | None = field(default=None, kw_only=True)
    _words_used: int = field(default=0, kw_only=True)

    @classmethod
    def shuffled(cls, decks: int = 1, seed: bytes | SupportsIndex | None = None) -> Self:
        """Returns a shuffled shoe. A whole number as the seed stands for its digits' SHA-256."""
        if not 1 <= decks <= MAX_DECKS:
            raise BlackjackError(f"A shoe holds 1 to {MAX_DECKS} decks, not {decks}.")
        if seed is None:
            seed = secrets.token_bytes(SEED_BYTES)
        elif not isinstance(seed, bytes) and isinstance(seed, SupportsIndex):  # bytes is quicker
            seed = hashlib.sha256(str(operator.index(seed)).encode()).digest()
        if not isinstance(seed, Sized):
            raise BlackjackError(f"A seed is a whole number or {SEED_BYTES} bytes, not {seed!r}.")
        if len(seed) != SEED_BYTES:
            raise BlackjackError(f"A seed has {SEED_BYTES} bytes, not {len(seed)}.")
        return cls(FULL_DECK * decks, _seed=seed)

    @classmethod
    def stacked(cls, cards: str | Iterable[Card]) -> Self:
        """Returns a deck that deals exactly these cards, in this order."""
        return cls(parse_cards(cards) if isinstance(cards, str) else tuple(cards))

    def draw(self) -> tuple[Card, "Deck"]:
        """Returns the next card, and the deck without it."""
        cards = self._cards
        if not cards:
            raise BlackjackError("The deck has no cards left.")
        if self._seed is None:
            return cards[0], Deck(cards[1:])
        pick, words_used = _pick(self._seed, self._words_used, len(cards))
        rest = cards[1:pick] + cards[:1] + cards[pick + 1 :] if pick else cards[1:]
        return cards[pick], Deck(rest, _seed=self._seed, _words_used=words_used)

    def __iter__(self) -> Iterator[Card]:
        deck: Deck = self
        while deck:
            card, deck = deck.draw()
            yield card

    def __len__(self) -> int:
        return len(self._cards)

    def __repr__(self) -> str:
        return f"<Deck of {len(self)}>"  # this may reach a log, so it hides the order


def _pick(seed: bytes, words_used: int, left: int) -> tuple[int, int]:
    """Returns an unbiased number below `left`, and the new count of 32-bit words used."""
    while True:
        block, place = divmod(words_used, 8)
        word = int.from_bytes(_block(seed, block)[4 * place : 4 * place + 4])
        words_used += 1
        if word < 2**32 - 2**32 % left:
            return word % left, words_used


@lru_cache(maxsize=1024)
def _block(seed: bytes, number: int) -> bytes:
    """Returns eight random words, which serve eight draws in a row."""
    return hmac.digest(seed, number.to_bytes(8), "sha256")
