"""The running bot's connections: one that writes, one for look-ups, and one for long reads."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from db import files
from db.errors import DamagedError
from db.queue import TransactionQueue
from db.shares import Shares, Who
from db.tx import Entropy, Tx

log = logging.getLogger(__name__)

Event = TypeVar("Event")
Result = TypeVar("Result")
UseCase = Callable[[Tx], Result]

START_WITHIN_SECONDS = 1.2
"""A use case may wait this long to start. The rest of Discord's 3 seconds is for the answer."""
QUEUE_LIMIT = 1024


class Events:
    """Tells one part of the bot what has happened in another, so that neither imports the other."""

    def __init__(self) -> None:
        self._listeners: defaultdict[type, list[Callable[[Any], object]]] = defaultdict(list)

    def listen(self, kind: type[Event], listener: Callable[[Event], object]) -> Callable[[], None]:
        """Returns a function that stops the listening."""
        self._listeners[kind].append(listener)
        return partial(self._listeners[kind].remove, listener)

    def tell(self, event: object) -> None:
        for listener in self._listeners[type(event)]:
            listener(event)


class Database:
    def __init__(
        self, path: Path, clock: Callable[[], float], entropy: Entropy, turn_seconds: float
    ) -> None:
        self.path, self.clock, self.turn_seconds = path, clock, turn_seconds
        self.entropy = entropy
        self._writer = TransactionQueue(_shares_of_clicks(), START_WITHIN_SECONDS, writing=True)
        self._reader = TransactionQueue(_shares_of_clicks(), START_WITHIN_SECONDS)
        self._scanner = TransactionQueue(
            Shares(total=128, per_server=12, per_user=3), timeout_seconds=20
        )
        self._changing, self._closed = asyncio.Lock(), False
        self.is_damaged = False
        self.events = Events()
        self.events.listen(str, log.info)

    async def open(self) -> None:
        async with self._changing:
            if self._closed:
                raise asyncio.CancelledError
            await asyncio.to_thread(files.migrate, self.path)
            with files.explained(self.path):
                for queue in (self._writer, self._reader, self._scanner):
                    await queue.open(self.path)

    async def close(self) -> None:
        async with self._changing, AsyncExitStack() as closing:
            self._closed = True
            # They close in reverse, so the writer is last and folds the WAL into the file.
            for queue in (self._writer, self._reader, self._scanner):
                closing.push_async_callback(queue.close)

    @property
    def waiting(self) -> int:
        return len(self._writer)

    async def write(
        self, use_case: UseCase[Result], who: Who | None = None, arrived: float | None = None
    ) -> Result:
        """Runs a use case that changes something, and returns after the commit."""
        return await self._run(self._writer, use_case, who, arrived)

    async def read(self, use_case: UseCase[Result], who: Who | None = None) -> Result:
        """Runs a quick look-up, which never waits for a write."""
        return await self._run(self._reader, use_case, who)

    async def scan(self, use_case: UseCase[Result], who: Who | None = None) -> Result:
        """Runs a read that takes longer as the casino grows, apart from the quick look-ups."""
        return await self._run(self._scanner, use_case, who)

    async def empty_wal(self) -> bool:
        """Drops the old pages, which still hold deleted rows. Returns False if they are in use."""
        return await self._writer.empty_wal()

    async def _run(
        self,
        queue: TransactionQueue,
        use_case: UseCase[Result],
        who: Who | None,
        arrived: float | None = None,
    ) -> Result:
        now = self.clock()

        def work(sql: sqlite3.Connection) -> tuple[Result, list[object]]:
            tx = Tx(sql, now, self.entropy, self.turn_seconds)
            return use_case(tx), tx.events

        result: Result
        try:
            result, events = await queue.run(work, who, arrived)
        except DamagedError:
            self.is_damaged = True
            raise
        for event in events:
            self.events.tell(event)
        return result


def _shares_of_clicks() -> Shares:
    return Shares(total=QUEUE_LIMIT, per_server=QUEUE_LIMIT // 2, per_user=32)
