"""Runs the bot's own regular work: backups and tidying up."""

import asyncio
import logging
from pathlib import Path

from bot.host import backups
from cogs.shared.cog import CasinoBot
from cogs.shared.loops import LoopingCog, every, logged
from cogs.shared.workers.child import WorkerError
from db import copies, files, limits, steps
from db.errors import StorageError

log = logging.getLogger(__name__)


class ChoresCog(LoopingCog):
    def __init__(self, bot: CasinoBot, backups_kept: int) -> None:
        super().__init__(bot)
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
        db, worker = self.services.db, self.services.workers.backups
        today = copies.daily(db.path, db.clock())
        try:
            with files.explained(today.parent):
                copies.remove_unfinished(db.path)
            if self._backups_kept:
                await self._back_up(today)
            self._backup_failed = False
        except (StorageError, WorkerError) as error:
            self._backup_failed = True
            log.error("Today's backup failed, so the newest is an older one. %s", error)
        with logged("Deleting old copies"):
            await self._expire_copies()
        worker.rest(at_once=True)

    async def _back_up(self, today: Path) -> None:
        path, worker = self.services.db.path, self.services.workers.backups
        if not today.exists():
            await worker.run(None, backups.back_up_daily, path, today, self._backups_kept)
            log.info("Backed up to %s.", today)
        if backups.is_short_of_room(path, copies.size_of(path)):
            await asyncio.to_thread(backups.make_room, path, today)
            kept = len(copies.dailies(path)), self._backups_kept
            log.warning("The disk is nearly full. Backups kept: %d of %d.", *kept)

    async def _expire_copies(self) -> None:
        db, worker, keep = self.services.db, self.services.workers.backups, self._backups_kept
        if backups.expired(db.path, db.clock(), keep):
            await worker.run(None, backups.remove_expired, db.path, db.clock(), keep)
