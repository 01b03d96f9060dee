"""How a counter keeps the count and bets on it. docs/counting.md has the definitions."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import floor

from blackjack.cards import Card
from blackjack.errors import BlackjackError
from blackjack.lab.hands import shoe

COUNTS = {
    "hi-lo": (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1),
    "hi-opt-2": (0, 1, 1, 2, 2, 1, 1, 0, 0, -2),
    "omega-2": (0, 1, 1, 2, 2, 2, 1, 0, -1, -2),
    "zen": (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2),
}
"""Tags, from the ace to the ten."""
MAX_TAG = 10
MAX_BET = 1000
MAX_BETS = 100

Numbers = str | float | Iterable[float]


@dataclass(frozen=True)
class Counting:
    """One player's way through a shoe that lasts."""

    penetration: float
    """The share of the shoe that is dealt before a shuffle, in percent."""
    tags: tuple[float, ...] = COUNTS["hi-lo"]
    bets: tuple[int, ...] = (1,)

    def __post_init__(self) -> None:
        if not 1 <= self.penetration <= 100:
            raise BlackjackError(
                f"Penetration is a percentage from 1 to 100, such as 75, not {self.penetration:g}."
            )

    def cut(self, cards: int) -> int:
        """At least one round is dealt from every shoe."""
        return max(1, floor(round(self.penetration * cards / 100, 9)))

    def running_count(self, seen: Iterable[Card]) -> float:
        return sum(self.tags[card.value - 1] for card in seen)

    def true_count(self, seen: Sequence[Card], cards: int) -> int:
        return floor(52 * self.running_count(seen) // (cards - len(seen)))

    def bet(self, true_count: int) -> int:
        return self.bets[min(max(true_count, 0), len(self.bets) - 1)]


def counting_asked(
    penetration: float | str | None, count: Numbers | None, bets: Numbers | None, indices: object
) -> Counting | None:
    if penetration is None:
        if any(given is not None for given in (count, bets, indices)):
            raise BlackjackError(
                "Counting needs a shoe that lasts. Give the penetration too, such as 75."
            )
        return None
    if re.fullmatch(r"1([.,]0*)?", str(penetration).strip()):
        raise BlackjackError("A penetration of 1 could be 1% or 100%. Give one of those.")
    return Counting(
        read_percent(penetration, "penetration"),
        read_tags("hi-lo" if count is None else count),
        read_bets("1" if bets is None else bets),
    )


def read_tags(count: Numbers) -> tuple[float, ...]:
    """A count's name, or its ten tags."""
    if isinstance(count, str) and re.search("[a-z]", count, re.IGNORECASE):
        for name, named in COUNTS.items():
            if _letters(name) == _letters(count):
                return named
        raise BlackjackError(
            f"There is no count {count[:40]!r}. Give {', '.join(COUNTS)}, or ten balanced tags."
        )
    tags = _numbers(count, "tag")
    if len(tags) != 10:
        raise BlackjackError(f"A count has ten tags, for A and 2 to 10, not {len(tags)}.")
    if not all(abs(tag) <= MAX_TAG and (2 * tag).is_integer() for tag in tags):
        raise BlackjackError(f"A tag is a whole or half number from -{MAX_TAG} to {MAX_TAG}.")
    # Books often list 2 to 10 and then the ace. No count favours aces' going and nines' staying.
    if tags[0] > 0 > tags[8] and not _per_deck(ace_first := (tags[9], *tags[:9])):
        return ace_first
    if off := _per_deck(tags):
        raise BlackjackError(
            f"These tags are not balanced: read as A and 2 to 10, a deck sums to {off:+g}, not 0."
        )
    return tags


def read_bets(bets: Numbers) -> tuple[int, ...]:
    units = _numbers(bets, "bet")
    if not all(0 <= unit <= MAX_BET and unit.is_integer() for unit in units):
        raise BlackjackError(f"A bet is a whole number of units from 0 to {MAX_BET:,}.")
    if not any(units) or len(units) > MAX_BETS:
        raise BlackjackError(f"Give 1 to {MAX_BETS} bets, of which one at least is above 0.")
    return tuple(map(int, units))


def read_percent(text: str | float, name: str) -> float:
    """`75` or `75%`. Without the sign, `0.75` is a fraction."""
    typed = str(text).strip()
    try:
        number = float(typed.rstrip("% ").replace(",", "."))
    except ValueError:
        raise BlackjackError(f"The {name} is a percentage, not {typed[:40]!r}.") from None
    return 100 * number if 0 < number < 1 and "%" not in typed else number


def with_hyphens(text: str) -> str:
    """Books and word processors write a minus as a dash."""
    return re.sub("[−–]", "-", text)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower()).replace("ii", "2")


def _per_deck(tags: Sequence[float]) -> float:
    return sum(tag * cards for tag, cards in zip(tags, shoe(1), strict=True))


def _numbers(given: Numbers, kind: str) -> tuple[float, ...]:
    example = "1,1,2,4,6,8" if kind == "bet" else "-1,1,1,1,1,1,0,0,0,-1"
    if isinstance(given, Mapping):
        raise BlackjackError(f"Give the {kind}s as a list, such as {example}.")
    if isinstance(given, Iterable) and not isinstance(given, str):
        given = " ".join(map(str, given))
    words = re.findall(r"[^\s,;()\[\]]+", str(given))
    numbers = []
    for word in words:
        try:
            numbers.append(float(with_hyphens(word)))
        except ValueError:
            raise BlackjackError(
                f"{word[:40]!r} is not a {kind}. Give numbers: {example}."
            ) from None
    return tuple(numbers)
