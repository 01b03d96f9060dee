"""Plays many hands in chunks, with the kernel or else through the engine."""

import os
import random
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from itertools import accumulate, islice

from blackjack.lab.counting.counts import Counting
from blackjack.lab.counting.shoe import Shoe, Shuffle, at_random
from blackjack.lab.hands import BET
from blackjack.lab.simulation.tally import Result, Tally
from blackjack.lab.strategies import Strategy, play_round, shuffled_decks
from blackjack.round import Round
from blackjack.rules import Rules

CHUNK = 2**22
"""Hands per chunk. Changing it changes what a seed gives."""
_SLOW_CHUNK = 2**11

Chunk = tuple[int, int]
"""A chunk is its index and its number of hands."""
Backend = Callable[[Callable[[int, int], Tally], Iterable[Chunk]], Iterator[Tally]]


def why_slow(strategy: Strategy) -> str | None:
    """Says why this strategy must be played through the engine, or returns None if it need not."""
    if strategy.plan is None:
        return f"{strategy.name} depends on more than the cards' values, so it has no table"
    if not find_spec("numba"):
        return 'numba is not installed (pip install "numba<0.69")'
    return None


def usable_workers(wanted: int | None) -> int:
    """Returns at most one worker for each core, since more would only take memory."""
    return min(wanted or _cores(), _cores())


def threads(workers: int | None = None) -> Backend:
    workers = usable_workers(workers)

    def run(play: Callable[[int, int], Tally], chunks: Iterable[Chunk]) -> Iterator[Tally]:
        with ThreadPoolExecutor(workers) as pool:
            waiting: deque[Future[Tally]] = deque()
            for chunk in chunks:
                waiting.append(pool.submit(play, *chunk))
                if len(waiting) > 2 * workers:  # enough to keep them busy, in constant memory
                    yield waiting.popleft().result()
            yield from (future.result() for future in waiting)

    return run


def tallies(
    rules: Rules,
    strategy: Strategy,
    hands: int,
    seed: int,
    backend: Backend | None = None,
    counting: Counting | None = None,
    *,
    use_numba: bool = True,
) -> Iterator[Tally]:
    """Yields the running tally after each chunk."""
    if not use_numba or why_slow(strategy):
        play = partial(through_engine, rules, strategy, counting, seed)
        return accumulate(play(*chunk) for chunk in _chunks(hands, _SLOW_CHUNK))
    from blackjack.lab.simulation.chunks import play_chunk
    from blackjack.lab.simulation.state_tables import build

    play = partial(play_chunk, build(rules, strategy), counting, seed)
    return accumulate((backend or threads())(play, _chunks(hands, CHUNK)))


def through_engine(
    rules: Rules, strategy: Strategy, counting: Counting | None, seed: int, index: int, hands: int
) -> Tally:
    if not counting:
        decks = islice(shuffled_decks(rules, f"{seed}:{index}"), hands)
        return Tally.of(Counter(_net(play_round(strategy.player, rules, deck)) for deck in decks))
    shuffle, tally = at_random(random.Random(f"{seed}:{index}")), Tally()
    while left := hands - tally.hands:
        shoe = Shoe.shuffled(counting, rules.decks, shuffle)
        tally += Tally.of_a_shoe(islice(through_a_shoe(rules, strategy, shoe, shuffle), left))
    return tally


def through_a_shoe(
    rules: Rules, strategy: Strategy, shoe: Shoe, shuffle: Shuffle
) -> Iterator[Result]:
    while not shoe.is_spent:
        count, state = shoe.count(), Round.deal(rules, shoe.deck(shuffle), BET)
        while state.turn:
            hand, legal = state.seats[0].hands[state.turn.hand], state.legal_moves
            now = shoe.count(state) if strategy.indices.plays else count
            state = state.play(strategy.move(rules, hand, state.up_card, legal, now))
        yield Result(_net(state), shoe.counting.ramp.bet(count), count)
        shoe = shoe.after(state)


def _net(state: Round) -> int:
    return state.payout() - state.seats[0].stake


def _chunks(hands: int, size: int) -> Iterator[Chunk]:
    return ((index, min(size, hands - at)) for index, at in enumerate(range(0, hands, size)))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
