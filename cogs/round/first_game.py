"""Offers `/casino setup`, once, to the first admin who plays in a server that was never set up."""

from contextlib import suppress
from dataclasses import replace

from casino import setups
from cogs.shared.commands import clickable
from cogs.shared.language import _
from cogs.shared.request import Request
from cogs.shared.screen import Screen
from cogs.shared.services import Services
from cogs.shared.text import blocks
from db.casinos import PERSONAL
from db.errors import BusyError, StorageError


async def with_setup_offer(services: Services, request: Request, game: Screen) -> Screen:
    """The command is a link and not a button, so that Discord's permission settings apply."""
    guild_id, looked_at = request.guild_id, services.servers_past_setup_offer
    if guild_id in looked_at or guild_id == PERSONAL:
        return game
    if not request.interaction.permissions.manage_guild:
        return game
    is_due = False
    with suppress(BusyError, StorageError):  # the hand has been dealt, so it has to be shown
        is_due = await request.write(setups.take_offer, guild_id)
        looked_at.add(guild_id)
    if not is_due:
        return game
    offer = _("Want Double and Split, or gifts and tournaments? `/casino setup` takes one tap.")
    offer = clickable(offer, await services.menu.ids(guild_id))
    return replace(game, notice=blocks(game.notice, offer))
