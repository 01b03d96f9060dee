"""What the cogs share, and the one path from an interaction to its answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from casino.scenes import Game, Lobby, Scene
from cogs.dispatch.gate import Gate
from cogs.dispatch.messages import UNDELIVERED, Messages, cause, is_dead_end
from cogs.dispatch.reply import Reply, explain
from cogs.grading import Grader
from cogs.ui import hand, table
from cogs.ui.screen import Form, Screen
from cogs.workers.worker import Lab
from db import live
from db.connection import Database
from db.errors import BusyError, StorageError

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[Screen | Form]]


class House:
    def __init__(
        self, client: discord.AutoShardedClient, db: Database, lab: Lab, gate: Gate
    ) -> None:
        self.client, self.db, self.lab, self.gate = client, db, lab, gate
        self.messages = Messages(client, db.clock)
        self.grader = Grader(db, lab)
        self.observers: list[Callable[[str, float | None], None]] = []
        """Each hears of every outcome, with the seconds to its first answer."""
        self._in_flight: set[asyncio.Task[Any]] = set()

    @property
    def is_connected(self) -> bool:
        shards = self.client.shards.values()
        return self.client.is_ready() and not any(shard.is_closed() for shard in shards)

    def show(self, scene: Scene) -> Screen:
        if isinstance(scene, Lobby):
            return hand.lobby(scene)
        game = scene if isinstance(scene, Game) else scene.game
        if game and not self.lab.at_hand(game.seen.rules):
            self.in_background(self.grader.catch_up(game.seen.rules))
        if isinstance(scene, Game):
            return hand.solo(scene)
        screen = table.table(scene)
        if scene.moved_from:
            self.in_background(self.messages.redraw(scene.moved_from, table.left_behind(screen)))
        return screen

    def in_background(self, work: Coroutine[Any, Any, object]) -> None:
        self._track(asyncio.create_task(work))

    async def close(self) -> None:
        """Refuse new work and let what is in flight finish. Docker allows 10 seconds for that."""
        self.gate.closed = True
        await self._wait_for_work(5)
        self.lab.close()  # whoever is still waiting for a worker is now told so
        await self._wait_for_work(3)
        for task in self._in_flight:
            task.cancel()
        await self.db.close()

    async def _wait_for_work(self, seconds: float) -> None:
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=seconds)

    async def answer(
        self, interaction: discord.Interaction, asked: str, work: Work, *, private: bool
    ) -> None:
        if self.gate.is_replay(interaction.id):
            return
        if task := asyncio.current_task():
            self._track(task)
        reply = interaction.extras["reply"] = Reply(interaction, private=private)
        try:
            self.gate.admit(interaction.user.id, self.db.clock())
            outcome, answer = "ok", await work()
        except Exception as error:
            outcome, answer = explain(error, asked)
        if not await self._send(reply, answer, asked):
            outcome = "undelivered"
        for observe in self.observers:
            observe(outcome, reply.answered_after)
        if isinstance(answer, Screen) and answer.live_id and reply.new_message_id:
            note = partial(
                live.sent_as,
                live_id=answer.live_id,
                token=interaction.token,
                message_id=reply.new_message_id,
            )
            with suppress(BusyError, StorageError):  # the token still reaches the message
                await self.db.write(note)

    async def _send(self, reply: Reply, answer: Screen | Form, asked: str) -> bool:
        try:
            await reply.send(answer, self.messages)
        except Exception as error:
            if is_dead_end(error) or isinstance(error, discord.DiscordServerError):
                log.warning("Discord did not take the answer to %s (%s).", asked, cause(error))
            else:
                with suppress(*UNDELIVERED):
                    await reply.send(explain(error, asked)[1], self.messages)
            return False
        return True

    def _track(self, task: asyncio.Task[Any]) -> None:
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)
