"""One connection on a thread of its own, and the use cases that wait for it.

Two things shape this, both from profiling. A trip to the thread and a commit each cost more than
a use case does, so all that is waiting shares one of each. And two threads that run at once pass
Python's lock back and forth at every statement, which triples the CPU per click, so the event
loop stands still for the moment that the use cases take.
"""

import asyncio
import sqlite3
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from db import files
from db.errors import BusyError, DamagedError, StorageError, UncertainError
from db.shares import Shares, Who

Work = Callable[[sqlite3.Connection], Any]

_BATCH, _BATCH_SECONDS = 64, 0.015
"""Time bounds it too, so that on a slow machine it still ends while the loop stands still."""
_LOCK_WAIT = 0.1
_STAND_STILL = 0.025
"""The most seconds that the event loop gives up. A longer use case goes on beside it."""


@dataclass(slots=True)
class _Job:
    work: Work
    start_by: float
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None

    @property
    def is_late(self) -> bool:
        return perf_counter() > self.start_by

    def finish(self, error: Exception | None) -> None:
        if not self.answer.cancelled():
            if error:
                self.answer.set_exception(error)
            else:
                self.answer.set_result(self.result)


class TransactionQueue:
    """Jobs never interleave, each is all or nothing, and answers come in order."""

    def __init__(self, shares: Shares, patience: float, *, writing: bool = False) -> None:
        """`patience` is how many seconds a job may wait to start."""
        self._shares, self._patience, self._writing = shares, patience, writing
        self._thread = ThreadPoolExecutor(1, "database")
        self._sql: sqlite3.Connection | None = None
        self._queue: deque[_Job] = deque()
        self._serving: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return len(self._queue)

    async def open(self, path: Path) -> None:
        connect = partial(files.connect, path, writable=self._writing, patience=_LOCK_WAIT)
        self._sql = await self._on_thread(connect)

    async def close(self) -> None:
        sql, self._sql = self._sql, None
        if self._serving:
            await asyncio.wait([self._serving])
        if sql:
            await self._on_thread(sql.close)
        self._thread.shutdown(wait=False)

    async def run(self, work: Work, who: Who | None, arrived: float | None) -> Any:
        """`arrived` is on `perf_counter`, which no change of the clock moves."""
        if self._sql is None:
            raise BusyError
        with self._shares.held(who):
            job = _Job(work, (arrived or perf_counter()) + self._patience, asyncio.Future())
            self._queue.append(job)
            if self._serving is None or self._serving.done():
                self._serving = asyncio.create_task(self._serve(self._sql))
            return await job.answer

    def _on_thread(self, call: Callable[[], Any]) -> asyncio.Future[Any]:
        return asyncio.get_running_loop().run_in_executor(self._thread, call)

    async def _serve(self, sql: sqlite3.Connection) -> None:
        locked_out = False
        while batch := self._take():
            worked = threading.Event()
            committed = self._on_thread(partial(self._transact, sql, batch, worked))
            if self._writing and not locked_out:
                worked.wait(_STAND_STILL)  # not for the commit, which waits on the disk
            try:
                await committed
            except Exception as error:
                if locked_out := _is_lock(error):
                    self._queue.extendleft(reversed(batch))
                    continue
                for job in batch:
                    job.finish(_failure(error))
            else:
                locked_out = False
                for job in batch:
                    job.finish(job.error)

    def _take(self) -> list[_Job]:
        batch: list[_Job] = []
        while self._queue and len(batch) < (_BATCH if self._writing else 1):
            job = self._queue.popleft()
            if job.is_late:
                job.finish(BusyError())
            else:
                batch.append(job)
        return batch

    def _transact(self, sql: sqlite3.Connection, jobs: list[_Job], worked: threading.Event) -> None:
        """Those that there was no time for leave `jobs`, and are first in the queue again."""
        stop_at = perf_counter() + _BATCH_SECONDS
        try:
            with files.transaction(sql, writing=self._writing):
                for done, job in enumerate(jobs, 1):
                    _attempt(sql, job)
                    if perf_counter() > stop_at:
                        self._queue.extendleft(reversed(jobs[done:]))
                        del jobs[done:]
                worked.set()
        finally:
            worked.set()


def _attempt(sql: sqlite3.Connection, job: _Job) -> None:
    job.error = None
    sql.execute("SAVEPOINT job")
    try:
        if job.is_late:
            raise BusyError
        job.result = job.work(sql)
    except Exception as error:
        if _is_lock(error) or _is_disk(error) or not sql.in_transaction:
            raise
        job.error = _failure(error) if files.is_damage(error) else error
        sql.execute("ROLLBACK TO job")
    sql.execute("RELEASE job")


def _failure(error: Exception) -> StorageError:
    if isinstance(error, UncertainError):
        return UncertainError(error)
    if files.is_damage(error):
        return DamagedError(f"The database is damaged: {error}. Stop the bot and restore a backup.")
    return StorageError(f"The database failed: {error}.")


def _is_lock(error: Exception) -> bool:
    return files.code_of(error).startswith("SQLITE_BUSY")


def _is_disk(error: Exception) -> bool:
    return files.code_of(error).startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY"))
