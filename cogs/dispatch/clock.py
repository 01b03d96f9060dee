"""Tells the time by Discord's clock, for what could not be undone if the host's were wrong."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from email.utils import parsedate_to_datetime
from typing import TypeVar

import discord
from discord.utils import snowflake_time

from cogs.dispatch.cog import CasinoCog
from cogs.dispatch.dispatcher import Answered
from db.tx import Tx

Result = TypeVar("Result")

_TOLERANCE_SECONDS = 30
"""Discord's time is only known roughly, so the host's is used while it is this close."""
_SECONDS_BETWEEN_ASKS = 60
_NO_CHANNEL = 1


class DiscordClock:
    """Counts on from the last time that Discord told, on a timer that nobody can set."""

    def __init__(self, cog: CasinoCog) -> None:
        self._bot, self._db = cog.bot, cog.services.db
        self._timer = asyncio.get_running_loop().time
        self._last_id = 0
        """This is a Discord id, which holds the time when it was made."""
        self._heard_at = 0.0
        cog.listen(Answered, self._hear)

    def _hear(self, answered: Answered) -> None:
        self._last_id, self._heard_at = answered.interaction.id, self._timer()

    async def now(self) -> float:
        """Raises one of `UNDELIVERED` if Discord has to be asked and cannot be reached."""
        is_old = self._timer() - self._heard_at > _SECONDS_BETWEEN_ASKS
        # The timer stands still while the machine sleeps, so the host may yet be right.
        if not self._last_id or (is_old and not self._agrees_with(self._db.clock())):
            await self._ask()
        host = self._db.clock()
        return host if self._agrees_with(host) else self._estimate()

    async def write(self, use_case: Callable[[Tx], Result]) -> Result:
        now = await self.now()
        return await self._db.write(lambda tx: use_case(replace(tx, now=now)))

    def _estimate(self) -> float:
        return snowflake_time(self._last_id).timestamp() + self._timer() - self._heard_at

    def _agrees_with(self, host: float) -> bool:
        return not self._last_id or abs(host - self._estimate()) <= _TOLERANCE_SECONDS

    async def _ask(self) -> None:
        """Reads the time from a response's Date header.

        discord.py shows headers only with an error, so this fetches a channel that does not exist.
        """
        await self._bot.services.messages.pace.wait()
        try:
            await self._bot.fetch_channel(_NO_CHANNEL)
        except discord.HTTPException as error:
            if date := error.response.headers.get("Date"):
                self._last_id = discord.utils.time_snowflake(parsedate_to_datetime(date))
                self._heard_at = self._timer()
