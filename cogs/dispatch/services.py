"""What the cogs share."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

from cogs.dispatch.messages import Messages
from cogs.workers.solver import Solver
from cogs.workers.worker import Workers
from db.connection import Database


@dataclass
class Services:
    db: Database
    workers: Workers
    solver: Solver
    messages: Messages
    checks: dict[str, Callable[[], bool]] = field(default_factory=dict)
    """What `/healthz` reports, by name. A cog may add its own."""
    closing: bool = False
    _in_flight: set[asyncio.Task[Any]] = field(default_factory=set)

    def in_background(self, work: Coroutine[Any, Any, object]) -> None:
        self.track(asyncio.create_task(work))

    def track(self, task: asyncio.Task[Any]) -> None:
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)

    async def close(self) -> None:
        """Refuse new work and let what is in flight finish. Docker allows 10 seconds for that."""
        self.closing = True
        self.workers.close()  # whoever is waiting for one is now told so
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=6)
        for task in self._in_flight:
            task.cancel()
        await self.db.close()
        self.solver.close()
