"""Playing cards."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from blackjack.errors import BlackjackError

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("♠", "♥", "♦", "♣")
ACE, TEN = 1, 10

_SPELLINGS = str.maketrans("SHDC", "".join(SUITS), "\ufe0e\ufe0f")


@dataclass(frozen=True, slots=True)
class Card:
    rank: str
    suit: str = "♠"
    value: int = field(init=False, repr=False, compare=False)
    """The value is 1 to 10. A hand decides when its ace is worth 11."""

    def __post_init__(self) -> None:
        if self.rank not in RANKS or self.suit not in SUITS:
            raise BlackjackError(f"There is no card of rank {self.rank!r} and suit {self.suit!r}.")
        object.__setattr__(self, "value", min(RANKS.index(self.rank) + 1, TEN))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads `10♥`, `Th` or `k`. A card without a suit is a spade."""
        spelled = text.strip().upper().translate(_SPELLINGS)
        match = re.fullmatch(r"(10|[2-9ATJQK])([♠♥♦♣]?)", spelled)
        if not match:
            raise BlackjackError(f"{text!r} is not a card. Use 2 to 10, J, Q, K or A, one by one.")
        return cls(match[1].replace("T", "10"), match[2] or "♠")

    @property
    def is_red(self) -> bool:
        return self.suit in "♥♦"

    def __str__(self) -> str:
        return self.rank + self.suit


FULL_DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
_AS_STORED = {str(card): card for card in FULL_DECK}


def parse_cards(text: str) -> tuple[Card, ...]:
    words = text.replace(",", " ").split()
    return tuple(_AS_STORED.get(word) or Card.parse(word) for word in words)


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
