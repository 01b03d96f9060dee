"""The running bot's connections: one that writes, and one so that reading never delays a click."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TypeVar

import aiosqlite

from db import files
from db.errors import BusyError, StorageError
from db.tx import Setup, Tx

log = logging.getLogger(__name__)

Result = TypeVar("Result")

QUEUE_LIMIT = 512
PATIENCE = 2.0
"""Seconds that a use case may wait to start. The rest of Discord's 3 is for the answer."""
_LOCK_WAIT = 0.05


class _Lane(aiosqlite.Connection):
    """Runs a whole transaction in one trip to aiosqlite's thread.

    That is several times faster than a trip per statement, and needs no lock: transactions
    cannot interleave, and a cancelled caller cannot leave one open.
    """

    def __init__(self, path: Path, *, writing: bool) -> None:
        super().__init__(partial(files.connect, path, writable=writing, patience=_LOCK_WAIT), 64)
        self.writing = writing
        self.waiting = 0

    async def run(
        self, use_case: Callable[[Tx], Result], now: float, setup: Setup, by: float
    ) -> Result:
        if self.waiting >= QUEUE_LIMIT or not (self._running and self._connection):
            raise BusyError
        tx = Tx(self._conn, now, setup)
        self.waiting += 1
        try:
            result: Result = await self._execute(self._transact, use_case, tx, by)  # type: ignore[no-untyped-call]
        finally:
            self.waiting -= 1
        for event in tx.events:
            log.info("%s", event)
        return result

    def _transact(self, use_case: Callable[[Tx], Result], tx: Tx, by: float) -> Result:
        while perf_counter() < by:
            try:
                with files.transaction(tx.sql, writing=self.writing):
                    if perf_counter() >= by:  # the lock came too late
                        break
                    return use_case(tx)
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise StorageError(f"The database failed: {error}.") from error
                tx.events.clear()
        raise BusyError


class Database:
    def __init__(self, path: Path, clock: Callable[[], float], setup: Setup) -> None:
        self.path, self.clock, self.setup = path, clock, setup
        self._writer, self._reader = _Lane(path, writing=True), _Lane(path, writing=False)

    async def open(self) -> None:
        await asyncio.to_thread(files.migrate, self.path)
        with files.explained(self.path):
            await self._writer
            await self._reader

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()  # last, so that it folds the WAL into the file

    @property
    def waiting(self) -> int:
        return self._writer.waiting

    async def write(self, use_case: Callable[[Tx], Result], arrived: float | None = None) -> Result:
        """Returns after the commit. `arrived` is on `perf_counter`, which no clock change moves."""
        return await self._run(self._writer, use_case, arrived)

    async def read(self, use_case: Callable[[Tx], Result], arrived: float | None = None) -> Result:
        return await self._run(self._reader, use_case, arrived)

    async def _run(
        self, lane: _Lane, use_case: Callable[[Tx], Result], arrived: float | None
    ) -> Result:
        by = (arrived or perf_counter()) + PATIENCE
        return await lane.run(use_case, self.clock(), self.setup, by)
