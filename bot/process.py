"""Runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Awaitable
from contextlib import AsyncExitStack

from bot import logs, trouble
from bot.client import BlackjackBot
from bot.config import Config
from db import files

log = logging.getLogger(__name__)


def run(config: Config) -> None:
    with files.exclusively(config.db):
        files.check_usable(config.db)
        logs.start(config.token)
        gc.freeze()  # or each full collection walks all that was imported, and stalls clicks
        asyncio.run(_serve(config))


async def until_stopped(work: Awaitable[None]) -> None:
    """Returns when the work ends, or on SIGTERM or Ctrl-C. The work is then left running."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Not loop.add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    working = asyncio.ensure_future(work)
    working.add_done_callback(lambda _: stop.set())
    await stop.wait()
    if working.done():
        working.result()


async def _serve(config: Config) -> None:
    async with AsyncExitStack() as stack:
        bot = await stack.enter_async_context(BlackjackBot(config))
        if config.http_port:
            from bot.health import serving

            await stack.enter_async_context(serving(bot, config.http_host, config.http_port))
        with trouble.explained():
            await until_stopped(bot.start(config.token))
    log.info("Stopped.")
