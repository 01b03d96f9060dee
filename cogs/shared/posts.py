"""Lets an admin's command learn whether Discord took the post that it caused."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import discord

from cogs.shared.language import _
from cogs.shared.services import Services
from cogs.shared.text import channels
from db.announcements import News, Obstacle

_WAIT_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Attempted:
    """An event: the bot has tried to post an announcement."""

    channel_id: int
    kind: str
    obstacle: Obstacle | None


@dataclass(slots=True)
class FirstAttempt:
    """Holds why the post was refused, once the `async with` block has ended."""

    obstacle: Obstacle | None


def obstacle_in(channel: object) -> Obstacle:
    return Obstacle.THREAD if isinstance(channel, discord.Thread) else Obstacle.CHANNEL


@asynccontextmanager
async def first_attempt(
    services: Services, interaction: discord.Interaction, kind: News = News.SEASON_ENDED
) -> AsyncIterator[FirstAttempt]:
    """Waits briefly, on leaving, for the first attempt at a post in the interaction's channel.

    If that takes too long, the outcome goes by the bot's permissions there.
    """
    here, may = obstacle_in(interaction.channel), interaction.app_permissions
    may_send = may.send_messages_in_threads if here is Obstacle.THREAD else may.send_messages
    outcome = FirstAttempt(None if may_send and may.embed_links else here)
    attempted = asyncio.Event()

    def hear(attempt: Attempted) -> None:
        if attempt.channel_id == interaction.channel_id and attempt.kind == kind:
            outcome.obstacle = here if attempt.obstacle else outcome.obstacle
            attempted.set()

    stop_listening = services.db.events.listen(Attempted, hear)
    try:
        yield outcome
        with suppress(TimeoutError):
            await asyncio.wait_for(attempted.wait(), _WAIT_SECONDS)
    finally:
        stop_listening()


def refused_post(obstacle: Obstacle, channel_id: int | None = None) -> str:
    if channel_id:
        where = _("⚠️ **The bot cannot post in {channel}.**", channel=channels((channel_id,)))
    else:
        where = _("⚠️ **The bot cannot post here.**")
    if obstacle is Obstacle.THREAD:
        cure = _(
            "It needs View Channel, Send Messages in Threads and Embed Links, "
            "and the thread must not be locked. It keeps trying."
        )
    else:
        cure = _("It needs View Channel, Send Messages and Embed Links. It keeps trying.")
    return f"{where}\n{cure}"
