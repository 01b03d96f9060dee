"""The one path from an interaction to its answer."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import aiohttp
import discord

from casino import Refusal, entry
from casino.play.rounds import NoSuchRound
from casino.records import NoHands
from cogs.shared.actions import PREFIX, Action, read
from cogs.shared.buttons import play_button
from cogs.shared.dispatch.delivery import UNDELIVERED, cause, is_dead_end
from cogs.shared.dispatch.limiter import Duplicates, RateLimiter
from cogs.shared.dispatch.reply import Reply
from cogs.shared.language import speaking
from cogs.shared.refusals import Restarting, busy, failed, sentence_for
from cogs.shared.request import Request
from cogs.shared.screen import Form, Screen, aside, signpost_to
from cogs.shared.services import Services
from db import live
from db.errors import BusyError, StorageError
from db.live import Message
from db.tx import label

log = logging.getLogger(__name__)

Work = Callable[[Request], Awaitable[Screen | Form]]
Handler = Callable[[Request, Any], Awaitable[Screen | Form]]

_LEAD_TO_A_GAME = (entry.OutOfMoney, entry.HandOpen, NoSuchRound, NoHands)


class Answered(NamedTuple):
    """An event: an interaction has been dealt with."""

    outcome: str
    """It is ok, refused, busy, error or undelivered."""
    seconds: float | None
    """The time that the first answer took."""
    interaction: discord.Interaction


@dataclass(frozen=True, slots=True)
class TurnedAway:
    """An event: a click on this round or table failed, through no fault of the player's."""

    game_id: int


class Dispatcher:
    def __init__(self, services: Services, clicks_per_minute: int) -> None:
        self.handlers: dict[type[Action], Handler] = {}
        self.is_alone = False
        """With no host, nobody else would answer an unknown button."""
        self.alone_until: float = 0
        """A message from before this time may have ids of ours without the prefix."""
        self._services = services
        self._limiter, self._duplicates = RateLimiter(clicks_per_minute), Duplicates()

    async def route(self, interaction: discord.Interaction) -> None:
        """Sends a click to its handler by its id alone, so that it works across restarts."""
        data: Any = interaction.data
        if not (data and "custom_id" in data):
            return
        is_surely_ours = self.is_alone or data["custom_id"].startswith(PREFIX)
        if not (is_surely_ours or await self._is_from_our_time(interaction)):
            return
        try:
            action = read(data["custom_id"], *_entered(data))
        except Refusal as refusal:
            if is_surely_ours:  # the host may have used the application in those days too
                await self.refuse(interaction, refusal)
            return

        async def handle(request: Request) -> Screen | Form:
            action.require_allowed(request.user_id, request.now)
            if type(action) not in self.handlers:
                raise entry.UnknownControl
            try:
                return await self.handlers[type(action)](request, action)
            except (BusyError, StorageError, entry.CasinoClosed):
                if action.game_id:
                    self._services.db.events.tell(TurnedAway(action.game_id))
                raise

        # This goes to the log, so it never includes what a user typed.
        asked = f"{action.name} ({label(action.game_id)})" if action.game_id else action.name
        await self.answer(interaction, asked, handle, private=True)

    async def _is_from_our_time(self, interaction: discord.Interaction) -> bool:
        await self._services.set_up.wait()
        return (interaction.message or interaction).created_at.timestamp() < self.alone_until

    async def refuse(self, interaction: discord.Interaction, error: Exception) -> None:
        """Answers what never reached its cog, such as a command of another version."""

        async def fail(request: Request) -> Screen:
            raise error

        await self.answer(interaction, "command", fail, private=True)

    async def answer(
        self, interaction: discord.Interaction, asked: str, work: Work, *, private: bool
    ) -> None:
        if not self._duplicates.is_duplicate(interaction.id):
            with speaking(interaction.locale.value):
                await self._answer(interaction, asked, work, private=private)

    async def _answer(
        self, interaction: discord.Interaction, asked: str, work: Work, *, private: bool
    ) -> None:
        services = self._services
        if task := asyncio.current_task():
            services.track(task)
        await services.set_up.wait()
        age = services.clock.age_of(interaction.id)
        reply = Reply(interaction, services.messages, age, private=private)
        request = Request(interaction, reply, services.db)
        try:
            if services.closing:
                raise Restarting
            self._limiter.admit(request.user_id, request.now)
            # A click is asked this only as it writes, since a form cannot follow a deferral.
            if interaction.type is discord.InteractionType.application_command:
                await reply.require_in_time()
            outcome, answer = "ok", await work(request)
        except Exception as error:
            outcome, answer = _explain(error, asked)
        with request.until_answered:
            if not await self._send(reply, answer, asked):
                outcome = "undelivered"
        services.db.events.tell(Answered(outcome, reply.answered_after, interaction))
        if isinstance(answer, Form) or outcome == "undelivered":
            return
        if not (answer.moved_from or reply.new_message_id):
            return
        here = request.caller.message
        here = replace(
            here, message_id=reply.new_message_id or here.message_id, language=answer.language
        )
        if answer.moved_from:
            self._leave_signpost(answer.moved_from, here, answer)
        if answer.live_id and reply.new_message_id:
            await self._note_message(answer.live_id, here, answer)

    def _leave_signpost(self, on: Message, to: Message, game: Screen) -> None:
        signpost = signpost_to(to, is_table=game.is_table)
        self._services.in_background(self._services.messages.redraw(on, signpost))

    async def _note_message(self, live_id: int, sent: Message, game: Screen) -> None:
        """Saves a new message's id, without which it cannot be redrawn until someone clicks it."""
        note = partial(
            live.sent_as, live_id=live_id, token=sent.token, message_id=sent.message_id or 0
        )
        for pause in (1, 5, 20, 0):
            with suppress(BusyError, StorageError):
                if moved_to := await self._services.db.write(note):
                    self._leave_signpost(sent, replace(moved_to, language=sent.language), game)
                return
            await asyncio.sleep(pause)

    async def _send(self, reply: Reply, answer: Screen | Form, asked: str) -> bool:
        try:
            await reply.send(answer)
        except Exception as error:
            if is_dead_end(error) or isinstance(error, discord.DiscordServerError):
                log.warning("Discord did not take the answer to %s (%s).", asked, cause(error))
            else:
                with suppress(*UNDELIVERED):
                    await reply.send(_explain(error, asked)[1])
            return False
        return True


def _explain(error: Exception, asked: str) -> tuple[str, Screen]:
    """Returns the outcome's name, for metrics, and what to tell the user."""
    if isinstance(error, Refusal):
        return "refused", _refused(error)
    if isinstance(error, BusyError):
        return "busy", aside(busy())
    reference = secrets.token_hex(4)
    if isinstance(error, StorageError):
        log.error("Error %s in %s: %s", reference, asked, error)
    elif isinstance(error, aiohttp.ClientError):  # a host's log would show the token in its URL
        log.error("Error %s in %s: %s", reference, asked, cause(error))
    else:
        log.error("Error %s in %s.", reference, asked, exc_info=error)
    return "error", aside(failed(error, reference))


def _entered(data: Any) -> Iterator[str]:
    """Gives what was chosen in a menu or typed into a form."""
    if "values" in data:
        yield ",".join(data["values"])
    for part in data.get("components", ()):
        for field in part.get("components") or [part.get("component", {})]:
            yield field.get("value", "")


def _refused(refusal: Refusal) -> Screen:
    """Says privately why not, with Play where the sentence sends the player to `/blackjack`."""
    rows = ((play_button(),),) if isinstance(refusal, _LEAD_TO_A_GAME) else ()
    return replace(aside(sentence_for(refusal)), rows=rows)
