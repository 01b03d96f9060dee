"""Plays out hands whose time is up, and runs the tables' clocks."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from discord.ext import commands, tasks

from casino.play import turns
from cogs.dispatch.cog import Feature
from cogs.dispatch.services import House
from db import live
from db.errors import BusyError, StorageError
from db.live import Message
from db.tx import label

log = logging.getLogger(__name__)

STALLED_AFTER = 10
"""Seconds between ticks that mean that the host was asleep, or that its clock was set."""


class Timeouts(Feature):
    def __init__(self, house: House) -> None:
        super().__init__(house)
        self.ticked_at = 0.0
        self.is_paused = True
        """Until the next sweep that works. Players could not act either, so it is downtime."""
        self._next_sweep = 0.0

    async def cog_load(self) -> None:
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()

    @commands.Cog.listener()
    async def on_games_changed(self) -> None:
        """Something other than a click has left messages to redraw."""
        self._next_sweep = 0

    @tasks.loop(seconds=1)
    async def tick(self) -> None:
        now, house = self.house.db.clock(), self.house
        connected = house.is_connected and not house.gate.closed
        jumped = self.tick.current_loop > 0 and abs(now - self.ticked_at) > STALLED_AFTER
        self.is_paused |= jumped or not connected
        self.ticked_at = now
        if jumped:  # or the loop would replay every missed tick, or sleep until the old time
            self.tick.restart()
            return
        if not connected or (now < self._next_sweep and not self.is_paused):
            return
        try:
            await self._sweep()
        except Exception as error:  # an error that got out would end the loop for good
            if not self.is_paused:
                expected = isinstance(error, BusyError | StorageError)
                log.warning("Timeouts are paused: %s", error, exc_info=not expected)
            self.is_paused = True

    async def _sweep(self) -> None:
        db = self.house.db
        if self.is_paused:
            await db.write(turns.forgive_downtime)
        self.is_paused = False
        while True:
            due, self._next_sweep = await db.write(turns.due)
            self.ticked_at = db.clock()
            if not due:
                return
            await asyncio.gather(*map(self._time_out, due))
            self.house.in_background(self.house.grader.catch_up())

    async def _time_out(self, live_id: int) -> None:
        try:
            if done := await self.house.db.write(partial(turns.time_out, live_id=live_id)):
                message, screen = done[0], self.house.show(done[1])
                redrawing = self.house.messages.redraw(message, screen)
                # In the background, so that a slow Discord holds up no other game's clock.
                self.house.in_background(self._await_redraw(screen.live_id, message, redrawing))
        except (BusyError, StorageError):
            raise
        except Exception:
            log.exception("Could not time out %s. Trying again in a minute.", label(live_id))
            await self.house.db.write(partial(turns.postpone, live_id=live_id))

    async def _await_redraw(
        self, live_id: int | None, message: Message, redrawing: Awaitable[bool]
    ) -> None:
        if not await redrawing and live_id:
            with suppress(BusyError, StorageError):
                await self.house.db.write(
                    partial(live.unreachable, live_id=live_id, token=message.token)
                )
