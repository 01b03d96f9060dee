"""Edits a game's message, so that the edit that lands last is always the newest."""

import asyncio
import logging
from collections import UserString, deque
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from time import perf_counter
from typing import Any

import discord

from cogs.shared.dispatch import suspense
from cogs.shared.dispatch.delivery import UNDELIVERED, Send, cause, deliver, is_gone
from cogs.shared.dispatch.payloads import Parts
from cogs.shared.dispatch.tokens import DeadTokenError, TokenGuard
from cogs.shared.screen import Screen
from db.live import Message

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14.5 * 60
_RETRY_AFTER = (1, 5, 30)
_ORIGINAL: Any = UserString("@original")
"""This stands in for a message's id. discord.py would escape the @ of a plain string."""


class Pace:
    """Spaces out the requests that Discord counts towards a bot's 50 a second.

    Those are all but the ones that use an interaction's token.
    """

    _BURST = 8

    def __init__(self, per_second: float = 32, frames_below: int = 25) -> None:
        """The dealer's cards come one at a time while fewer than `frames_below` edits are going."""
        self.waiting, self.frames_below = 0, frames_below
        self._gap = 1 / per_second
        self._free_at = 0.0
        self._turn = asyncio.Lock()

    async def wait(self) -> None:
        self.waiting += 1
        try:
            async with self._turn:  # so that a pause of the event loop lets no crowd through
                if (early := self._free_at - perf_counter()) > 0:
                    await asyncio.sleep(early)
                earliest = perf_counter() - self._BURST * self._gap
                self._free_at = max(self._free_at, earliest) + self._gap
        finally:
            self.waiting -= 1


@dataclass
class _Edits:
    """The edits under way on one message. Discord may apply overlapping ones in any order."""

    newest: Screen
    result: Screen
    """The screen to end on. It differs from the newest while the dealer's cards are turned."""
    senders: int = 0
    """How many callers are still editing the message. At 0 it is forgotten."""
    _in_flight: int = 0
    _is_behind: bool = False
    """Whether the newest screen may not be the last that landed."""
    _last_good_route: Send | None = None

    async def send(self, send: Send) -> None:
        """Sends the newest screen. Whoever finishes last sends it again if it may be outdated."""
        try:
            await self._send_newest(send)
        except Exception as error:
            if is_gone(error):
                self.newest = self.result  # no more frames can follow, so none may be left showing
                if send is self._last_good_route:
                    self._last_good_route = None
            await self._catch_up()
            raise
        await self._catch_up()

    async def _catch_up(self) -> None:
        try:
            while self._is_behind and not self._in_flight and self._last_good_route:
                await self._send_newest(self._last_good_route)
        except UNDELIVERED as error:
            self._last_good_route = None
            log.info("Could not bring a game's message up to date (%s).", cause(error))

    async def _send_newest(self, send: Send) -> None:
        sent, self._is_behind, landed = self.newest, False, False
        self._in_flight += 1
        try:
            await deliver(sent, send)
            self._last_good_route, landed = send, True
        finally:
            self._in_flight -= 1
            self._is_behind |= not landed or sent != self.newest


class Redrawn(Enum):
    DONE = auto()
    FAILED = auto()
    """Discord kept failing, though a later edit may work."""
    OUT_OF_REACH = auto()


class Messages:
    def __init__(self, client: discord.Client, clock: Callable[[], float], pace: Pace) -> None:
        self.pace = pace
        self._client, self._clock = client, clock
        self._edits: dict[int, _Edits] = {}
        self._dead_tokens: deque[str] = deque(maxlen=1000)
        self._frame_players: set[suspense.FramePlayer] = set()

    def guard(self, token: str) -> TokenGuard:
        """Returns a guard for a token, which an answer and a later timeout's edit both use."""
        return TokenGuard(token, self._dead_tokens)

    async def show(self, message_id: int, screen: Screen, send: Send) -> None:
        """Edits the clicked message.

        Call this and `redraw` straight after the commit, with no `await` between: the order of the
        calls decides which screen the message ends on.
        """
        frames = self._frames_of(screen)
        edits = self._join(message_id, frames, screen)
        try:
            await edits.send(send)
        finally:
            if frames:
                self._play_frames(message_id, frames, screen, send)
            self._leave(message_id, edits)

    def redraw(self, message: Message, screen: Screen) -> Coroutine[Any, Any, Redrawn]:
        """Edits without a click: through the last click's token while that lasts, then directly."""
        frames = self._frames_of(screen) if message.message_id else ()
        edits = self._join(message.message_id, frames, screen)
        return self._redraw(message, edits, frames, screen)

    async def _redraw(
        self, message: Message, edits: _Edits, frames: Sequence[Screen], result: Screen
    ) -> Redrawn:
        fresh = self._clock() - message.token_at < TOKEN_SECONDS
        routes = [self._by_token] if fresh and message.token not in self._dead_tokens else []
        routes = [*routes, self._by_channel] if message.message_id else []
        try:
            for pause in (*_RETRY_AFTER, 0):
                for route in tuple(routes):
                    try:
                        await edits.send(send := partial(route, message))
                    except UNDELIVERED as error:
                        log.info("Could not update a game's message (%s).", cause(error))
                        if is_gone(error):
                            routes.remove(route)
                            self._dead_tokens.append(message.token)
                        continue
                    if frames and message.message_id:
                        self._play_frames(message.message_id, frames, result, send)
                    return Redrawn.DONE
                if not routes:
                    return Redrawn.OUT_OF_REACH
                await asyncio.sleep(pause)
            return Redrawn.FAILED
        finally:
            self._leave(message.message_id, edits)

    def _frames_of(self, screen: Screen) -> Sequence[Screen]:
        """Returns none while many edits are under way, since each frame is one more."""
        is_busy = len(self._edits) >= self.pace.frames_below or self.pace.waiting
        return suspense.thinned_out(screen.frames) if screen.frames and not is_busy else ()

    def _play_frames(
        self, message_id: int, frames: Sequence[Screen], result: Screen, send: Send
    ) -> None:
        """Plays the later frames and the result, unless a click draws the message first."""
        edits = self._edits[message_id]

        async def show_next(shown: Screen, following: Screen) -> bool:
            if edits.newest is not shown:
                return False
            edits.newest = following
            try:
                await edits.send(send)
            except UNDELIVERED as error:  # the frame that is left has a Skip button
                log.info("Could not show the dealer's next card (%s).", cause(error))
            return True

        def end(player: suspense.FramePlayer) -> None:
            self._frame_players.discard(player)
            self._leave(message_id, edits)

        edits.senders += 1
        self._frame_players.add(suspense.FramePlayer(frames, result, self._clock, show_next, end))

    async def finish_frames(self) -> None:
        """Shows every waiting result at once, for a bot that is about to stop."""
        await asyncio.gather(*(player.finish() for player in tuple(self._frame_players)))

    def _join(self, message_id: int | None, frames: Sequence[Screen], result: Screen) -> _Edits:
        edits = _Edits(result, result)
        if message_id:
            edits = self._edits.setdefault(message_id, edits)
        edits.newest, edits.result = frames[0] if frames else result, result
        edits.senders += 1
        return edits

    def _leave(self, message_id: int | None, edits: _Edits) -> None:
        edits.senders -= 1
        if message_id and not edits.senders:
            del self._edits[message_id]

    async def _by_token(self, message: Message, edit: Parts) -> None:
        assert self._client.application_id and message.message_id
        if message.token in self._dead_tokens:
            raise DeadTokenError
        hook = discord.Webhook.partial(
            self._client.application_id, message.token, client=self._client
        )
        # A token edits by id only what it sent. A message from before it is the one it clicked.
        was_clicked = message.message_id < message.asked_id
        with self.guard(message.token).in_use():
            await hook.edit_message(_ORIGINAL if was_clicked else message.message_id, **edit)

    async def _by_channel(self, message: Message, edit: Parts) -> None:
        assert message.message_id
        await self.pace.wait()
        channel = self._client.get_partial_messageable(message.channel_id)
        await channel.get_partial_message(message.message_id).edit(**edit)
