"""Repeats a cog's background work, whatever fails and however the clock is set."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from discord.ext import tasks
from discord.utils import utcnow

from cogs.shared.cog import CasinoCog
from cogs.shared.dispatch.delivery import UNDELIVERED, cause
from cogs.shared.services import Services
from db.errors import BusyError, StorageError

log = logging.getLogger(__name__)

SLACK_SECONDS = 10
"""If a loop is further off its schedule than this, the clock is taken to have been set."""


def every(
    *, seconds: float = 0, minutes: float = 0
) -> Callable[[Callable[[Any], Awaitable[None]]], tasks.Loop[Any]]:
    """Works like `tasks.loop`, but is not stopped by an error or by a clock that is set back."""
    interval = seconds + 60 * minutes

    def decorate(method: Callable[[Any], Awaitable[None]]) -> tasks.Loop[Any]:
        @wraps(method)
        async def run(cog: CasinoCog) -> None:
            await cog.services.set_up.wait()
            if not cog.services.closing:
                with logged(method.__qualname__):
                    await method(cog)
            loop: tasks.Loop[Any] = getattr(cog, method.__name__)
            wait = (loop.next_iteration - utcnow()).total_seconds() if loop.next_iteration else 0
            if not -SLACK_SECONDS < wait < interval + SLACK_SECONDS:
                loop.restart()  # or it would replay every missed run, or sleep until the old time

        return tasks.loop(seconds=interval)(run)

    return decorate


@contextmanager
def logged(name: str) -> Iterator[None]:
    try:
        yield
    except (BusyError, StorageError) as error:
        log.warning("%s is put off: %s", name, error)
    except UNDELIVERED as error:
        log.warning("%s is put off (%s).", name, cause(error))
    except Exception:
        log.exception("%s failed.", name)


class OneAtATime:
    """Runs work in the background when asked, and once more if it is asked again meanwhile."""

    def __init__(self, services: Services, work: Callable[[], Awaitable[None]]) -> None:
        self._services, self._work = services, work
        self._is_wanted = self._is_running = False

    def soon(self, _event: object = None) -> None:
        self._is_wanted = True
        if not self._is_running:
            self._is_running = True
            self._services.in_background(self._run())

    async def _run(self) -> None:
        while self._is_wanted and not self._services.closing:
            self._is_wanted = False
            with logged(self._work.__qualname__):
                await self._work()
        self._is_running = False
