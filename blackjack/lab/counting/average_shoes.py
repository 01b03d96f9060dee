"""How often each count comes up, and what the unseen cards then are on average.

A shoe's richness is 52 times the average tag of its cards, with the sign reversed. Under balanced
tags, that is the true count before it is rounded.
"""

from dataclasses import dataclass

import numpy as np

from blackjack.errors import BlackjackError
from blackjack.lab.counting.counts import DECK, Counting, signed_count
from blackjack.lab.exact.grid import Floats, Ints
from blackjack.lab.hands import shoe

_STRONGEST_TILT = 2.5
"""In standard deviations of a tag. Beyond it, the shoe has all but run out of some cards."""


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
