"""Runs the bot's own regular work: backups and tidying up."""

import asyncio
import logging
import time

from bot.host import backups
from cogs.shared.cog import CasinoCog
from cogs.shared.loops import every, logged
from cogs.shared.services import Services
from cogs.shared.workers.child import WorkerError
from db import copies, limits, steps
from db.errors import StorageError

log = logging.getLogger(__name__)


class ChoresCog(CasinoCog):
    def __init__(self, services: Services, backups_kept: int) -> None:
        super().__init__(services)
        self._backups_kept, self._backup_failed = backups_kept, False
        self.report_health("backups", lambda: not self._backup_failed)

    @every(minutes=1)
    async def rest_workers(self) -> None:
        for worker in self.services.workers.all:
            worker.rest()

    @every(minutes=1)
    async def finish_rollouts(self) -> None:
        """Finishes the seasons and imports that a crash or a stopped command left half done."""
        servers = await self.services.db.read(steps.servers)
        await asyncio.gather(*map(self.services.roll_out, servers))

    @every(minutes=10)
    async def tidy_up(self) -> None:
        await self.services.db.write(limits.drop_lapsed_holds)
        await self.services.db.write(limits.drop_ended_breaks)

    @every(minutes=60)
    async def back_up(self) -> None:
        try:
            if self._backups_kept:
                await self._back_up()
            self._backup_failed = False
        except (StorageError, WorkerError) as error:
            self._backup_failed = True
            log.error("Today's backup failed, so the newest is an older one. %s", error)
        with logged("Deleting old copies"):
            await self._expire_copies()
        self.services.workers.backups.rest(at_once=True)

    async def _back_up(self) -> None:
        path, worker = self.services.db.path, self.services.workers.backups
        if not (today := copies.daily(path, self.services.clock.now())).exists():
            await worker.run(None, backups.back_up_daily, path, today, self._backups_kept)
            log.info("Backed up to %s.", today)
        if backups.is_short_of_room(path):
            await asyncio.to_thread(backups.make_room, path, today)
            kept = len(copies.dailies(path)), self._backups_kept
            log.warning("The disk is nearly full. Backups kept: %d of %d.", *kept)

    async def _expire_copies(self) -> None:
        path, worker = self.services.db.path, self.services.workers.backups
        # An upgrade or a restore dates its copy by the host's clock, which may be behind.
        now = min(self.services.clock.now(), time.time())
        if backups.expired(path, now, self._backups_kept):
            await worker.run(None, backups.remove_expired, path, now, self._backups_kept)
