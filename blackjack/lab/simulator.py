"""Plays many hands in chunks. A chunk's cards depend only on the seed and its index."""

import math
import os
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from importlib.util import find_spec
from itertools import islice

from blackjack.lab.game import BET
from blackjack.lab.machine import build
from blackjack.lab.strategies import Strategy, play_round, shuffled_decks
from blackjack.rules import Rules

CHUNK = 2**22
"""Hands per chunk. Changing it changes what a seed gives."""
_SLOW_CHUNK = 2**11

Nets = Mapping[int, int]
Chunk = tuple[int, int]
"""Its index and its number of hands."""
Backend = Callable[[Callable[[int, int], Nets], Iterable[Chunk]], Iterator[Nets]]


@dataclass(frozen=True)
class Tally:
    nets: Nets = field(default_factory=dict)
    """How often each net result came up, on a bet of `BET`."""

    def __add__(self, more: Nets) -> "Tally":
        return Tally(Counter(self.nets) + Counter(more))

    @property
    def hands(self) -> int:
        return sum(self.nets.values())

    @property
    def rates(self) -> tuple[float, float, float]:
        """Win, push and lose."""
        wins = self._sum(lambda net: net > 0)
        pushes = self.nets.get(0, 0)
        return wins / self.hands, pushes / self.hands, (self.hands - wins - pushes) / self.hands

    @property
    def ev(self) -> float:
        return self._sum(lambda net: net) / (BET * self.hands)

    @property
    def ev_stderr(self) -> float:
        hands = self.hands
        spread = hands * self._sum(lambda net: net * net) - self._sum(lambda net: net) ** 2
        return math.sqrt(spread / (hands * hands * max(1, hands - 1))) / BET

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval around `ev`."""
        return 1.96 * self.ev_stderr

    def _sum(self, of: Callable[[int], int]) -> int:
        return sum(of(net) * count for net, count in self.nets.items())


def why_slow(strategy: Strategy) -> str | None:
    """Why this strategy has to be played through the engine, if it does."""
    if strategy.plan is None:
        return f"{strategy.name} depends on more than the cards' values, so it has no table"
    if not find_spec("numba"):
        return 'numba is not installed (pip install ".[sim]" in the project\'s folder)'
    return None


def threads(workers: int | None = None) -> Backend:
    workers = workers or _cores()

    def run(play: Callable[[int, int], Nets], chunks: Iterable[Chunk]) -> Iterator[Nets]:
        with ThreadPoolExecutor(workers) as pool:
            waiting: deque[Future[Nets]] = deque()
            for chunk in chunks:
                waiting.append(pool.submit(play, *chunk))
                if len(waiting) > 2 * workers:  # enough to keep them busy, in constant memory
                    yield waiting.popleft().result()
            yield from (future.result() for future in waiting)

    return run


def simulate(
    rules: Rules, strategy: Strategy, hands: int, seed: int, backend: Backend | None = None
) -> Iterator[Tally]:
    """The running tally, after each piece of work."""
    if strategy.plan is None or why_slow(strategy):
        parts: Iterator[Nets] = (
            through_engine(rules, strategy, seed, *chunk) for chunk in _chunks(hands, _SLOW_CHUNK)
        )
    else:
        from blackjack.lab.kernel import play_chunk

        play = partial(play_chunk, build(rules, strategy.plan), seed)
        parts = (backend or threads())(play, _chunks(hands, CHUNK))
    tally = Tally()
    for nets in parts:
        tally += nets
        yield tally


def through_engine(rules: Rules, strategy: Strategy, seed: int, index: int, hands: int) -> Nets:
    decks = islice(shuffled_decks(rules, f"{seed}:{index}"), hands)
    rounds = (play_round(strategy.player, rules, deck) for deck in decks)
    return Counter(state.payout() - state.seats[0].stake for state in rounds)


def _chunks(hands: int, size: int) -> Iterator[Chunk]:
    return ((index, min(size, hands - at)) for index, at in enumerate(range(0, hands, size)))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
