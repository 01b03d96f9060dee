"""Names for players who were imported without one. Most clients show their mentions as numbers."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Protocol

import discord

from casino import imports
from cogs.shared.dispatch.delivery import UNDELIVERED
from cogs.shared.request import Request
from cogs.shared.services import Services
from db.errors import BusyError, StorageError


class Named(Protocol):
    @property
    def user_id(self) -> int: ...
    @property
    def name(self) -> str: ...


async def look_up(services: Services, request: Request, listed: Iterable[Named]) -> bool:
    """Asks Discord for the missing names on one page and saves them. Returns True if any came."""
    if names := await fetch(services, request, listed):
        with suppress(BusyError, StorageError):
            await request.write(imports.name_players, request.guild_id, names)
    return bool(names)


async def fetch(services: Services, request: Request, listed: Iterable[Named]) -> dict[int, str]:
    names: dict[int, str] = {}
    pace = services.messages.pace

    async def ask(user_id: int) -> None:
        with suppress(*UNDELIVERED):
            await pace.wait()
            try:
                names[user_id] = (await services.bot.fetch_user(user_id)).display_name
            except discord.NotFound:  # a name all the same, so that it is not asked for again
                names[user_id] = f"#{user_id}"

    nameless = {player.user_id for player in listed if player.user_id and not player.name}
    if nameless and not pace.waiting:  # games' edits come first
        request.defer()
        await asyncio.gather(*map(ask, nameless))
    return names
