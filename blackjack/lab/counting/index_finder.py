"""Works out index plays, and checks the ones that someone brings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np

from blackjack.cards import ACE
from blackjack.hand import Hand
from blackjack.lab.arguments import rules_meant
from blackjack.lab.charts import HARD_ROWS, PAIR_ROWS, SOFT_ROWS, UPS, Chart
from blackjack.lab.coach import ROUNDING
from blackjack.lab.counting.average_shoes import move_values, tag_spread
from blackjack.lab.counting.counts import FLAT, Counting, Ramp, signed_count
from blackjack.lab.counting.index_plays import INSURANCE, SURRENDER, Indices, Play, rows_of
from blackjack.lab.counting.options import Bets, Numbers, read_counting
from blackjack.lab.exact.basic import basic_chart
from blackjack.lab.exact.card_chances import card_chances
from blackjack.lab.exact.grid import Floats, grid
from blackjack.lab.exact.plan import MOVES
from blackjack.lab.hands import CARDS
from blackjack.lab.results import IndexPlay, IndexPlays
from blackjack.lab.wording import game_in_words, play_in_words
from blackjack.money import read_count
from blackjack.round import INSURANCE_MOVES, Move, moves_for
from blackjack.rules import Rules

_LEAST_GAIN_TO_LIST = 1e-4
"""In units per 100 rounds. A play that gains less is right, but not worth learning."""
_USUAL_SPREAD, _EDGE_PER_UNIT = 8, 0.0025
_SHOES_TO_FIND, _SHOES_TO_CHECK = 9, 5
"""How many average shoes are solved. A check need not be as fine as a search."""
_FAR = 3.0
"""How far a given index may be off, in true counts for tags whose standard deviation is 1."""

_ON_A_TOTAL = tuple(combinations(("H", "S", "Dh", "Ds"), 2))
_CHOICES: dict[str, Sequence[tuple[str, str]]] = {
    INSURANCE: [(INSURANCE, "N")],
    **dict.fromkeys(PAIR_ROWS, (("Rp", "P"), ("P", "N"))),
    **dict.fromkeys(HARD_ROWS + SOFT_ROWS, _ON_A_TOTAL),
    **{row + SURRENDER: (("Rh", "H"), ("Rs", "S")) for row in HARD_ROWS},
}
"""For each row, the pairs of cells that a play may choose between."""


def indices(
    rules: Rules | str = "classic",
    count: Numbers | None = None,
    *,
    penetration: float | str | None = None,
    bets: Bets | None = None,
    top: int | None = None,
) -> IndexPlays:
    """Returns the index plays that improve on basic strategy, the most valuable first."""
    rules, counting = rules_meant(rules), read_counting(penetration, count, bets)
    most = None if top is None else read_count(str(top), "plays", 1000)
    ramp = None if bets is None else counting.ramp
    plays = best_plays(rules, basic_chart(card_chances(rules)), counting, ramp)
    return IndexPlays(tuple(plays[:most]), counting.name, counting.goes_by, game_in_words(rules))


def best_plays(
    rules: Rules, chart: Chart, counting: Counting, ramp: Ramp | None = None
) -> list[IndexPlay]:
    """Returns the plays that are worth learning, the most valuable first."""
    plays = every_play(rules, chart, counting, ramp)
    return [play for play in plays if play.gain > _LEAST_GAIN_TO_LIST]


def every_play(
    rules: Rules, chart: Chart, counting: Counting, ramp: Ramp | None = None
) -> list[IndexPlay]:
    """Ranks every play that gains. Without a ramp, the bets are taken to rise with the edge."""
    finder = _Finder(rules, chart, counting, ramp, _SHOES_TO_FIND)
    plays = (finder.best(row, up) for row, up in product(_CHOICES, UPS))
    return sorted(filter(None, plays), key=lambda play: -play.gain)


def plays_for(
    rules: Rules, chart: Chart, counting: Counting, hand: Hand, up: int
) -> list[IndexPlay]:
    """Returns only the plays that may bear on one hand, which is quicker than finding all."""
    finder = _Finder(rules, chart, counting, None, _SHOES_TO_FIND)
    rows = (INSURANCE, *rows_of(hand)) if len(hand.cards) == 2 else rows_of(hand)
    return [play for row in rows if row in _CHOICES and (play := finder.best(row, up))]


def as_indices(plays: Sequence[IndexPlay]) -> Indices:
    def row(play: IndexPlay) -> str:
        surrenders = play.hand in HARD_ROWS and "R" in play.at_or_above + play.below
        return play.hand + SURRENDER if surrenders else play.hand

    return Indices(
        {(row(play), play.dealer): Play(play.index, play.at_or_above, play.below) for play in plays}
    )


def index_warnings(rules: Rules, chart: Chart, counting: Counting, given: Indices) -> Iterator[str]:
    """Yields a sentence about each play whose index is far from the one that fits this game."""
    finder = _Finder(rules, chart, counting, None, _SHOES_TO_CHECK)
    frequencies, far = finder.frequencies, _FAR * tag_spread(counting)
    for (row, up), play in given.plays.items():
        lead = finder.worth(row, up, play.at_or_above) - finder.worth(row, up, play.below)
        if not lead.any():  # these rules allow only one of its moves
            continue
        place, index = finder.threshold(lead), play.threshold
        fitting = int(np.append(frequencies.counts, frequencies.counts[-1] + 1)[place])
        if abs(frequencies.richness_at(index) - frequencies.richness_at(fitting)) <= far:
            continue
        if lead[0] > 0 > lead[-1]:
            verdict = "it is the other way round"
        elif place == len(lead):
            verdict = "that is right at no usual count"
        elif place == 0:
            verdict = "that is right at every usual count"
        else:
            verdict = f"the index is {signed_count(fitting)}"
        yield f"{play_in_words(row, up, play)}, but for this game and count {verdict}."


class _Finder:
    """Prices a chart's cells at every count, by playing each one as the simulator would."""

    def __init__(
        self, rules: Rules, chart: Chart, counting: Counting, ramp: Ramp | None, shoes: int
    ) -> None:
        self._rules, self._chart = rules, chart
        self._values = move_values(rules, replace(counting, ramp=FLAT), shoes)
        self.frequencies = self._values.frequencies
        usual = np.clip(1 + self._values.edges / _EDGE_PER_UNIT, 1, _USUAL_SPREAD)
        bets = [ramp.bet(count) for count in self.frequencies.counts] if ramp else usual
        self._units_bet = self.frequencies.shares * bets
        self._decisions = cache(self._decisions_in)
        self._hands: dict[str, list[tuple[int, Hand]]] = {}
        for kind, hand in enumerate(grid().kinds):
            if len(hand.cards) >= 2:
                for row in (*rows_of(hand), INSURANCE):
                    self._hands.setdefault(row, []).append((kind, hand))

    def worth(self, row: str, up: int, cell: str) -> Floats:
        """[count]: what the row's hands return under this cell. An empty cell is the chart's."""
        always, total = (
            Indices({(row, up): Play(0, cell, cell)}),
            np.zeros(len(self.frequencies.counts)),
        )
        for hand, legal, by_move in self._decisions(row, up):
            move = always.move(self._chart, self._rules, hand, up, legal, 0)
            total += by_move[:, MOVES.index(move)]
        return total

    def threshold(self, lead: Floats) -> int:
        """Returns the place among the counts from which a move with this lead is best played."""
        return int(np.cumsum(np.append(0, lead * self.frequencies.shares)).argmin())

    def best(self, row: str, up: int) -> IndexPlay | None:
        if row == INSURANCE and not (up == ACE and self._rules.insurance):
            return None
        plays = (play for play in self._plays(row, up) if play.gain > ROUNDING)
        play = max(plays, key=lambda play: play.gain, default=None)
        if play and row in HARD_ROWS and self._surrenders(row, up, play.index):
            return play._replace(if_no_surrender=True)
        return play

    def _surrenders(self, row: str, up: int, count: int) -> bool:
        """Says whether two cards of this total are surrendered, by the chart or at this count."""
        if not self._rules.surrender:
            return False
        hit, stay, rather_than_hit, rather_than_stay = (
            self.worth(row + SURRENDER, up, cell)[self.frequencies.counts == count].item()
            for cell in ("H", "S", "Rh", "Rs")
        )
        is_best = rather_than_hit > hit and rather_than_stay > stay
        return is_best or self._chart.rows[row][up].startswith("R")

    def _plays(self, row: str, up: int) -> Iterator[IndexPlay]:
        """Yields each pair of cells that trade places at some count, with its best index."""
        cells = {"", *(cell for choice in _CHOICES[row] for cell in choice)}
        worth = {cell: self.worth(row, up, cell) for cell in cells}
        for choice in _CHOICES[row]:
            for above, below in (choice, choice[::-1]):
                place = self.threshold(worth[above] - worth[below])
                if 0 < place < len(self.frequencies.counts):
                    played = np.append(worth[below][:place], worth[above][place:])
                    gain = 100 * float((played - worth[""]) @ self._units_bet)
                    index = int(self.frequencies.counts[place])
                    yield IndexPlay(row.removesuffix(SURRENDER), up, index, above, below, gain)

    def _decisions_in(self, row: str, up: int) -> list[tuple[Hand, Sequence[Move], Floats]]:
        """Groups the hands that a chart treats alike: one of them, its moves, and their values."""
        alike: dict[tuple[tuple[str, ...], Sequence[Move]], list[int]] = {}
        is_offer = row == INSURANCE and self._rules.insurance
        for kind, hand in self._hands.get(row, []):
            legal = INSURANCE_MOVES if is_offer else moves_for(self._rules, hand, up=CARDS[up - 1])
            alike.setdefault((rows_of(hand), legal), []).append(kind)
        return [
            (grid().kinds[kinds[0]], legal, self._values.by_move[:, :, kinds, up - 1].sum(axis=2))
            for (_, legal), kinds in alike.items()
        ]
