"""Keeps a bot that crashes and restarts from using up its sessions, which would reset its token."""

import asyncio
import logging

import discord

log = logging.getLogger(__name__)

_FEW = 100
_KEPT_FOR_RECONNECTING = 20


def seconds_to_wait(remaining: int, resets_in: float, shards: int) -> float:
    """Spreads the last starts of the day over the time that is left of it."""
    spare_starts = (remaining - _KEPT_FOR_RECONNECTING) // shards
    return 0 if spare_starts >= _FEW else resets_in / (max(spare_starts, 0) + 1)


async def wait_if_few_are_left(bot: discord.AutoShardedClient) -> None:
    # The route is asked directly, since `fetch_session_start_limits` leaves out the shards.
    shards, _url, limit = await bot.http.get_bot_gateway()
    if wait := seconds_to_wait(limit["remaining"], limit["reset_after"] / 1000, shards):
        log.warning(
            "Only %d of today's %d sessions are left, and Discord resets the token at none. "
            "Waiting %.0f minutes before connecting. Has the bot been restarting again and again?",
            *(limit["remaining"], limit["total"], wait / 60),
        )
        await asyncio.sleep(wait)
