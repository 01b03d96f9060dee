"""The bot's way into the odds lab. All of it runs in other processes, so no click waits on it."""

import asyncio
import multiprocessing
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

from blackjack.lab.coach import Odds
from blackjack.rules import Rules
from cogs.workers import jobs
from db.errors import BusyError

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

SOLVED_KEPT = 16
"""Rule sets whose odds stay in memory, at a little over 1 MB each."""


class Worker:
    """One process with a bounded queue. It starts on demand and ends when told to rest."""

    def __init__(self, limit: int) -> None:
        self._limit, self._jobs, self._used = limit, 0, False
        self._pool: ProcessPoolExecutor | None = None
        self.closed = False

    def require_room(self) -> None:
        if self.closed or self._jobs >= self._limit:
            raise BusyError

    async def run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        self.require_room()
        # Spawned, since a fork would inherit the database's connections and lock.
        context = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(1, context, jobs.start_worker)
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job, *arguments)
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
                # Python 3.13 can deadlock if a pool is dropped while it is still breaking.
                await asyncio.to_thread(pool.shutdown)
            if self.closed:
                raise BusyError from None
            raise
        finally:
            self._jobs, self._used = self._jobs - 1, True

    def rest(self, *, at_once: bool = False) -> None:
        """Give the memory back, if nothing has run since the last call."""
        if self._pool and not self._jobs and (at_once or not self._used):
            self._pool.shutdown(wait=False)
            self._pool = None
        self._used = False


class Lab:
    def __init__(self, solved: OrderedDict[Rules, Odds]) -> None:
        self.solved = solved
        self._solving: dict[Rules, asyncio.Task[Odds]] = {}
        self._solver, self.pictures, self.long_jobs = Worker(64), Worker(16), Worker(4)
        self.workers = (self._solver, self.pictures, self.long_jobs)

    def at_hand(self, rules: Rules) -> Odds | None:
        if odds := self.solved.get(rules):
            self.solved.move_to_end(rules)
        return odds

    async def odds(self, rules: Rules) -> Odds:
        if odds := self.at_hand(rules):
            return odds
        if rules not in self._solving:
            self._solving[rules] = asyncio.create_task(self._solve(rules))
        return await asyncio.shield(self._solving[rules])

    async def _solve(self, rules: Rules) -> Odds:
        try:
            odds = self.solved[rules] = await self._solver.run(jobs.solve, rules)
        finally:
            del self._solving[rules]
            self._solver.rest(at_once=True)
        if len(self.solved) > SOLVED_KEPT:
            self.solved.popitem(last=False)
        return odds

    def close(self) -> None:
        for worker in self.workers:
            worker.closed = True
            worker.rest(at_once=True)
        for process in multiprocessing.active_children():  # or Python waits for them at exit
            process.terminate()
