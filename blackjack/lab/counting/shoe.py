"""A shoe that lasts until its cut card, for the terminal game and the simulator's slow path."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from blackjack.cards import FULL_DECK, Card
from blackjack.deck import Deck
from blackjack.lab.counting.counts import Counting
from blackjack.round import Round

Shuffle = Callable[[tuple[Card, ...]], list[Card]]

_LONGEST_ROUND = 128  # cards: four hands and the dealer cannot hold more


def at_random(chance: Random) -> Shuffle:
    return lambda cards: chance.sample(cards, len(cards))


@dataclass(frozen=True)
class Shoe:
    counting: Counting
    cards: tuple[Card, ...]
    dealt: int = 0
    """How many cards earlier rounds took."""

    @classmethod
    def shuffled(cls, counting: Counting, decks: int, shuffle: Shuffle) -> "Shoe":
        return cls(counting, tuple(shuffle(FULL_DECK * decks)))

    @property
    def left(self) -> int:
        return len(self.cards) - self.dealt

    @property
    def is_spent(self) -> bool:
        return self.dealt >= self.counting.cut(len(self.cards))

    def deck(self, shuffle: Shuffle) -> Deck:
        """Returns the next round's cards. If the shoe runs out, the discards finish the round."""
        left = self.cards[self.dealt :][:_LONGEST_ROUND]
        discards = shuffle(self.cards[: self.dealt]) if len(left) < _LONGEST_ROUND else []
        return Deck.stacked((*left, *discards))

    def after(self, state: Round) -> "Shoe":
        return replace(self, dealt=self.dealt + len(_on_the_table(state)))

    def seen(self, state: Round | None = None) -> list[Card]:
        """Returns the cards seen before the deal or, given a round, at its current decision."""
        table = _on_the_table(state) if state else []
        has_run_out = self.dealt + len(table) >= len(self.cards)
        hidden = len(state.dealer.cards) - 1 if state else 0
        return [*([] if has_run_out else self.cards[: self.dealt]), *table[: len(table) - hidden]]

    def running_count(self) -> float:
        return self.counting.running_count(self.seen(), len(self.cards))

    def count(self, state: Round | None = None) -> int:
        return self.counting.count(self.seen(state), len(self.cards))


def _on_the_table(state: Round) -> list[Card]:
    """Returns the round's cards, with the dealer's last."""
    return [*(card for hand in state.seats[0].hands for card in hand.cards), *state.dealer.cards]
