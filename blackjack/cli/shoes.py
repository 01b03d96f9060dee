"""Where the terminal game's cards come from: a fresh shoe each round, or one that lasts."""

import random
from dataclasses import dataclass, field

from rich.console import Console

from blackjack.deck import SEED_BYTES, Deck
from blackjack.lab.counting.counts import DECK, Counting
from blackjack.lab.counting.shoe import Shoe, at_random
from blackjack.round import Round


@dataclass
class FreshShoes:
    decks: int
    chance: random.Random

    def before_the_bet(self, out: Console) -> None:
        """Nothing carries over from the last round."""

    def deck(self) -> Deck:
        return Deck.shuffled(self.decks, self.chance.randbytes(SEED_BYTES))

    def discard(self, state: Round) -> None:
        """The cards go back into the shoe."""


@dataclass
class LastingShoes(FreshShoes):
    counting: Counting
    shoe: Shoe = field(init=False)

    def __post_init__(self) -> None:
        self.shoe = self._shuffled()

    def before_the_bet(self, out: Console) -> None:
        if self.shoe.is_spent:
            self.shoe = self._shuffled()
        if not self.shoe.dealt:
            count = self.shoe.running_count()
            out.print(f"The dealer shuffles. The count is {count:g}.", style="bold")
        left = self.shoe.left
        out.print(f"The shoe holds {left} cards, or {left / DECK:.1f} decks.", style="dim")

    def deck(self) -> Deck:
        return self.shoe.deck(at_random(self.chance))

    def discard(self, state: Round) -> None:
        self.shoe = self.shoe.after(state)

    def _shuffled(self) -> Shoe:
        return Shoe.shuffled(self.counting, self.decks, at_random(self.chance))
