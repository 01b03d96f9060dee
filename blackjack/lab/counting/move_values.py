"""What each move adds to a round's return at each count, from solving a few average shoes."""

import logging
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from blackjack.cards import ACE
from blackjack.lab.counting.average_shoes import (
    CountFrequencies,
    average_shoe,
    count_frequencies,
    richness_range,
    tag_spread,
)
from blackjack.lab.counting.counts import DECK, Counting
from blackjack.lab.exact.card_chances import CardChances, game_from, opening, play_out
from blackjack.lab.exact.dealer import NATURAL
from blackjack.lab.exact.grid import Floats, grid
from blackjack.lab.exact.plan import MOVES, Situation
from blackjack.lab.exact.solver import insurance_values, solve
from blackjack.lab.hands import shoe
from blackjack.round import Move
from blackjack.rules import Rules

log = logging.getLogger(__name__)

_LEAST_SHARE = 1e-4
"""A count that comes up in a smaller share of rounds is left out."""


@dataclass(frozen=True)
class MoveValues:
    frequencies: CountFrequencies
    by_move: Floats
    """[count, move, kind of hand, up]: a move's value, times how often the choice comes up."""
    edges: Floats
    """[count]: the return of perfect play."""


@lru_cache(maxsize=2)
def move_values(rules: Rules, counting: Counting, shoes: int) -> MoveValues:
    """Solves this many average shoes. Values are so smooth that straight lines join them."""
    frequencies = count_frequencies(counting, rules.decks, _LEAST_SHARE)
    log.info("Working out this game's indices for %s, which takes a few seconds.", counting.name)
    cards, tags, hands = np.array(shoe(rules.decks), dtype=float), np.array(counting.tags), grid()
    margin = 3 * tag_spread(counting) / rules.decks  # how far one round's cards move the richness
    lowest, highest = richness_range(counting, cards)
    richness = np.linspace(
        max(frequencies.richness.min() - margin, lowest),
        min(frequencies.richness.max() + margin, highest),
        shoes,
    )
    games = (game_from(rules, average_shoe(counting, cards, rich)) for rich in richness)
    values, reach, edges = map(np.array, zip(*map(_solved, games), strict=True))

    # The count at a decision includes the cards on the table, so each hand reaches that count
    # from a different shoe before the deal.
    showing = (hands.counts @ tags)[:, None] + tags
    unseen = cards.sum() - hands.size[:, None] - 1
    by_move = np.zeros((len(frequencies.counts), len(MOVES), len(hands.kinds), 10))
    for at_count, wanted in zip(by_move, frequencies.richness, strict=True):
        before = (wanted * unseen - DECK * showing) / cards.sum()
        place = np.interp(before, richness, np.arange(shoes))
        weighted = _between(values, place) * _between(reach, place)
        np.add.at(at_count.swapaxes(0, 1), hands.kind, weighted.swapaxes(0, 1))
    return MoveValues(frequencies, by_move, np.interp(frequencies.richness, richness, edges))


def _solved(chances: CardChances) -> tuple[Floats, Floats, float]:
    """Returns [move, hand, up] of values and of how often each choice comes up, and the edge."""
    solution, dealt = solve(chances), opening(chances)
    moves = solution.plan.moves[Situation.UNSPLIT]
    reached, _, _ = play_out(dealt, moves, chances.draw)
    values, reach = np.zeros((2, len(MOVES), *dealt.shape))
    values[: len(solution.values)] = solution.values
    reach[: len(solution.values)] = reached * chances.clear
    insure = MOVES.index(Move.INSURE), slice(None), ACE - 1
    values[insure], reach[insure] = insurance_values(chances), dealt[:, ACE - 1]
    played = chances.clear * np.take_along_axis(solution.values, moves[None], axis=0)[0]
    peeked = (1 - chances.clear) * chances.wins[:, NATURAL, None]
    return values, reach, float((dealt * (played + peeked)).sum())


def _between(solved: Floats, place: Floats) -> Floats:
    """Interpolates [shoe, move, hand, up] at each [hand, up]'s own place among the shoes."""
    lower = np.minimum(place.astype(int), len(solved) - 2)
    below, above = (np.take_along_axis(solved, (lower + n)[None, None], axis=0)[0] for n in (0, 1))
    return np.asarray(below + (above - below) * (place - lower))
