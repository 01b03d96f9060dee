"""One aiosqlite connection, and the queue of use cases that wait for it.

Two findings of the profiler shape this. A trip to aiosqlite's thread and a commit each cost more
than a use case does, so the use cases that are waiting share one of each. And two threads that run
at once pass Python's lock back and forth at every statement, which multiplies the CPU per click, so
the event loop pauses while a batch of writes runs.
"""

import asyncio
import sqlite3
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
from db.errors import BusyError, DamagedError, StorageError, UncertainError
from db.shares import Shares, Who
from db.write_turn import WriteTurn

Work = Callable[[sqlite3.Connection], Any]

_MAX_BATCH_JOBS = 64
_MAX_BATCH_SECONDS = 0.015
_MAX_LOOP_PAUSE_SECONDS = 0.025
_LOCK_TIMEOUT_SECONDS = 0.1


async def run_on_thread(connection: aiosqlite.Connection, work: Work) -> Any:
    """Runs a whole function on the connection's thread, in one trip.

    aiosqlite has no public call for this, so pyproject.toml bounds its version. Awaiting each
    statement instead answers about a third as many clicks a second.
    """
    return await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]


def _without_holding_up_the_exit(connecting: aiosqlite.Connection) -> aiosqlite.Connection:
    """Many bots end without being closed, and Python would then wait for this thread for ever.

    That is as safe as a kill. The thread is private, so pyproject.toml bounds aiosqlite's version.
    """
    connecting._thread.daemon = True
    return connecting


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

    def __init__(self, shares: Shares, timeout_seconds: float, *, writing: bool = False) -> None:
        """A job that has not started within `timeout_seconds` gets a `BusyError`."""
        self._shares, self._timeout_seconds, self._writing = shares, timeout_seconds, writing
        self._connection: aiosqlite.Connection | None = None
        self._turn: WriteTurn | None = None
        self._in_use = asyncio.Lock()
        self._queue: deque[_Job] = deque()
        self._serving: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return len(self._queue)

    async def open(self, path: Path) -> None:
        """Call `close` even if this fails."""
        uri = f"{path.resolve().as_uri()}?mode={'rw' if self._writing else 'ro'}"
        connecting = aiosqlite.connect(
            uri, uri=True, timeout=_LOCK_TIMEOUT_SECONDS, isolation_level=None
        )
        self._connection = await _without_holding_up_the_exit(connecting)
        self._connection.row_factory = sqlite3.Row
        await self._connection.executescript(files.PRAGMAS)
        if self._writing:
            self._turn = WriteTurn(path, _LOCK_TIMEOUT_SECONDS)
            # Otherwise the pages that a job's savepoint keeps would go to a temporary file.
            await self._connection.executescript("PRAGMA temp_store = MEMORY")

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection is None:
            return
        try:
            if self._serving:
                await asyncio.wait([self._serving])
        finally:
            await connection.close()
            if self._turn:
                self._turn.close()

    async def run(self, work: Work, who: Who | None, arrived: float | None) -> Any:
        """`arrived` is a reading of `perf_counter`, which no change of the clock moves."""
        if self._connection is None:
            raise BusyError
        with self._shares.held(who):
            start_by = (arrived or perf_counter()) + self._timeout_seconds
            self._queue.append(job := _Job(work, start_by, asyncio.Future()))
            if self._serving is None or self._serving.done():
                self._serving = asyncio.create_task(self._serve(self._connection))
            return await job.answer

    async def empty_wal(self) -> bool:
        """Moves the WAL into the file between two batches. Returns False if it is still in use."""
        async with self._in_use:
            if self._connection is None:
                raise BusyError
            try:
                return bool(await run_on_thread(self._connection, self._empty_wal))
            except sqlite3.Error as error:
                if _is_lock(error):
                    return False
                raise _failure(error) from None

    def _empty_wal(self, sql: sqlite3.Connection) -> bool:
        assert self._turn
        self._turn.take()
        try:
            is_in_use, _, _ = sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            self._turn.give_up()
        return not is_in_use

    async def _serve(self, connection: aiosqlite.Connection) -> None:
        while batch := self._take_batch():
            try:
                async with self._in_use:
                    await self._transact(connection, batch)
            except Exception as error:
                if _is_lock(error):
                    self._queue.extendleft(reversed(batch))
                    continue
                for job in batch:
                    job.finish(_failure(error))
            else:
                for job in batch:
                    job.finish(job.error)

    def _take_batch(self) -> list[_Job]:
        batch: list[_Job] = []
        while self._queue and len(batch) < (_MAX_BATCH_JOBS if self._writing else 1):
            job = self._queue.popleft()
            if job.is_late:
                job.finish(BusyError())
            else:
                batch.append(job)
        return batch

    async def _transact(self, connection: aiosqlite.Connection, batch: list[_Job]) -> None:
        await connection.execute_fetchall("BEGIN IMMEDIATE" if self._writing else "BEGIN")
        try:
            batch_done = threading.Event()
            trip = asyncio.create_task(
                run_on_thread(connection, partial(self._run_batch, batch, batch_done))
            )
            if self._writing:
                # The loop runs the task above first, which hands the batch over, and then blocks.
                asyncio.get_running_loop().call_soon(batch_done.wait, _MAX_LOOP_PAUSE_SECONDS)
            await trip
            with files.committing():
                await connection.commit()
        finally:
            if self._turn:
                self._turn.give_up()
            if connection.in_transaction:
                await connection.rollback()

    def _run_batch(
        self, batch: list[_Job], batch_done: threading.Event, sql: sqlite3.Connection
    ) -> None:
        """Runs jobs until the batch's time is up, and puts the rest back in the queue."""
        try:
            if self._turn:
                self._turn.take()
            stop_at = perf_counter() + _MAX_BATCH_SECONDS
            for done, job in enumerate(batch, 1):
                _attempt(sql, job)
                if perf_counter() > stop_at:
                    self._queue.extendleft(reversed(batch[done:]))
                    del batch[done:]
        finally:
            batch_done.set()


def _attempt(sql: sqlite3.Connection, job: _Job) -> None:
    """Undoes a job that fails. Only a fault of the database fails the whole batch."""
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
