"""Plays out hands whose time is up, and runs the tables' clocks."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from casino.entry import CasinoClosed
from casino.play import clocks
from cogs.shared.cog import CasinoCog
from cogs.shared.dispatch.dispatcher import TurnedAway
from cogs.shared.dispatch.messages import Redrawn
from cogs.shared.language import speaking
from cogs.shared.loops import SLACK_SECONDS, every
from cogs.shared.services import Services
from db import bankrolls, live
from db.errors import BusyError, StorageError
from db.tx import label

log = logging.getLogger(__name__)

_BATCH = 50


class TimeoutsCog(CasinoCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._ticked_at = self._next_sweep = 0.0
        self._is_paused = True
        """Clocks stand still until a sweep works again, since players could not act either."""
        self._turned_away: set[int] = set()
        self.listen(live.WentStale, self._sweep_soon)
        self.listen(TurnedAway, self._give_turn_again)
        self.report_health("timeouts", lambda: not (self._is_paused or self._has_jumped()))

    def _give_turn_again(self, event: TurnedAway) -> None:
        self._turned_away.add(event.game_id)
        self._sweep_soon(event)

    def _sweep_soon(self, _event: object) -> None:
        self._next_sweep = 0

    def _has_jumped(self) -> bool:
        """Returns whether the machine slept, or the clock was corrected, since the last tick."""
        return abs(self.services.db.clock() - self._ticked_at) > SLACK_SECONDS

    @every(seconds=5)
    async def keep_the_clock_right(self) -> None:
        if self.services.is_connected:
            await self.services.clock.keep_right()

    @every(seconds=1)
    async def tick(self) -> None:
        connected = self.services.is_connected and not self.services.closing
        self._is_paused |= self._has_jumped() or not connected
        self._ticked_at = self.services.db.clock()
        if not connected or (self._ticked_at < self._next_sweep and not self._is_paused):
            return
        try:
            await self._sweep()
        except Exception as error:
            if not self._is_paused:
                expected = isinstance(error, BusyError | StorageError)
                log.warning("Timeouts are paused: %s", error, exc_info=not expected)
            self._is_paused = True

    async def _sweep(self) -> None:
        """Times out one batch of games only, so that each tick looks at the clock afresh."""
        db = self.services.db
        if self._is_paused or self._turned_away:
            game_ids = [None] if self._is_paused else list(self._turned_away)
            self._turned_away.clear()  # should this fail, the pause covers them
            await db.write(partial(clocks.start_afresh, game_ids=game_ids))
            self._is_paused = False
        # No more hands end than can be shown soon.
        room = max(1, _BATCH - self.services.messages.pace.waiting)
        due, self._next_sweep = await db.write(partial(clocks.due, most=room))
        if due or self._turned_away:
            self._next_sweep = 0
        if not (self._has_jumped() or self._turned_away):
            await asyncio.gather(*map(self._time_out, due))

    async def _time_out(self, live_id: int) -> None:
        services = self.services
        try:
            if done := await services.db.write(partial(clocks.time_out, live_id=live_id)):
                message, scene, _ = done
                with speaking(message.language):
                    redrawing = services.messages.redraw(message, self.draw(scene))
                # In the background, so that a slow Discord holds up no other game's clock.
                services.in_background(self._await_redraw(live_id, done, redrawing))
        except CasinoClosed:
            return  # it is due again once the casino opens
        except (BusyError, StorageError):
            raise
        except Exception:
            log.exception("Could not time out %s. Trying again in a minute.", label(live_id))
            await services.db.write(partial(clocks.postpone, live_id=live_id, seconds=60))

    async def _await_redraw(
        self, live_id: int, done: clocks.Redraw, redrawing: Awaitable[Redrawn]
    ) -> None:
        redrawn, write = await redrawing, self.services.db.write
        with suppress(BusyError, StorageError):
            if redrawn is Redrawn.OUT_OF_REACH:
                await write(partial(live.unreachable, live_id=live_id, token=done.message.token))
            elif redrawn is Redrawn.DONE and done.settled_round:
                await write(partial(bankrolls.note_seen, round_id=done.settled_round))
