"""What the bot does by itself now and then: backups and tidying up."""

import asyncio
import logging
from functools import partial

from discord.utils import snowflake_time

from bot.host import backups
from cogs.dispatch.cog import CasinoBot
from cogs.dispatch.dispatcher import Answered
from cogs.dispatch.loops import LoopingCog, every
from cogs.workers.child import WorkerError
from db import limits, steps
from db.errors import StorageError

log = logging.getLogger(__name__)


class ChoresCog(LoopingCog):
    def __init__(self, bot: CasinoBot, backups_kept: int) -> None:
        super().__init__(bot)
        self._backups_kept, self._backup_failed = backups_kept, False
        self._last_interaction = 0
        self.listen(Answered, self._note_the_time)
        self.report_health("backups", lambda: not self._backup_failed)

    def _note_the_time(self, answered: Answered) -> None:
        self._last_interaction = answered.interaction_id

    @every(minutes=1)
    async def rest_workers(self) -> None:
        for worker in self.services.workers.all:
            worker.rest()

    @every(minutes=1)
    async def finish_rollouts(self) -> None:
        """Those that a crash, or a stopped import, left unfinished."""
        servers = await self.services.db.read(steps.servers)
        await asyncio.gather(*map(self.services.roll_out, servers))

    @every(minutes=10)
    async def tidy_up(self) -> None:
        await self.services.db.write(limits.drop_lapsed_holds)
        # An interaction's id holds the time, and is right even when the host's clock is not.
        now = snowflake_time(self._last_interaction).timestamp()
        await self.services.db.write(partial(limits.drop_ended_breaks, now=now))

    @every(minutes=60)
    async def back_up(self) -> None:
        db, worker = self.services.db, self.services.workers.backups
        try:
            backups.remove_unfinished(db.path)
            if self._backups_kept and not (target := backups.daily(db.path, db.clock())).exists():
                await worker.run(None, backups.back_up_daily, db.path, target, self._backups_kept)
                log.info("Backed up to %s.", target)
            self._backup_failed = False
        except (StorageError, WorkerError) as error:
            self._backup_failed = True
            log.error("Today's backup failed, so every older one is kept. %s", error)
        finally:
            worker.rest(at_once=True)
