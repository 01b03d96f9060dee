"""Sends a screen, and says what Discord's refusals mean. Any money has already been committed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import aiohttp
import discord

from cogs.shared.dispatch.payloads import Parts, parts
from cogs.shared.dispatch.tokens import DeadTokenError
from cogs.shared.language import speaking
from cogs.shared.screen import Attachment, Screen

log = logging.getLogger(__name__)

Send = Callable[[Parts], Awaitable[object]]

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError, DeadTokenError)
_DEAD_ENDS = {10003, 10008, 10015, 10062, 40060, 50001, 50027, 50083, 160005}


def is_dead_end(error: Exception) -> bool:
    """Says whether another try now would fail too, and count towards a ban by Discord."""
    return _is_refusal(error, statuses=(401, 404, 429))


def is_gone(error: Exception) -> bool:
    """Says whether a game's message is out of reach, rather than rate limited or in an outage."""
    return _is_refusal(error, statuses=(401, 403, 404))


def _is_refusal(error: Exception, statuses: tuple[int, ...]) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.code in _DEAD_ENDS or error.status in statuses
    return isinstance(error, DeadTokenError)


def cause(error: Exception) -> str:
    """Describes an error for the log, without its URL, which holds a token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


async def deliver(screen: Screen, send: Send) -> None:
    """Sends a screen with its felt picture, or as text alone if drawing or attaching that fails."""
    if screen.felt and (picture := await _draw_off_the_loop(screen)):
        try:
            await _send_as_it_is(replace(screen, picture=picture), send)
            return
        except UNDELIVERED as error:
            if is_dead_end(error):
                raise
            log.warning("Could not attach a picture (%s). Sending text.", cause(error))
    await _send_as_it_is(screen, send)


async def _send_as_it_is(screen: Screen, send: Send) -> None:
    sent = parts(screen)
    await send(sent)
    if view := sent["view"]:
        view.clear_items()  # its buttons refer back to it, which would keep both from being freed


@cache
def _drawing_thread() -> ThreadPoolExecutor:
    """There is only one, since each thread that draws keeps several megabytes for good."""
    return ThreadPoolExecutor(1, "pictures")


def stop_drawing() -> None:
    _drawing_thread().shutdown()
    _drawing_thread.cache_clear()


async def _draw_off_the_loop(screen: Screen) -> Attachment | None:
    return await asyncio.get_running_loop().run_in_executor(_drawing_thread(), _draw, screen)


def _draw(screen: Screen) -> Attachment | None:
    try:
        with speaking(screen.language):
            return screen.felt.draw(screen.felt.game) if screen.felt else None
    except Exception:
        log.exception("Could not draw a picture. Sending text.")
        return None
