"""Where the terminal game's cards come from: a fresh shoe each round, or one that lasts."""

import random
import re
from dataclasses import dataclass, field

from rich.console import Console

from blackjack.cli.prompts import ask
from blackjack.deck import SEED_BYTES, Deck
from blackjack.errors import BlackjackError
from blackjack.lab.counting import Counting, with_hyphens
from blackjack.lab.hands import CARDS
from blackjack.lab.lasting import Shoe, at_random
from blackjack.round import Round

_ROUNDS_BETWEEN_QUESTIONS = (3, 6)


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

    def farewell(self, out: Console) -> None:
        """There is no count to have kept."""


@dataclass
class LastingShoes(FreshShoes):
    counting: Counting
    asks_for_the_count: bool
    answers: list[bool] = field(default_factory=list)
    _shoe: Shoe = field(init=False)
    _rounds_to_go: int = _ROUNDS_BETWEEN_QUESTIONS[0]

    def __post_init__(self) -> None:
        self._shoe = Shoe.shuffled(self.counting, self.decks, at_random(self.chance))

    def before_the_bet(self, out: Console) -> None:
        if self.asks_for_the_count and self._rounds_to_go <= 0:
            self._ask(out)
        if self._shoe.is_spent:
            self._shoe = Shoe.shuffled(self.counting, self.decks, at_random(self.chance))
        if self.asks_for_the_count and not (self._shoe.dealt or self.answers):
            tags = zip(CARDS, self.counting.tags, strict=True)
            counted = ", ".join(f"{card.rank} {tag:+g}" for card, tag in tags if tag)
            out.print(f"Count {counted}. Hints and grades are for a full shoe.", style="cyan")
        if not self._shoe.dealt:
            out.print("The dealer shuffles. The count is 0.", style="bold")
        out.print(
            f"The shoe holds {self._left} cards, or {self._left / 52:.1f} decks.", style="dim"
        )

    def deck(self) -> Deck:
        return self._shoe.deck(at_random(self.chance))

    def discard(self, state: Round) -> None:
        self._shoe, self._rounds_to_go = self._shoe.after(state), self._rounds_to_go - 1

    def farewell(self, out: Console) -> None:
        if self.answers:
            out.print(f"You had the count right {sum(self.answers)} of {len(self.answers)} times.")

    @property
    def _left(self) -> int:
        return len(self._shoe.cards) - self._shoe.dealt

    def _ask(self, out: Console) -> None:
        if self._left <= 0:  # the discards were dealt again, so the count is gone
            return
        running = self.counting.running_count(self._shoe.seen())
        self.answers.append(ask("What is the running count?", _read_count) == running)
        out.print(
            f"{'Right' if self.answers[-1] else 'No'}: it is {running:g}. With {self._left} cards "
            f"unseen, the true count rounds down to {self._shoe.true_count()}.",
            style="cyan",
        )
        self._rounds_to_go = self.chance.randint(*_ROUNDS_BETWEEN_QUESTIONS)


def _read_count(text: str) -> float:
    typed = with_hyphens(text).replace(" ", "").replace(",", ".")
    if not re.fullmatch(r"[+-]?\d{1,4}(\.\d)?", typed):
        raise BlackjackError("Type a number, such as 3, 0 or -2.")
    return float(typed)
