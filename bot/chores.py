"""What the bot does by itself now and then: backups, late grades and tidying up."""

import asyncio
import logging

from discord.ext import commands, tasks

from bot.host import backups
from casino.players import mydata
from cogs.dispatch.services import House
from db.errors import BusyError, StorageError

log = logging.getLogger(__name__)


class Chores(commands.Cog):
    def __init__(self, house: House, backups_kept: int) -> None:
        self._house, self._backups_kept = house, backups_kept

    async def cog_load(self) -> None:
        self.hourly.start()
        self.rest_workers.start()

    async def cog_unload(self) -> None:
        self.hourly.cancel()
        self.rest_workers.cancel()

    @tasks.loop(minutes=1)
    async def rest_workers(self) -> None:
        for worker in self._house.lab.workers:
            worker.rest()

    @tasks.loop(hours=1)
    async def hourly(self) -> None:
        db = self._house.db
        self._house.in_background(self._house.grader.catch_up())
        try:
            await db.write(mydata.drop_lapsed)
            if made := await asyncio.to_thread(
                backups.back_up_daily, db.path, db.clock(), self._backups_kept
            ):
                log.info("Backed up to %s.", made)
        except Exception as error:  # an error that got out would end the loop for good
            expected = isinstance(error, BusyError | StorageError)
            log.error("Today's backup is put off for an hour: %s", error, exc_info=not expected)
