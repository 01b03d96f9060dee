"""Hints and grades, as look-ups in solved odds. They see only a player's hand and the up card."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from blackjack.cards import ACE, TEN, Card
from blackjack.hand import Hand
from blackjack.lab.charts import Chart, face, pair_row, total_row
from blackjack.lab.hands import number_of, shoe
from blackjack.money import money
from blackjack.round import INSURANCE_MOVES, Move
from blackjack.rules import Rules
from blackjack.view import RoundView

COSTLY = 0.01
"""The share of the bet that a mistake must cost to be mentioned after the hand."""

ROUNDING = 1e-12
"""Two returns that differ by less than this are taken to be equal."""
_MOVES = tuple(Move)
_DOING = {
    Move.HIT: "hitting",
    Move.STAY: "staying on",
    Move.DOUBLE: "doubling",
    Move.SPLIT: "splitting",
    Move.SURRENDER: "surrendering",
    Move.INSURE: "taking insurance",
    Move.NO_INSURANCE: "declining insurance",
}


@dataclass(frozen=True, slots=True)
class Spot:
    """A decision that faces a player: their hand, the up card and the moves that they can make."""

    hand: Hand
    up: Card
    moves: tuple[Move, ...]
    chart_decks: int | None = None
    """The decks to take the chart for, where a crowded table deals more than the rules say."""

    @classmethod
    def of(cls, table: RoundView, spare: int) -> "Spot":
        """Leaves out the moves that cost more than `spare`: not making them is no mistake."""
        moves = tuple(move for move, cost in table.offers if cost <= spare)
        return cls(table.hand_in_play, table.dealer.cards[0], moves)

    @property
    def row(self) -> str:
        """The hand's row in a strategy chart."""
        return (Move.SPLIT in self.moves and pair_row(self.hand)) or total_row(self.hand)


@dataclass(frozen=True, slots=True)
class Grade:
    best: Move
    loss: float
    """What the player's move lost against the chart's, as a share of the bet."""
    excused: float = field(default=0, compare=False)
    """What the move lost only because these exact cards are an exception to the chart."""

    def cost(self, bet: int) -> int:
        return round(self.loss * bet)


@dataclass(frozen=True, slots=True)
class SolvedOdds:
    rules: Rules
    ev: float
    """The return of perfect play, per unit bet."""
    variance: float
    chart: Chart = field(repr=False)
    """The chart of basic strategy for these rules."""
    _values: tuple[Sequence[float], ...] = field(repr=False)
    _smaller_shoes: Mapping[int | None, Chart] = field(repr=False, default_factory=dict)

    def values(self, spot: Spot) -> dict[Move, float]:
        """Returns what each legal move is worth per unit bet, best first."""
        return dict(sorted(self._each_value(spot), key=lambda pair: -pair[1]))

    def by_the_chart(self, spot: Spot) -> Move:
        if Move.NO_INSURANCE in spot.moves:
            return Move.NO_INSURANCE
        chart = self._smaller_shoes.get(spot.chart_decks, self.chart)
        return chart.move(spot.hand, spot.up.value, spot.moves, self.rules)

    def row(self, spot: Spot) -> str:
        """Returns the chart's row for the hand, which near a Charlie names its number of cards."""
        return self.chart.own_row(spot.hand) or spot.row

    def exception(self, spot: Spot) -> Move | None:
        """Returns the best move for these exact cards, or None if it is the chart's move."""
        values = self.values(spot)
        best = next(iter(values))
        return best if values[best] - values[self.by_the_chart(spot)] > ROUNDING else None

    def grade(self, spot: Spot, move: Move) -> Grade:
        """Grades a move against the chart's. One that is as good or better is no mistake."""
        values, charted = self.values(spot), self.by_the_chart(spot)
        loss = values[charted] - values[move]
        excused = max(values.values()) - max(values[charted], values[move])
        return Grade(charted, loss, excused) if loss > ROUNDING else Grade(move, 0.0, excused)

    def _each_value(self, spot: Spot) -> Iterator[tuple[Move, float]]:
        if Move.NO_INSURANCE in spot.moves:
            cards = shoe(self.rules.decks)
            tens = cards[TEN - 1] - sum(card.value == TEN for card in spot.hand.cards)
            insure = (3 * tens / (sum(cards) - 3) - 1) / 2
            yield from ((move, insure if move is Move.INSURE else 0.0) for move in spot.moves)
        else:
            place = number_of(spot.hand) * 10 + spot.up.value - 1
            yield from ((move, self._values[_MOVES.index(move)][place]) for move in spot.moves)


def in_words(move: Move, row: str, up: int) -> str:
    """Returns words such as `Hitting 12 against a 3`."""
    if move in INSURANCE_MOVES:
        return _DOING[move].capitalize()
    kind, _, total = row.partition(" ")
    hands = {"hard": total, "soft": row, "pair": "aces" if total == "A" else f"{total}s"}
    hand = hands.get(kind, f"a {row}")  # such as "a 4-card hard 15"
    card = "an ace" if up == ACE else f"{'an' if up == 8 else 'a'} {face(up)}"
    return f"{_DOING[move]} {hand} against {card}".capitalize()


def lesson(spot: Spot, row: str, grade: Grade, bet: int, symbol: str = "$") -> str:
    better = in_words(grade.best, row, spot.up.value)
    return f"{better} was worth {money(grade.cost(bet), symbol)} more on average."
