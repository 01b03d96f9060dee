"""A hand of cards with its stake, and how it fares against the dealer."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from blackjack.cards import ACE, Card, parse_cards, spell

TWENTY_ONE = 21


class Outcome(StrEnum):
    NATURAL = "natural"
    DEALER_BUST = "dealer-bust"
    HIGHER = "higher"
    TIE = "tie"
    LOWER = "lower"
    BUST = "bust"
    DEALER_NATURAL = "dealer-natural"
    SURRENDERED = "surrendered"
    CHARLIE = "charlie"


@dataclass(frozen=True, slots=True)
class Hand:
    cards: tuple[Card, ...] = ()
    stake: int = 0
    """The stake is in cents."""
    from_split: bool = field(default=False, kw_only=True)
    doubled: bool = field(default=False, kw_only=True)
    stayed: bool = field(default=False, kw_only=True)
    surrendered: bool = field(default=False, kw_only=True)
    total: int = field(init=False, repr=False, compare=False)
    is_soft: bool = field(init=False, repr=False, compare=False)
    """A hand is soft while one of its aces counts 11."""

    def __post_init__(self) -> None:
        values = [card.value for card in self.cards]
        hard = sum(values)
        soft = ACE in values and hard + 10 <= TWENTY_ONE
        object.__setattr__(self, "cards", tuple(self.cards))
        object.__setattr__(self, "total", hard + 10 if soft else hard)
        object.__setattr__(self, "is_soft", soft)

    @classmethod
    def parse(cls, text: str, stake: int = 0) -> Self:
        return cls(parse_cards(text), stake)

    def take(self, card: Card) -> "Hand":
        return Hand(
            (*self.cards, card), self.stake, from_split=self.from_split, doubled=self.doubled
        )

    @property
    def is_bust(self) -> bool:
        return self.total > TWENTY_ONE

    @property
    def is_natural(self) -> bool:
        return self.total == TWENTY_ONE and len(self.cards) == 2 and not self.from_split

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].value == self.cards[1].value

    @property
    def is_finished(self) -> bool:
        """Says whether the player has nothing left to decide for this hand."""
        if self.stayed or self.surrendered or self.total >= TWENTY_ONE:
            return True
        if self.doubled:
            return len(self.cards) == 3
        return self.is_split_ace

    @property
    def is_split_ace(self) -> bool:
        """Says whether this is a split ace with its second card, where most rules end it."""
        return self.from_split and len(self.cards) == 2 and self.cards[0].value == ACE

    def against(self, dealer: "Hand", *, peek: bool) -> Outcome:
        if self.surrendered:
            return Outcome.SURRENDERED
        if self.is_bust:
            return Outcome.BUST
        if self.is_natural:
            return Outcome.TIE if dealer.is_natural else Outcome.NATURAL
        if peek and dealer.is_natural:
            return Outcome.DEALER_NATURAL
        if dealer.is_bust:
            return Outcome.DEALER_BUST
        if self.total == dealer.total:
            return Outcome.TIE
        return Outcome.HIGHER if self.total > dealer.total else Outcome.LOWER

    def __str__(self) -> str:
        return spell(self.cards)
