"""The simulator's back end for a Spark cluster."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import islice

from blackjack.errors import BlackjackError
from blackjack.lab.simulation.simulator import Backend, Chunk
from blackjack.lab.simulation.tally import Tally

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
