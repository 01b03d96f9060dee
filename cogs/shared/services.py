"""Holds the database, the workers and the other things that all cogs share."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

import discord
from discord.ext import commands

from blackjack.lab.coach import SolvedOdds
from blackjack.rules import Rules
from casino import rollouts
from casino.scenes import Scene
from cogs.shared.cards import Emojis
from cogs.shared.clock import Clock
from cogs.shared.dispatch.messages import Messages
from cogs.shared.menu import Menu
from cogs.shared.screen import Screen
from cogs.shared.workers.solver import Solver
from cogs.shared.workers.worker import Workers
from db.connection import Database
from db.errors import BusyError, StorageError

if TYPE_CHECKING:
    from cogs.shared.dispatch.dispatcher import Dispatcher

_LOCKED_TRIES, _SECONDS_BETWEEN_TRIES = 30, 0.25


@dataclass
class Services:
    bot: commands.Bot
    menu: Menu
    clock: Clock
    db: Database
    workers: Workers
    solver: Solver
    messages: Messages
    draw_scene: Callable[[Scene, Callable[[Rules], SolvedOdds | None], Emojis], Screen]
    """Any game's button may lead to a solo game or a table, so each cog can draw both."""
    dispatcher: "Dispatcher" = field(init=False)
    checks: dict[str, Callable[[], bool]] = field(default_factory=dict)
    """`/healthz` reports these by name. A cog may add its own."""
    verify_url: str = ""
    simulate_hands: int = 0
    """`/simulate` plays at most this many hands. At 0 the command is off."""
    emojis: Emojis = field(default_factory=dict)
    """This is empty until Discord has an emoji for every card."""
    hidden_channels: set[int] = field(default_factory=set)
    servers_past_setup_offer: set[int] = field(default_factory=set)
    """This saves asking the database again at each of an admin's games."""
    refused_at: deque[float] = field(default_factory=deque)
    """Holds the times at which Discord lately refused a job of any backlog."""
    set_up: asyncio.Event = field(default_factory=asyncio.Event)
    """Loops and clicks wait for this, which is set once the bot is connected and has the time."""
    is_cut_off: bool = False
    """A bot without shards tells of its connection only by events, which set this."""
    closing: bool = False
    _in_flight: set[asyncio.Task[Any]] = field(default_factory=set)

    @property
    def is_connected(self) -> bool:
        bot: discord.Client = self.bot
        if isinstance(bot, discord.AutoShardedClient):
            return bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())
        return bot.is_ready() and not self.is_cut_off

    async def roll_out(self, guild_id: int) -> bool:
        """Takes a server's remaining steps. Returns False if some have to be left for later.

        The server is closed until the last step, so this waits out a lock or a full queue.
        """
        tries = 0
        while not self.closing and tries < _LOCKED_TRIES:
            try:
                if not await self.db.write(partial(rollouts.advance, guild_id=guild_id)):
                    return True
                tries = 0
            except BusyError:
                tries += 1
                await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
            except StorageError:
                break
        return False

    def in_background(self, work: Coroutine[Any, Any, object]) -> None:
        self.track(asyncio.create_task(work))

    def track(self, task: asyncio.Task[Any]) -> None:
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)

    async def close(self) -> None:
        """Refuses new work and lets running work finish, within Docker's 10 seconds."""
        self.closing = True
        await self.finish_background(seconds=2)
        self.workers.close()  # whoever is still waiting for one is now told so
        await self.finish_background(seconds=4)
        for task in self._in_flight:
            task.cancel()
        await self.finish_background(seconds=1)
        await self.db.close()
        self.solver.close()

    async def finish_background(self, seconds: float) -> None:
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=seconds)
