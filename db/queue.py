"""One aiosqlite connection, and the queue of use cases that wait for it.

Two things shape this, both from profiling. A trip to aiosqlite's thread and a commit each cost
more than a use case does, so all that is waiting shares one of each. And two threads that run
at once pass Python's lock back and forth at every statement, which triples the CPU per click,
so the event loop stands still for the moment that the use cases take.
"""

import asyncio
import logging
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import aiosqlite

from db import files
from db.errors import BusyError, StorageError
from db.tx import Setup, Tx

log = logging.getLogger(__name__)

QUEUE_LIMIT = 512
_BATCH = 32
_LOCK_WAIT = 0.1
_STAND_STILL = 0.025
"""The most seconds that the event loop gives up. A longer use case goes on beside it."""


@dataclass(slots=True)
class _Job:
    use_case: Callable[[Tx], Any]
    tx: Tx
    start_by: float
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None

    @property
    def is_late(self) -> bool:
        return perf_counter() > self.start_by

    def finish(self, error: Exception | None) -> None:
        if error is None:
            for event in self.tx.events:
                log.info("%s", event)
        if not self.answer.cancelled():
            if error:
                self.answer.set_exception(error)
            else:
                self.answer.set_result(self.result)


class Lane(aiosqlite.Connection):
    """Use cases never interleave, each is all or nothing, and answers come in order."""

    def __init__(self, path: Path, *, writing: bool) -> None:
        super().__init__(partial(files.connect, path, writable=writing, patience=_LOCK_WAIT), 64)
        self._writing = writing
        self._queue: deque[_Job] = deque()
        self._serving: asyncio.Task[None] | None = None

    @property
    def waiting(self) -> int:
        return len(self._queue)

    async def run(
        self, use_case: Callable[[Tx], Any], now: float, setup: Setup, start_by: float
    ) -> Any:
        if self.waiting >= QUEUE_LIMIT or not (self._running and self._connection):
            raise BusyError
        job = _Job(use_case, Tx(self._conn, now, setup), start_by, asyncio.Future())
        self._queue.append(job)
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        return await job.answer

    async def close(self) -> None:
        if self._serving:
            await asyncio.wait([self._serving])
        await super().close()

    async def _serve(self) -> None:
        locked_out = False
        while batch := self._take():
            try:
                await self._hand_over(batch, stand_still=self._writing and not locked_out)
            except Exception as error:
                if locked_out := _is_lock(error):
                    self._queue.extendleft(reversed(batch))
                    continue
                for job in batch:
                    job.finish(StorageError(f"The database failed: {error}."))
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

    def _hand_over(self, batch: list[_Job], *, stand_still: bool) -> asyncio.Future[None]:
        committed, worked = asyncio.Future[None](), threading.Event()
        self._tx.put_nowait((committed, partial(self._transact, batch, worked)))
        if stand_still:
            worked.wait(_STAND_STILL)  # not for the commit, which waits on the disk
        return committed

    def _transact(self, batch: list[_Job], worked: threading.Event) -> None:
        try:
            with files.transaction(self._conn, writing=self._writing):
                for job in batch:
                    self._attempt(job)
                worked.set()
        finally:
            worked.set()

    def _attempt(self, job: _Job) -> None:
        job.error = None
        job.tx.events.clear()
        self._conn.execute("SAVEPOINT job")
        try:
            if job.is_late:
                raise BusyError
            job.result = job.use_case(job.tx)
        except Exception as error:
            if _is_lock(error) or _is_disk(error) or not self._conn.in_transaction:
                raise
            job.error = error
            self._conn.execute("ROLLBACK TO job")
        self._conn.execute("RELEASE job")


def _is_lock(error: Exception) -> bool:
    return _name(error).startswith("SQLITE_BUSY")


def _is_disk(error: Exception) -> bool:
    return _name(error).startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY"))


def _name(error: Exception) -> str:
    return str(getattr(error, "sqlite_errorname", ""))
