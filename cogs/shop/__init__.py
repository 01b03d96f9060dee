"""Sells roles, and keeps every member's roles as they are owed."""

from contextlib import suppress
from functools import partial

import discord

from casino import Refusal, shop
from casino.entry import CasinoClosed
from cogs.shared.backlog import BacklogCog, NotYetError
from cogs.shared.cog import handles
from cogs.shared.commands import command, servers_only
from cogs.shared.dispatch.delivery import UNDELIVERED
from cogs.shared.dispatch.dispatcher import Answered
from cogs.shared.language import N_, _
from cogs.shared.loops import every
from cogs.shared.refusals import explains
from cogs.shared.request import Request
from cogs.shared.screen import Screen
from cogs.shared.services import Services
from cogs.shop import actions, screens
from cogs.shop.granter import Granter
from cogs.shop.powers import asking_discord, power_fault_of
from db import roles
from db.errors import BusyError, StorageError
from db.roles import ClaimsChanged, Holder, Reward
from db.tx import Tx


class HasTheRole(Refusal): ...


class RoleWithheld(Refusal): ...


class ShopCog(BacklogCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._granter = Granter(services)
        self._owed: dict[int, dict[int, list[int]]] = {}
        """Lists the roles that are owed, by server and member, so that a click needs no query."""
        self.listen(ClaimsChanged, self._review_soon)
        self.listen(Answered, self._mend_lost_roles)

    @servers_only
    @command("shop", N_("Buy a role with your winnings"), private=True)
    async def show(self, request: Request) -> Screen:
        return await _draw_shop(request)

    @handles(actions.ShowShop)
    async def show_again(self, request: Request, _show: actions.ShowShop) -> Screen:
        return await _draw_shop(request)

    @handles(actions.PickRole)
    async def pick(self, request: Request, picked: actions.PickRole) -> Screen:
        offered, role_id = await _read_shop(request), picked.role_id
        offer = next((reward for reward in offered.rewards if reward.role_id == role_id), None)
        if not (offer and offer.price):
            raise shop.NotOnSale
        terms = (request.user_id, int(request.now), role_id, offer.price, offer.days or 0)
        if offered.expiry_of(role_id) and _has_role(request, role_id):
            return screens.ask_to_extend(actions.ExtendRole(*terms), offered)
        if _has_role(request, role_id):
            raise HasTheRole
        if offered.owns(role_id):
            raise shop.OwnsTheRole
        return screens.ask_to_buy(actions.BuyRole(*terms), offered)

    @handles(actions.BuyRole)
    async def buy(self, request: Request, buy: actions.BuyRole) -> Screen:
        holder = Holder(request.guild_id, buy.role_id, request.user_id)

        def charge(tx: Tx) -> None:
            if _has_role(request, buy.role_id):
                raise HasTheRole
            shop.buy(tx, request.caller, _offer_in(buy))

        await request.confirm(charge)
        request.defer()
        # It has been paid for, so nothing from here on may look like a failed purchase.
        with suppress(BusyError, StorageError, CasinoClosed):
            with suppress(NotYetError, *UNDELIVERED):  # the backlog keeps trying
                await self._granter.give_or_take(holder)
            afterwards = await _read_shop(request)
            claims = [claim for claim in afterwards.owned if claim.role_id == buy.role_id]
            if not claims:
                return screens.refunded(buy, afterwards)
            if not any(claim.is_pending for claim in claims):
                return screens.bought(buy, afterwards)
        return screens.on_its_way(buy)

    @handles(actions.ExtendRole)
    async def extend(self, request: Request, extend: actions.ExtendRole) -> Screen:
        await self._require_harmless(request, extend.role_id)
        afterwards = await request.confirm(shop.extend, request.caller, _offer_in(extend))
        return screens.bought(extend, afterwards)

    async def _require_harmless(self, request: Request, role_id: int) -> None:
        """An extension gives no role, so it would otherwise sell powers that came later."""
        guild = self.bot.get_guild(request.guild_id)
        if not (guild and (role := guild.get_role(role_id))):
            raise shop.NotOnSale
        with asking_discord(request):
            fault = await power_fault_of(self.services, role)
        if fault:
            await request.write(roles.note_fault, guild.id, role_id, fault)
            raise RoleWithheld

    @BacklogCog.listener("on_raw_app_command_permissions_update")
    async def retry_with_new_overrides(
        self, changed: discord.RawAppCommandPermissionsUpdateEvent
    ) -> None:
        self.services.menu.forget(changed.guild.id)
        self.backlog.retry_now(changed.guild.id)

    def _mend_lost_roles(self, answered: Answered) -> None:
        """Discord does not say when a member leaves and loses roles, but each click lists them."""
        guild_id, member = answered.interaction.guild_id or 0, answered.interaction.user
        for role_id in self._owed.get(guild_id, {}).get(member.id, ()):
            if isinstance(member, discord.Member) and not member.get_role(role_id):
                self.backlog.add(
                    guild_id, self._granter.give_or_take, Holder(guild_id, role_id, member.id)
                )

    def _review_soon(self, changed: ClaimsChanged) -> None:
        self.backlog.add(changed.guild_id, self._review, changed.guild_id)

    async def review_everything(self) -> None:
        for guild_id in await self.services.db.scan(roles.servers_with_grants):
            self.backlog.add(guild_id, self._review, guild_id)
        for guild_id in await self.services.db.scan(roles.servers_with_ranks):
            self.backlog.add(guild_id, self._follow_ranks, guild_id)

    async def _review(self, guild_id: int) -> None:
        """Adds a job for each of a server's roles that has yet to be given or taken."""
        owed: dict[int, list[int]] = {}
        for grant in await self.services.db.scan(partial(roles.grants_in, guild_id=guild_id)):
            if grant.is_owed:
                owed.setdefault(grant.holder.user_id, []).append(grant.holder.role_id)
            if not grant.is_in_order:
                self.backlog.add(guild_id, self._granter.give_or_take, grant.holder)
        self._owed[guild_id] = owed

    @every(minutes=1)
    async def keep_claims_current(self) -> None:
        db = self.services.db
        await self.follow_new_scores(roles.servers_with_ranks, self._follow_ranks)
        if await db.read(roles.any_lapsed):
            await db.write(roles.drop_lapsed)

    async def _follow_ranks(self, guild_id: int) -> None:
        if await self.services.db.scan(partial(shop.have_ranks_changed, guild_id=guild_id)):
            await self.services.db.write(partial(shop.follow_ranks, guild_id=guild_id))


async def _draw_shop(request: Request) -> Screen:
    guild = request.interaction.guild
    names = {role.id: role.name for role in guild.roles} if guild else {}
    return screens.shop(request.user_id, await _read_shop(request), names)


async def _read_shop(request: Request) -> shop.Shop:
    return await request.read(shop.shop, request.guild_id, request.user_id)


def _offer_in(buy: actions.BuyRole) -> Reward:
    return Reward(buy.role_id, buy.price, buy.days or None)


def _has_role(request: Request, role_id: int) -> bool:
    member = request.interaction.user
    return isinstance(member, discord.Member) and member.get_role(role_id) is not None


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case HasTheRole():
            return _("You already have that role, so nothing was charged.")
        case RoleWithheld():
            return _(
                "That role cannot be sold now, so nothing was charged. "
                "An admin can see why in `/casino reward list`."
            )
    return None
