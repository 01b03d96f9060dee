"""How a counter keeps the count and bets on it. docs/counting.md has the definitions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import floor
from operator import itemgetter

from blackjack.cards import FULL_DECK, Card
from blackjack.errors import BlackjackError
from blackjack.lab.hands import shoe

Tags = tuple[float, ...]
"""What each card adds to the running count, from the ace to the ten."""

COUNTS: dict[str, Tags] = {
    "hi-lo": (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1),
    "hi-opt-2": (0, 1, 1, 2, 2, 1, 1, 0, 0, -2),
    "ko": (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1),
    "omega-2": (0, 1, 1, 2, 2, 2, 1, 0, -1, -2),
    "zen": (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2),
}
DECK = len(FULL_DECK)
MAX_BET = 1000


@dataclass(frozen=True)
class Ramp:
    steps: tuple[tuple[int, int], ...] = ((0, 1),)
    """Each is a count and the units bet from it upward. The first also holds for lower counts."""

    @classmethod
    def of(cls, bets: Mapping[int, int]) -> "Ramp":
        """Takes the units by count, and drops each step that does not change the bet."""
        pairs = sorted(bets.items())
        (_, lowest), *rest = (next(run) for _, run in groupby(pairs, itemgetter(1)))
        return cls(((rest[0][0] - 1 if rest else 0, lowest), *rest))

    def bet(self, count: int) -> int:
        reached = (units for start, units in reversed(self.steps) if count >= start)
        return next(reached, self.steps[0][1])

    @property
    def smallest(self) -> int:
        """The smallest bet that is not sitting out."""
        return min(units for _, units in self.steps if units)

    @property
    def largest(self) -> int:
        return max(units for _, units in self.steps)

    def __str__(self) -> str:
        """Returns the ramp as `--bets` reads it."""
        return ",".join(f"{count}:{units}" for count, units in self.steps)


FLAT = Ramp()


@dataclass(frozen=True)
class Counting:
    """How deep a shoe is dealt, and how one player counts it and bets."""

    penetration: float
    """The share of the shoe that is dealt before a shuffle, in percent."""
    tags: Tags = COUNTS["hi-lo"]
    ramp: Ramp = FLAT

    def __post_init__(self) -> None:
        if not 1 <= self.penetration <= 100:
            raise BlackjackError(
                f"Penetration is a percentage from 1 to 100, such as 75, not {self.penetration:g}."
            )

    @property
    def name(self) -> str:
        named = (name for name, tags in COUNTS.items() if tags == self.tags)
        return next(named, ",".join(f"{tag:g}" for tag in self.tags))

    @property
    def imbalance(self) -> int:
        """What the tags of one deck add up to."""
        return round(sum_per_deck(self.tags))

    @property
    def goes_by(self) -> str:
        """The name of the count that bets and index plays follow."""
        return "running count" if self.imbalance else "true count"

    def cut(self, cards: int) -> int:
        """Returns how many cards are dealt before a shuffle. Every shoe deals at least a round."""
        return max(1, floor(round(self.penetration * cards / 100, 9)))

    def first_count(self, cards: int) -> int:
        """Returns the running count after a shuffle. A whole shoe then ends on the imbalance."""
        return self.imbalance * (1 - cards // DECK)

    def running_count(self, seen: Iterable[Card], cards: int) -> float:
        return self.first_count(cards) + sum(self.tags[card.value - 1] for card in seen)

    def count(self, seen: Sequence[Card], cards: int) -> int:
        """Returns the true count, or under unbalanced tags the running count, rounded down."""
        unseen = DECK if self.imbalance else cards - len(seen)
        return floor(DECK * self.running_count(seen, cards) // unseen)


def signed_count(count: int) -> str:
    return f"{count:+}" if count else "0"


def sum_per_deck(tags: Sequence[float]) -> float:
    return sum(tag * cards for tag, cards in zip(tags, shoe(1), strict=True))
