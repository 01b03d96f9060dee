"""What the bot does by itself now and then: backups and tidying up."""

import asyncio
import logging

from bot.host import backups
from cogs.dispatch.cog import CasinoBot
from cogs.dispatch.loops import LoopingCog, every
from db import limits

log = logging.getLogger(__name__)


class ChoresCog(LoopingCog):
    def __init__(self, bot: CasinoBot, backups_kept: int) -> None:
        super().__init__(bot)
        self._backups_kept = backups_kept

    @every(minutes=1)
    async def rest_workers(self) -> None:
        for worker in self.services.workers.all:
            worker.rest()

    @every(minutes=60)
    async def tidy_up(self) -> None:
        await self.services.db.write(limits.drop_lapsed)

    @every(minutes=60)
    async def back_up(self) -> None:
        db, keep = self.services.db, self._backups_kept
        if made := await asyncio.to_thread(backups.back_up_daily, db.path, db.clock(), keep):
            log.info("Backed up to %s.", made)
