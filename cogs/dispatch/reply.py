"""The answer to one interaction, due within Discord's 3 seconds."""

import asyncio
import logging
import secrets
from time import perf_counter

import discord
from discord import InteractionType

from blackjack.errors import BlackjackError
from cogs.dispatch import messages
from cogs.dispatch.messages import UNDELIVERED, Messages, Parts, as_new
from cogs.ui.screen import Form, Place, Screen, aside
from db.errors import BusyError, StorageError

log = logging.getLogger(__name__)

DEFER_AFTER = 2.3
"""Just past the database's patience, so that "busy" is a first answer."""


class Reply:
    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        self.arrived = perf_counter()
        self.answered_after: float | None = None
        self.new_message_id: int | None = None
        self._interaction, self._private = interaction, private
        self._clicked = interaction.message.id if interaction.message else None
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self.defer)

    @staticmethod
    def to(interaction: discord.Interaction) -> "Reply":
        reply: Reply = interaction.extras["reply"]
        return reply

    def defer(self) -> None:
        """Tell Discord that the answer is on its way."""
        self._timer.cancel()
        self._deferring = self._deferring or asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        try:
            await self._interaction.response.defer(ephemeral=self._private)
            self._mark_answered()
        except UNDELIVERED as error:
            log.warning("Could not defer an answer (%s).", messages.cause(error))

    async def send(self, answer: Screen | Form, board: Messages) -> None:
        if isinstance(answer, Form):
            self._timer.cancel()
            await self._interaction.response.send_modal(messages.modal(answer))
            self._mark_answered()
        elif self._clicked and answer.place is not Place.ASIDE:
            await board.show(self._clicked, answer, self._edit)
        else:
            private = answer.place is not Place.SHARED
            await messages.deliver(answer, lambda parts: self._post(parts, private=private))
            for file in answer.files[1:]:  # one at a time, or together they may be too large
                await self._interaction.followup.send(file=messages.file(file), ephemeral=private)

    async def _is_first_answer(self) -> bool:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        return not self._interaction.response.is_done()

    async def _edit(self, parts: Parts) -> None:
        if await self._is_first_answer():
            await self._interaction.response.edit_message(**parts)
            self._mark_answered()
        else:
            await self._interaction.edit_original_response(**parts)

    async def _post(self, parts: Parts, *, private: bool) -> None:
        interaction = self._interaction
        if await self._is_first_answer():
            sent = await interaction.response.send_message(**as_new(parts), ephemeral=private)
            self.new_message_id = sent.message_id
            self._mark_answered()
        elif interaction.type is not InteractionType.application_command:
            await interaction.followup.send(**as_new(parts), ephemeral=private)
        elif private == self._private:
            self.new_message_id = (await interaction.edit_original_response(**parts)).id
        else:  # the deferral has fixed who sees its message, so that has to make way
            await interaction.edit_original_response(content="…")
            await interaction.followup.send(**as_new(parts), ephemeral=private)
            await interaction.delete_original_response()

    def _mark_answered(self) -> None:
        self.answered_after = self.answered_after or perf_counter() - self.arrived


def explain(error: Exception, asked: str) -> tuple[str, Screen]:
    """The one place where an error becomes a reply. Also names the outcome, for metrics."""
    if isinstance(error, BlackjackError):
        return "busy" if isinstance(error, BusyError) else "refused", aside(str(error))
    reference = secrets.token_hex(4)
    if isinstance(error, StorageError):
        log.error("Error %s in %s: %s", reference, asked, error)
        text = "That could not be saved, so nothing was changed. Try again in a moment."
    else:
        log.error("Error %s in %s.", reference, asked, exc_info=error)
        text = "Something went wrong. Your bankroll is safe: `/blackjack` shows where you are."
    return "error", aside(f"{text} The host can look up reference `{reference}`.")
