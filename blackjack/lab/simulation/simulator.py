"""Plays many hands in chunks: with the kernel on threads or Spark, or else through the engine."""

import os
import random
import shutil
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.util import find_spec
from itertools import islice

from blackjack.errors import BlackjackError
from blackjack.lab.cores import usable_workers
from blackjack.lab.counting.counts import Counting
from blackjack.lab.counting.shoe import Shoe, Shuffle, at_random
from blackjack.lab.hands import BET
from blackjack.lab.simulation.tally import Result, Tally
from blackjack.lab.strategies import Strategy, play_round, shuffled_decks
from blackjack.round import Round
from blackjack.rules import Rules

CHUNK = 2**22
"""A chunk has this many hands. Changing it changes what a seed gives."""
SLOW_CHUNK = 2**11

Chunk = tuple[int, int]
"""A chunk is its index and its number of hands."""
Backend = Callable[[Callable[[int, int], Tally], Iterable[Chunk]], Iterator[Tally]]
"""A back end plays each chunk with the given function, and yields their tallies in order."""


def why_slow(strategy: Strategy) -> str | None:
    """Says why this strategy must be played through the engine, or returns None if it need not."""
    if strategy.plan is None:
        return f"{strategy.name} depends on more than the cards' values, so it has no table"
    if not find_spec("numba"):
        return 'numba is not installed (pip install "numba<0.69")'
    return None


def backend_named(
    name: str, master: str | None, workers: int | None
) -> AbstractContextManager[Backend]:
    if name not in ("threads", "spark"):
        raise BlackjackError(f"There is no back end {name!r}. Choose threads or spark.")
    if name == "spark":
        return spark(master or f"local[{usable_workers(workers)}]")
    if master:
        raise BlackjackError("--master goes with --backend spark.")
    return nullcontext(threads(workers))


def threads(workers: int | None = None) -> Backend:
    workers = usable_workers(workers)

    def run(play: Callable[[int, int], Tally], chunks: Iterable[Chunk]) -> Iterator[Tally]:
        pool, waiting = ThreadPoolExecutor(workers), deque[Future[Tally]]()
        try:
            for chunk in chunks:
                waiting.append(pool.submit(play, *chunk))
                if len(waiting) > 2 * workers:  # enough to keep them busy, in constant memory
                    yield waiting.popleft().result()
            yield from (future.result() for future in waiting)
        finally:
            pool.shutdown(cancel_futures=True)  # a run that is precise wants no more

    return run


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


def chunks_of(hands: int, size: int) -> Iterator[Chunk]:
    return ((index, min(size, hands - at)) for index, at in enumerate(range(0, hands, size)))


_CHUNKS_PER_TASK = 16  # about a second of work, against a tenth for starting the task


@contextmanager
def spark(master: str) -> Iterator[Backend]:
    _require_spark()
    from pyspark import SparkConf, SparkContext

    conf = SparkConf().setAppName("blackjack").setMaster(master)
    conf.set("spark.ui.enabled", "false").set("spark.ui.showConsoleProgress", "false")
    conf.set("spark.log.level", "ERROR")
    if master.startswith("local"):
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        conf.set("spark.driver.host", "127.0.0.1").set("spark.driver.bindAddress", "127.0.0.1")
    try:
        context = SparkContext(conf=conf)
    except Exception as error:
        cause = " ".join(str(error).splitlines()[:2])
        raise BlackjackError(
            f"Spark did not start on {master}. It needs Java 17 or later and a master that "
            f"answers. It said: {cause}"
        ) from error

    def run(play: Callable[[int, int], Tally], chunks: Iterable[Chunk]) -> Iterator[Tally]:
        shared, chunks = context.broadcast(play), iter(chunks)
        while batch := list(islice(chunks, _CHUNKS_PER_TASK * context.defaultParallelism)):
            work = context.parallelize(batch, min(len(batch), context.defaultParallelism))
            yield from work.map(lambda chunk: shared.value(*chunk)).collect()

    try:
        yield run
    finally:
        context.stop()


def _require_spark() -> None:
    if not (find_spec("pyspark") and find_spec("numba")):
        raise BlackjackError('Spark needs PySpark and numba: run pip install pyspark "numba<0.69".')
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=f"{home}{os.sep}bin" if home else None):
        raise BlackjackError(
            "Spark needs Java 17 or later. Install it (on Debian, openjdk-17-jre-headless) and "
            "put java on the PATH, or set JAVA_HOME."
        )
