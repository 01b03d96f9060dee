"""Where seats and cards go in the picture. Lengths are in pixels as a phone shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cogs.ui.described import RoundShown, SeatShown

WIDTH, MARGIN, GAP = 270, 8, 4
CARD_INDEX = 0.5
"""The share of a card's width that holds its rank and suit."""


@dataclass(frozen=True, slots=True)
class Layout:
    """A grid in which each hand has a cell, and a player's hands stand side by side."""

    columns: int
    card: int
    text: int
    longest_name: int

    @classmethod
    def of(cls, shown: RoundShown) -> "Layout":
        return cls.for_hands(sum(len(seat.hands) for seat in shown.seats))

    @classmethod
    def for_hands(cls, hands: int) -> "Layout":
        if hands == 1:
            return cls(1, 52, 13, 20)
        return cls(2, 38, 12, 16) if hands <= 4 else cls(3, 28, 10, 13)

    @property
    def cell(self) -> float:
        return (WIDTH - 2 * MARGIN) / self.columns

    @property
    def room(self) -> int:
        """The width that one hand's cards and words may take."""
        return int(self.cell) - 2 * GAP

    @property
    def line(self) -> int:
        return self.text + 4

    def span(self, seat: SeatShown) -> int:
        """Returns how many columns a seat takes. Four hands make two rows of two."""
        return len(seat.hands) if len(seat.hands) <= self.columns else 2

    def rows(self, seats: Sequence[SeatShown]) -> Iterator[list[int]]:
        """Gives the places of the seats in each row, in the order of play."""
        row: list[int] = []
        for place, seat in enumerate(seats):
            if sum(self.span(seats[other]) for other in row) + self.span(seat) > self.columns:
                yield row
                row = []
            row.append(place)
        yield row

    def fan(self, cards: int) -> list[tuple[float, float]]:
        """Returns each card's corner, from the top middle. Cards overlap, but never over a rank."""
        in_a_row = min(cards, int((self.room - self.card) / (self.card * CARD_INDEX)) + 1)
        step = min(self.card + 3, (self.room - self.card) / max(1, in_a_row - 1))
        left = -(self.card + step * (in_a_row - 1)) / 2
        return [(left + n % in_a_row * step, n // in_a_row * self.card * 0.8) for n in range(cards)]
