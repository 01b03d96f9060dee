"""Works out index plays, and checks the ones that someone brings."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from os import PathLike, fspath

import numpy as np

from blackjack.cards import ACE
from blackjack.errors import BlackjackError
from blackjack.hand import Hand
from blackjack.lab.arguments import read_rules
from blackjack.lab.charts import HARD_ROWS, LONG_ROWS, PAIR_ROWS, SOFT_ROWS, UPS, Chart, long_row
from blackjack.lab.coach import ROUNDING
from blackjack.lab.counting.average_shoes import move_values, tag_spread
from blackjack.lab.counting.counts import COUNTS, FLAT, Counting, Ramp, signed_count
from blackjack.lab.counting.index_plays import INSURANCE, SURRENDER, Indices, Play, rows_of
from blackjack.lab.counting.options import Bets, Numbers, read_counting
from blackjack.lab.exact.basic import basic_chart
from blackjack.lab.exact.card_chances import card_chances
from blackjack.lab.exact.grid import Floats, despite_underflow, grid
from blackjack.lab.exact.plan import MOVES
from blackjack.lab.files.index_csv import is_built_in, load_indices
from blackjack.lab.hands import CARDS
from blackjack.lab.results import IndexPlay, IndexPlays
from blackjack.lab.wording import game_in_words, play_in_words
from blackjack.money import read_count
from blackjack.round import INSURANCE_MOVES, Move, moves_for
from blackjack.rules import Rules

log = logging.getLogger(__name__)

COMPUTED = "computed"
"""Stands for the index plays that are worked out for the game."""
_SEVERAL_DECKS = 4

GivenPlays = str | PathLike[str] | Iterable[IndexPlay]

_LEAST_GAIN_TO_LIST = 1e-4
"""A play that gains fewer units per 100 rounds is right, but not worth learning."""
_USUAL_SPREAD, _EDGE_PER_UNIT = 8, 0.0025
_SHOES_TO_FIND, _SHOES_TO_CHECK = 9, 5
"""This many average shoes are solved. A check need not be as fine as a search."""
_MOST_INDEX_ERROR = 3.0
"""How far a given index may be off, in true counts for tags whose standard deviation is 1."""

_ON_A_TOTAL = tuple(combinations(("H", "S", "Dh", "Ds"), 2))
_CHOICES: dict[str, Sequence[tuple[str, str]]] = {
    INSURANCE: [(INSURANCE, "N")],
    **dict.fromkeys(PAIR_ROWS, (("Rp", "P"), ("P", "N"))),
    **dict.fromkeys(HARD_ROWS + SOFT_ROWS, _ON_A_TOTAL),
    **{row + SURRENDER: (("Rh", "H"), ("Rs", "S")) for row in HARD_ROWS},
    **dict.fromkeys(LONG_ROWS, (("H", "S"),)),
}
"""For each row, the pairs of cells that a play may choose between."""


@despite_underflow
def indices(
    rules: Rules | str = "classic",
    count: Numbers | None = None,
    *,
    penetration: float | str | None = None,
    bets: Bets | None = None,
    top: int | None = None,
) -> IndexPlays:
    """Returns the index plays that improve on basic strategy, the most valuable first."""
    rules, counting = read_rules(rules), read_counting(penetration, count, bets)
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
    rows = (row for row in _CHOICES if row in chart.rows or row not in LONG_ROWS)
    plays = (finder.best(row, up) for row, up in product(rows, UPS))
    return sorted(filter(None, plays), key=lambda play: -play.gain)


def plays_for(
    rules: Rules, chart: Chart, counting: Counting, hand: Hand, up: int
) -> list[IndexPlay]:
    """Returns only the plays that may bear on one hand, which is quicker than finding all."""
    finder = _Finder(rules, chart, counting, None, _SHOES_TO_FIND)
    rows = (INSURANCE, *rows_of(hand)) if len(hand.cards) == 2 else _rows_in(chart, hand)
    return [play for row in rows if row in _CHOICES and (play := finder.best(row, up))]


def _rows_in(chart: Chart, hand: Hand) -> tuple[str, ...]:
    """A hand with a row for its number of cards follows none of its total's plays."""
    return (long_row(hand),) if chart.own_row(hand) else rows_of(hand)


def as_indices(plays: Sequence[IndexPlay]) -> Indices:
    def row(play: IndexPlay) -> str:
        surrenders = play.hand in HARD_ROWS and "R" in play.at_or_above + play.below
        return play.hand + SURRENDER if surrenders else play.hand

    return Indices(
        {(row(play), play.dealer): Play(play.index, play.at_or_above, play.below) for play in plays}
    )


def read_plays(rules: Rules, chart: Chart, counting: Counting, given: GivenPlays) -> Indices:
    """Reads the plays that someone brings, and logs a warning for each that does not fit."""
    if str(given).lower() == COMPUTED:
        return as_indices(best_plays(rules, chart, counting))
    if isinstance(given, str | PathLike):
        plays = load_indices(fspath(given), is_usual_count=counting.tags in COUNTS.values())
        if counting.imbalance:
            log.warning("This count is unbalanced, so the indices are read as running counts.")
    else:
        plays = _listed(given)
    if _were_made_for(rules, counting, given):  # the check takes seconds
        return plays
    if counting.tags != COUNTS["hi-lo"] and isinstance(given, str) and is_built_in(given):
        log.warning("These indices are for Hi-Lo. Another count does better with its own.")
    if warnings := list(index_warnings(rules, chart, counting, plays)):
        log.warning("%s\nGive `computed` as the indices for ones that fit.", "\n".join(warnings))
    return plays


def _were_made_for(rules: Rules, counting: Counting, given: GivenPlays) -> bool:
    """Says whether the plays were worked out or published for this game and count."""
    if isinstance(given, IndexPlays):
        is_same = given.game == game_in_words(rules) and given.count == counting.name
        return is_same and not counting.imbalance  # running counts depend on the penetration
    is_usual_game = rules.decks >= _SEVERAL_DECKS and rules.peek and not rules.hit_soft_17
    is_usual_game = is_usual_game and not rules.charlie
    is_hi_lo = counting.tags == COUNTS["hi-lo"]
    return bool(isinstance(given, str) and is_built_in(given) and is_usual_game and is_hi_lo)


def _listed(given: Iterable[IndexPlay]) -> Indices:
    plays = list(given) if isinstance(given, Iterable) else [given]
    if not all(isinstance(play, IndexPlay) for play in plays):
        raise BlackjackError(
            "Give the indices as a list of plays from `indices(...)`, a CSV file's path, "
            "computed or illustrious-18."
        )
    return as_indices(plays)


def index_warnings(rules: Rules, chart: Chart, counting: Counting, given: Indices) -> Iterator[str]:
    """Yields a sentence about each play that is idle in this game, or far from its index."""
    finder = _Finder(rules, chart, counting, None, _SHOES_TO_CHECK)
    frequencies, far = finder.frequencies, _MOST_INDEX_ERROR * tag_spread(counting)
    for (row, up), play in given.plays.items():
        lead = finder.worth(row, up, play.at_or_above) - finder.worth(row, up, play.below)
        if not lead.any():
            if row not in LONG_ROWS:  # the finder has no hands for those
                yield f"{play_in_words(row, up, play)}, but in this game that changes nothing."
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
                for row in (*_rows_in(chart, hand), INSURANCE):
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
            alike.setdefault((_rows_in(self._chart, hand), legal), []).append(kind)
        return [
            (grid().kinds[kinds[0]], legal, self._values.by_move[:, :, kinds, up - 1].sum(axis=2))
            for (_, legal), kinds in alike.items()
        ]
