"""The running bot's connections: one that writes, and one so that reading never delays a click."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import TypeVar

from db import files
from db.queue import Lane
from db.tx import Setup, Tx

Result = TypeVar("Result")

PATIENCE = 2.0
"""Seconds that a use case may wait to start. The rest of Discord's 3 is for the answer."""


class Database:
    def __init__(self, path: Path, clock: Callable[[], float], setup: Setup) -> None:
        self.path, self.clock, self.setup = path, clock, setup
        self._writer, self._reader = Lane(path, writing=True), Lane(path, writing=False)
        self._changing, self._closed = asyncio.Lock(), False

    async def open(self) -> None:
        async with self._changing:
            if self._closed:
                raise asyncio.CancelledError
            await asyncio.to_thread(files.migrate, self.path)
            with files.explained(self.path):
                await self._writer
                await self._reader

    async def close(self) -> None:
        async with self._changing:  # a connection that opened afterwards would hang the exit
            self._closed = True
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
        self, lane: Lane, use_case: Callable[[Tx], Result], arrived: float | None
    ) -> Result:
        by = (arrived or perf_counter()) + PATIENCE
        result: Result = await lane.run(use_case, self.clock(), self.setup, by)
        return result
