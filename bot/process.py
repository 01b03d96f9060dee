"""Runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Awaitable
from contextlib import AsyncExitStack

import aiohttp
import discord

from bot import logs
from bot.client import BlackjackBot
from bot.config import Config, ConfigError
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
        await until_stopped(_connect(bot, config.token))
    log.info("Stopped.")


async def _connect(bot: BlackjackBot, token: str) -> None:
    try:
        await bot.start(token)
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if getattr(error, "code", 4004) != 4004:
            raise ConfigError(f"Discord closed the connection for good: {error}.") from None
        raise ConfigError(
            "Discord refused DISCORD_TOKEN. Press Reset Token on the application's Bot page at "
            "https://discord.com/developers/applications, and put the new one in .env."
        ) from None
    except (
        aiohttp.ClientError,
        OSError,
        discord.DiscordServerError,
        discord.GatewayNotFound,
    ) as error:
        raise ConfigError(
            f"Cannot reach Discord ({type(error).__name__}). Check the network, then start again."
        ) from None
    except discord.HTTPException as error:
        raise ConfigError(
            f"Discord refused the bot's set-up (HTTP {error.status}: {error.text[:200]}). Check "
            "that User Install and Guild Install are ticked on the application's Installation page."
        ) from None
