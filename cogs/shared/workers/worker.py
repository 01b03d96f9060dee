"""Manages processes that start on demand, run one job at a time, and end when idle."""

import asyncio
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from subprocess import PIPE, Popen, TimeoutExpired
from time import perf_counter
from typing import Any, TypeVar, TypeVarTuple

from cogs.shared.workers import child
from cogs.shared.workers.child import WorkerError
from db.errors import BusyError
from db.shares import Shares, Who

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
Answer = tuple[Any, Exception | None]

_UNWELL_SECONDS = 300


class _Process:
    """Is a new Python that is given jobs through a pipe.

    A ProcessPoolExecutor cannot end a job that has hung. multiprocessing would either inherit the
    database's connections and lock, or run the main script of the bot that loaded this one again.
    """

    def __init__(self) -> None:
        command = [sys.executable, "-c", child.PROGRAM, *sys.path]
        self._process = Popen(command, stdin=PIPE, stdout=PIPE)
        assert self._process.stdin and self._process.stdout
        self._jobs, self._answers = self._process.stdin, self._process.stdout
        self._in_use = threading.Lock()

    def ask(self, job: object, seconds: float) -> Answer:
        """Blocks until it gives a result or an error."""
        deadline = threading.Timer(seconds, self._process.kill)
        deadline.start()
        try:
            with self._in_use:
                if self._jobs.closed:
                    raise EOFError
                self._jobs.write(pickle.dumps(job))
                self._jobs.flush()
                answer: Answer = pickle.load(self._answers)
                return answer
        finally:
            deadline.cancel()

    def kill(self) -> None:
        self._process.kill()
        with suppress(TimeoutExpired):
            self._process.wait(1)
            with self._in_use, suppress(OSError), self._jobs, self._answers:
                pass  # leaving the block closes both pipes

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None


class Slot:
    """Holds one worker's process at a time. Workers that share a slot take turns in it."""

    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.holder: Worker | None = None


class Worker:
    def __init__(
        self,
        shares: Shares,
        seconds: float,
        slot: Slot | None = None,
        *,
        reuses_process: bool = True,
    ) -> None:
        """`seconds` is the most that one job may take. It grows while jobs keep missing it."""
        self.shares, self._seconds, self._slot = shares, seconds, slot or Slot()
        self._reuses_process = reuses_process
        self._timeout_factor, self._unwell_until = 1, 0.0
        self._process: _Process | None = None
        self._turn = asyncio.Lock()
        self._used = self._closed = False

    @property
    def is_well(self) -> bool:
        """This is false for a while after a job died or hung, unless another has finished since."""
        return perf_counter() >= self._unwell_until

    async def run(
        self, who: Who | None, job: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        with self.shares.held(who):
            # Only one of a worker's jobs queues for the slot, so each kind of work gets a turn.
            async with self._turn, self._slot.turn:
                result: Result
                result, error = await self._ask((job, arguments))
                if not self._reuses_process:
                    self._stop()  # or what one job loaded would add to the next one's memory
        if error:
            raise error
        return result

    async def _ask(self, job: object) -> Answer:
        if self._closed:
            raise BusyError
        if self._slot.holder and self._slot.holder is not self:
            self._slot.holder._stop()
        self._slot.holder = self
        if not (self._process and self._process.is_alive):
            self._stop()
            self._process = _Process()
        seconds = self._seconds * self._timeout_factor
        try:
            answer = await asyncio.to_thread(self._process.ask, job, seconds)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._stop()
            if self._closed:
                raise BusyError from None
            self._timeout_factor = min(2 * self._timeout_factor, 8)  # the machine may only be slow
            self._unwell_until = perf_counter() + _UNWELL_SECONDS
            raise WorkerError(f"A worker died, or took over {seconds:g} seconds.") from None
        except asyncio.CancelledError:
            self._stop()  # or the next job would get this one's answer
            raise
        self._timeout_factor, self._unwell_until, self._used = 1, 0, True
        return answer

    def rest(self, *, at_once: bool = False) -> None:
        """Ends the process to give its memory back, if nothing has run since the last call."""
        if not self.shares and (at_once or not self._used):
            self._stop()
        self._used = False

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process = None


class Workers:
    """Has a worker for each kind of work, so that a long job holds up no short one."""

    def __init__(self, seconds: float, *, save_memory: bool = False) -> None:
        """To save memory, the three workers that load NumPy take turns instead."""
        slot = Slot() if save_memory else None
        self.solver = Worker(Shares(total=4096, per_server=0, per_user=0), seconds, slot)
        self.pictures = Worker(Shares(total=32, per_server=8, per_user=2), seconds, slot)
        self.long_jobs = Worker(
            Shares(total=12, per_server=4, per_user=1),
            10 * seconds,
            slot,
            reuses_process=not save_memory,
        )
        self.backups = Worker(Shares(total=1, per_server=0, per_user=0), 120 * seconds)
        self.all = (self.solver, self.pictures, self.long_jobs, self.backups)

    def are_well(self) -> bool:
        return all(worker.is_well for worker in self.all)

    def close(self) -> None:
        for worker in self.all:
            worker.close()
