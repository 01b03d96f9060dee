"""How often each count comes up, the average shoe at that count, and what moves are worth in it.

A shoe's richness is 52 times the average tag of its cards, with the sign reversed. Under balanced
tags, that is the true count before it is rounded.
"""

import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from blackjack.cards import ACE
from blackjack.errors import BlackjackError
from blackjack.lab.cores import usable_workers
from blackjack.lab.counting.counts import DECK, Counting, signed_count
from blackjack.lab.exact.card_chances import chances_from, opening, play_out
from blackjack.lab.exact.dealer import NATURAL
from blackjack.lab.exact.grid import Floats, Ints, grid
from blackjack.lab.exact.plan import MOVES, Situation
from blackjack.lab.exact.solver import insurance_values, solve
from blackjack.lab.hands import shoe
from blackjack.round import Move
from blackjack.rules import Rules

_STRONGEST_TILT = 2.5
"""A stronger tilt, in standard deviations of a tag, would all but empty the shoe of some cards."""


@dataclass(frozen=True)
class CountFrequencies:
    """The counts that come up in a shoe, in rising order."""

    counts: Ints
    shares: Floats
    richness: Floats
    """The average at each count."""

    def richness_at(self, count: int) -> float:
        """Returns the average richness at this count, or at the nearest one that comes up."""
        return float(np.interp(count, self.counts, self.richness))


def count_frequencies(counting: Counting, decks: int, least_share: float) -> CountFrequencies:
    """Returns the counts that come up in more than `least_share` of the rounds, and how often.

    At each depth, the running count is taken to be normally distributed.
    """
    tags, cards = np.array(counting.tags), np.array(shoe(decks))
    size, mean, spread = int(cards.sum()), counting.imbalance / DECK, tag_spread(counting)
    # By the first decision, the player's two cards and the up card have been seen.
    dealt = np.arange(3, min(counting.cut(size) + 3, size))[:, None]
    step = np.gcd.reduce((2 * tags).astype(int)) / 2
    sums = np.arange(np.minimum(tags, 0) @ cards, np.maximum(tags, 0) @ cards + step, step)
    variance = spread**2 * dealt * (size - dealt) / (size - 1)
    chances = np.exp(-((sums - mean * dealt) ** 2) / (2 * variance))
    chances /= chances.sum(axis=1, keepdims=True) * len(dealt)
    richness = DECK * (sums - mean * size) / (size - dealt)
    running = np.broadcast_to(counting.first_count(size) + sums, chances.shape)
    every_count = np.floor(running if counting.imbalance else richness).astype(int)
    counts, places = np.unique(every_count.ravel(), return_inverse=True)
    shares = np.bincount(places, chances.ravel()).astype(float)
    totals, kept = np.bincount(places, (chances * richness).ravel()), shares > least_share
    return CountFrequencies(counts[kept], shares[kept], totals[kept] / shares[kept])


def tag_spread(counting: Counting) -> float:
    """Returns the standard deviation of a card's tag."""
    if len(set(counting.tags)) == 1:
        raise BlackjackError("These tags are all the same, so the count says nothing.")
    return float(np.repeat(counting.tags, shoe(1)).std())


def richness_range(counting: Counting, cards: Floats) -> tuple[float, float]:
    """Returns the least and the most richness that `average_shoe` can give."""
    _, richness = _tilts(counting, cards)
    return float(richness[0]), float(richness[-1])


def average_shoe(counting: Counting, cards: Floats, richness: float) -> Floats:
    """Returns as many cards as `cards` has, in fractions, shifted to this richness.

    Each card's share is multiplied by exp(tilt × tag), which is the likeliest way to get there.
    """
    tilts, reached = _tilts(counting, cards)
    tilted = cards * np.exp(np.interp(richness, reached, tilts) * np.array(counting.tags))
    return np.asarray(tilted * cards.sum() / tilted.sum())


def shoe_at(counting: Counting, decks: int, count: int, showing: Floats) -> Floats:
    """Returns the average shoe before a deal that leaves this count, with `showing` face up."""
    usual, unseen = count_frequencies(counting, decks, least_share=1e-9), shoe(decks) - showing
    if not usual.counts[0] <= count <= usual.counts[-1]:
        raise BlackjackError(
            f"A {counting.goes_by} of {signed_count(count)} does not come up in this shoe. "
            f"Give one from {signed_count(usual.counts[0])} to {signed_count(usual.counts[-1])}."
        )
    return average_shoe(counting, unseen, usual.richness_at(count)) + showing


def _tilts(counting: Counting, cards: Floats) -> tuple[Floats, Floats]:
    """Returns a range of tilts, and the rising richness that they give."""
    tags = np.array(counting.tags)
    tilts = np.linspace(_STRONGEST_TILT, -_STRONGEST_TILT, 2001) / tag_spread(counting)
    shoes = cards * np.exp(tilts[:, None] * tags)
    return tilts, -DECK * (shoes @ tags) / shoes.sum(axis=1)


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


@lru_cache(maxsize=8)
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
    games = (average_shoe(counting, cards, rich) for rich in richness)
    with ThreadPoolExecutor(usable_workers(None)) as pool:  # NumPy lets go of the interpreter
        solved = pool.map(partial(_solved, rules), games)
        values, reach, edges = map(np.array, zip(*solved, strict=True))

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


def _solved(rules: Rules, cards: Floats) -> tuple[Floats, Floats, float]:
    """Returns [move, hand, up] of values and of how often each choice comes up, and the edge."""
    chances = chances_from(rules, cards)
    # Past the cache, or these shoes would push the full one out of it.
    solution, dealt = solve.__wrapped__(chances), opening(chances)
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
