"""The answer to one interaction, due within Discord's 3 seconds."""

import asyncio
import logging
from time import perf_counter

import discord
from discord import InteractionType

from cogs.shared.dispatch import payloads
from cogs.shared.dispatch.delivery import UNDELIVERED, cause, deliver
from cogs.shared.dispatch.messages import Messages
from cogs.shared.dispatch.payloads import NO_PINGS, Parts, as_new
from cogs.shared.screen import Form, Screen
from db.errors import BusyError

log = logging.getLogger(__name__)

DEFER_AFTER = 1.4
"""This is just longer than a use case may wait to start, so that "busy" is a first answer."""
_DOUBTFUL_AFTER = 1
"""An interaction that is this many seconds old when it arrives may not be answered in time."""


def _response_to(interaction: discord.Interaction) -> discord.InteractionResponse:
    """Returns what `interaction.response` would, without storing it on the interaction.

    Stored, the two refer to each other, and every click's message is left for the garbage
    collector. The constructor is undocumented, so pyproject.toml bounds discord.py's version.
    """
    return discord.InteractionResponse(interaction)


class Reply:
    def __init__(
        self, interaction: discord.Interaction, messages: Messages, age: float, *, private: bool
    ) -> None:
        self._arrived, self._may_be_too_late = perf_counter(), age > _DOUBTFUL_AFTER
        self.answered_after: float | None = None
        self.new_message_id: int | None = None
        self._interaction, self._private = interaction, private
        self._response, self._messages = _response_to(interaction), messages
        self._guard = messages.guard(interaction.token)
        self._clicked = interaction.message.id if interaction.message else None
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self.defer)

    async def require_in_time(self) -> float | None:
        """Raises `BusyError` if the interaction has already failed on its user's screen.

        The clock only raises the doubt. Discord settles it, by taking a deferral or refusing it.
        Returns when the interaction arrived, by `perf_counter`, or None if it has been deferred.
        """
        if self._may_be_too_late:
            self.defer()
        if not self._deferring:
            return self._arrived
        await self._deferring
        if not self._response.is_done():
            raise BusyError
        return None

    def defer(self) -> None:
        """Tells Discord that the answer is on its way."""
        self._timer.cancel()
        self._deferring = self._deferring or asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        try:
            with self._guard.in_use():
                await self._response.defer(ephemeral=self._private)
            self._mark_answered()
        except UNDELIVERED as error:
            log.warning("Could not defer an answer (%s).", cause(error))

    async def send(self, answer: Screen | Form) -> None:
        if isinstance(answer, Form):
            self._timer.cancel()
            await self._response.send_modal(payloads.modal(answer))
            self._mark_answered()
            return
        private, interaction = answer.visibility.is_private, self._interaction
        if self._clicked and self._edits_the_clicked_message(answer):
            await self._messages.show(self._clicked, answer, self._edit)
        else:
            await deliver(answer, lambda parts: self._post(parts, private=private))
        for file in answer.later_files:
            await interaction.followup.send(file=payloads.file(file), ephemeral=private)
        if answer.notice:
            await self._follow_with(answer.notice, private=True)
        if answer.news:
            await self._follow_with(answer.news, private=False)

    async def _follow_with(self, text: str, *, private: bool) -> None:
        try:
            with self._guard.in_use():
                await self._interaction.followup.send(
                    text, ephemeral=private, allowed_mentions=NO_PINGS
                )
        except UNDELIVERED as error:
            log.warning("Could not send a notice (%s).", cause(error))

    def _edits_the_clicked_message(self, answer: Screen) -> bool:
        """A private screen never lands on a message that others can see."""
        assert self._interaction.message
        return not answer.visibility.is_new and (
            not answer.visibility.is_private or self._interaction.message.flags.ephemeral
        )

    async def _is_first_answer(self) -> bool:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        return not self._response.is_done()

    async def _edit(self, parts: Parts) -> None:
        is_first = await self._is_first_answer()
        with self._guard.in_use():
            if is_first:
                await self._response.edit_message(**parts)
                self._mark_answered()
            else:
                await self._interaction.edit_original_response(**parts)

    async def _post(self, parts: Parts, *, private: bool) -> None:
        is_first = await self._is_first_answer()
        with self._guard.in_use():
            await self._send_as_new(parts, is_first=is_first, private=private)

    async def _send_as_new(self, parts: Parts, *, is_first: bool, private: bool) -> None:
        interaction = self._interaction
        if is_first:
            sent = await self._response.send_message(**as_new(parts), ephemeral=private)
            self.new_message_id = sent.message_id
            self._mark_answered()
        elif interaction.type is not InteractionType.application_command:
            message = await interaction.followup.send(**as_new(parts), ephemeral=private, wait=True)
            self.new_message_id = message.id
        elif private == self._private:
            self.new_message_id = (await interaction.edit_original_response(**parts)).id
        else:  # the deferral has fixed who sees its message, so that has to make way
            await interaction.edit_original_response(content="…")
            await interaction.followup.send(**as_new(parts), ephemeral=private)
            await interaction.delete_original_response()

    def _mark_answered(self) -> None:
        self.answered_after = self.answered_after or perf_counter() - self._arrived
