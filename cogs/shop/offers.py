"""Gets the role for a reward or a tournament: a new one, or one that has been checked."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

import discord
from discord.app_commands import Range
from discord.ext import commands

from casino import Refusal
from cogs import confirm
from cogs.confirm import Pending
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import Option
from cogs.shared.dispatch.delivery import UNDELIVERED
from cogs.shared.language import N_, _, ngettext
from cogs.shared.refusals import Expired, explains
from cogs.shared.request import Request
from cogs.shared.screen import Screen
from cogs.shared.services import Services
from cogs.shared.text import blocks, lines
from cogs.shop import actions
from cogs.shop.hidden_channels import following_hidden_channels
from cogs.shop.powers import make_role, require_theirs_to_offer
from db.errors import BusyError
from db.tx import Tx

RoleName = Range[str, 1, 100]
EXISTING_ROLE = Option(discord.Role, N_("Or use a role that exists"))
"""A command offers this after a new role, about which nothing is hidden."""
NOT_MADE_YET = 0
"""This stands in for the id of a new role while its terms are checked."""

Write = Callable[..., Awaitable[Any]]
Save = Callable[[Request, Write, int], Awaitable[Screen]]
"""Puts the role with this id on offer, through `Request.write` or `Request.confirm`."""


class _Asked(NamedTuple):
    role_id: int
    save: Save


class NewRoleOrRole(Refusal): ...


class RoleOffersCog(CasinoCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._offers: Pending[_Asked] = Pending()

    async def cog_load(self) -> None:
        await super().cog_load()
        hidden = self.services.hidden_channels
        self._on_unload.enter_context(following_hidden_channels(self.bot, hidden))

    async def offer(
        self, request: Request, name: str | None, role: discord.Role | None, terms: str, save: Save
    ) -> Screen:
        """Saves the offer, or asks first. Its terms must have been checked already."""
        if name and name.strip() and not role:
            return await self._offer_new(request, name.strip(), save)
        if name or not role:
            raise NewRoleOrRole
        await require_theirs_to_offer(self.services, request, role.id)
        hidden = sum(channel.id in self.services.hidden_channels for channel in role.guild.channels)
        if not hidden:
            return await save(request, request.write, role.id)
        confirm = actions.OfferRole(request.user_id, int(request.now), request.interaction.id)
        self._offers.keep(confirm.question_id, _Asked(role.id, save), confirm.asked_at)
        return _ask_to_offer(confirm, terms, hidden)

    async def _offer_new(self, request: Request, name: str, save: Save) -> Screen:
        role = await make_role(self.services, request, name)
        try:
            return await save(request, request.write, role.id)
        except (Refusal, BusyError):  # the admin is told that nothing was changed
            with suppress(*UNDELIVERED):
                await role.delete()
            raise

    @handles(actions.OfferRole)
    async def confirm_offer(self, request: Request, confirm: actions.OfferRole) -> Screen:
        asked = self._offers.get(confirm.question_id)
        if asked is None:
            return await request.confirm(_refuse_as_forgotten)
        await require_theirs_to_offer(self.services, request, asked.role_id)
        return await asked.save(request, request.confirm, asked.role_id)


def role_offers(bot: commands.Bot) -> RoleOffersCog:
    cog = bot.get_cog(RoleOffersCog.__cog_name__)
    assert isinstance(cog, RoleOffersCog)
    return cog


def _refuse_as_forgotten(_tx: Tx) -> Screen:
    """This runs as a confirmation, so that a second press is told that the first one counted."""
    raise Expired


def _ask_to_offer(offer: actions.OfferRole, terms: str, hidden_channels: int) -> Screen:
    unseen = ngettext(
        "**The bot cannot see what this role may do in {n} hidden channel.**",
        "**The bot cannot see what this role may do in {n} hidden channels.**",
        hidden_channels,
    )
    advice = _("Confirm only if it gives no access or power there that you would not give away.")
    instead = _("Or use `new_role` in place of `role`: the bot makes one with no permissions.")
    return confirm.ask(_("Offer this role?"), blocks(terms, lines(unseen, advice), instead), offer)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case NewRoleOrRole():
            return _("Give either `new_role`, a name for the bot to make, or `role`.")
    return None
