"""Work that repeats, whatever fails and however the clock is set."""

import logging
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from discord.ext import tasks
from discord.utils import utcnow

from cogs.dispatch.cog import CasinoCog
from db.errors import BusyError, StorageError

log = logging.getLogger(__name__)

SLACK_SECONDS = 10
"""How far a loop may be off its schedule before the clock is taken to have been set."""


def every(
    *, seconds: float = 0, minutes: float = 0
) -> Callable[[Callable[[Any], Awaitable[None]]], tasks.Loop[Any]]:
    """`tasks.loop`, less its two ways to stop: an error, and a clock that is set back."""
    interval = seconds + 60 * minutes

    def decorate(method: Callable[[Any], Awaitable[None]]) -> tasks.Loop[Any]:
        @wraps(method)
        async def run(cog: CasinoCog) -> None:
            try:
                if not cog.services.closing:
                    await method(cog)
            except (BusyError, StorageError) as error:
                log.warning("%s is put off: %s", method.__qualname__, error)
            except Exception:
                log.exception("%s failed.", method.__qualname__)
            loop: tasks.Loop[Any] = getattr(cog, method.__name__)
            wait = (loop.next_iteration - utcnow()).total_seconds() if loop.next_iteration else 0
            if not -SLACK_SECONDS < wait < interval + SLACK_SECONDS:
                loop.restart()  # or it would replay every missed run, or sleep until the old time

        return tasks.loop(seconds=interval)(run)

    return decorate


class LoopingCog(CasinoCog):
    """Its loops run while it is loaded."""

    async def cog_load(self) -> None:
        await super().cog_load()
        for loop in self._loops():
            loop.start()

    async def cog_unload(self) -> None:
        for loop in self._loops():
            loop.cancel()
        await super().cog_unload()

    def _loops(self) -> list[tasks.Loop[Any]]:
        names = (name for name, one in vars(type(self)).items() if isinstance(one, tasks.Loop))
        return [getattr(self, name) for name in names]
