"""Gets exact odds from a worker, and keeps them so that a rule set is solved once."""

import asyncio
import io
import pickle
import shutil
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import suppress
from tempfile import TemporaryFile, gettempdir
from typing import IO

from blackjack.lab.coach import SolvedOdds
from blackjack.rules import Rules
from cogs.shared.workers import jobs
from cogs.shared.workers.worker import Worker

_IN_MEMORY = 8
"""This many rule sets, of about 1 MB each, stay in memory. The rest go to a temporary file."""
_LEFT_FREE = 80 * 2**20
"""The file leaves this much room for downloads. A panel's /tmp has 100 MB, and is in memory."""


class Solver:
    def __init__(self, worker: Worker, known: Iterable[SolvedOdds] = ()) -> None:
        self._worker = worker
        self._recent = OrderedDict((odds.rules, odds) for odds in known)
        self._solving: dict[Rules, asyncio.Task[SolvedOdds]] = {}
        self._file: IO[bytes] | None = None
        self._filed_at: dict[Rules, int] = {}

    def at_hand(self, rules: Rules) -> SolvedOdds | None:
        if rules in self._recent:
            self._recent.move_to_end(rules)
        elif self._file and rules in self._filed_at:
            self._file.seek(self._filed_at[rules])
            self._keep(pickle.load(self._file))
        return self._recent.get(rules)

    async def odds(self, rules: Rules) -> SolvedOdds:
        if odds := self.at_hand(rules):
            return odds
        if rules not in self._solving:
            self._solving[rules] = asyncio.create_task(self._solve(rules))
        return await asyncio.shield(self._solving[rules])

    async def _solve(self, rules: Rules) -> SolvedOdds:
        try:
            odds = await self._worker.run(None, jobs.solve, rules)
        finally:
            del self._solving[rules]
            self._worker.rest(at_once=True)
        self._keep(odds)
        return odds

    def _keep(self, odds: SolvedOdds) -> None:
        self._recent[odds.rules] = odds
        if len(self._recent) > _IN_MEMORY:
            rules, oldest = self._recent.popitem(last=False)
            if rules not in self._filed_at:
                with suppress(OSError):  # on a full disk it is solved again
                    self._filed_at[rules] = self._put_away(oldest)

    def _put_away(self, odds: SolvedOdds) -> int:
        self._file = self._file or TemporaryFile(buffering=0)  # noqa: SIM115
        if shutil.disk_usage(gettempdir()).free < _LEFT_FREE:
            raise OSError
        place, data = self._file.seek(0, io.SEEK_END), pickle.dumps(odds)
        if self._file.write(data) != len(data):
            raise OSError
        return place

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None
