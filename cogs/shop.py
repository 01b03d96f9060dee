"""Buying roles, and keeping every member's roles as they are owed."""

import asyncio
from contextlib import suppress
from functools import partial

import discord

from casino import refusals
from casino.events import rewards
from cogs.dispatch import actions
from cogs.dispatch.cog import CasinoBot, command, handles, servers_only
from cogs.dispatch.loops import LoopingCog, OneAtATime, every
from cogs.dispatch.request import Request
from cogs.dispatch.roles import Granter
from cogs.ui import commands, shop
from cogs.ui.screen import Screen
from db import roles
from db.errors import BusyError, StorageError
from db.roles import GrantState, Holder, Reward
from db.tx import Tx

_AT_ONCE = 5


class ShopCog(LoopingCog):
    def __init__(self, bot: CasinoBot) -> None:
        super().__init__(bot)
        self._granter = Granter(bot)
        self._settle_all = OneAtATime(self.services, self._settle_outstanding)
        self.listen(roles.ClaimsChanged, self._settle_all.soon)

    @servers_only
    @command(commands.SHOP, private=True)
    async def show(self, request: Request) -> Screen:
        found = await request.read(rewards.shop, request.guild_id, request.user_id)
        guild = request.interaction.guild
        return shop.shop(
            request.user_id, found, {role.id: role.name for role in guild.roles} if guild else {}
        )

    @handles(actions.PickRole)
    async def pick(self, request: Request, picked: actions.PickRole) -> Screen:
        found = await request.read(rewards.shop, request.guild_id, request.user_id)
        offer = next((one for one in found.rewards if one.role_id == picked.role_id), None)
        if not (offer and offer.price):
            raise refusals.NotOnSale
        _require_lacking(request, offer.role_id)
        buy = actions.BuyRole(
            request.user_id, int(request.now), offer.role_id, offer.price, offer.days or 0
        )
        return shop.ask_to_buy(buy, found)

    @handles(actions.BuyRole)
    async def buy(self, request: Request, buy: actions.BuyRole) -> Screen:
        offer = Reward(buy.role_id, buy.price, buy.days or None)
        holder = Holder(request.guild_id, buy.role_id, request.user_id)

        def charge(tx: Tx) -> bool:
            _require_lacking(request, buy.role_id)
            return rewards.buy(tx, request.caller, offer)

        charged = await request.confirm(charge)
        request.defer()
        with suppress(BusyError, StorageError, refusals.CasinoClosed):  # it has been paid for
            await self._granter.settle(holder)
            grant = await request.read(roles.grant_of, holder)
            found = await request.read(rewards.shop, request.guild_id, request.user_id)
            if not (grant and grant.is_owed):
                return shop.refunded(buy, found)
            if grant.state == GrantState.GIVEN:
                return shop.bought(buy, found, charged=charged)
        return shop.on_its_way(buy)

    @every(minutes=1)
    async def keep_roles_current(self) -> None:
        db = self.services.db
        await db.write(roles.drop_lapsed)
        for guild_id in await db.read(roles.servers_with_ranks):
            if await db.scan(partial(rewards.have_ranks_changed, guild_id=guild_id)):
                await db.write(partial(rewards.follow_ranks, guild_id=guild_id))
        self._settle_all.soon()

    @LoopingCog.listener()
    async def on_ready(self) -> None:
        self._settle_all.soon()

    async def _settle_outstanding(self) -> None:
        while self.bot.is_connected and not self.services.closing:
            holders = await self.services.db.scan(partial(roles.outstanding, limit=_AT_ONCE))
            if not holders:
                return
            await asyncio.gather(*map(self._granter.settle, holders))


def _require_lacking(request: Request, role_id: int) -> None:
    member = request.interaction.user
    if isinstance(member, discord.Member) and member.get_role(role_id):
        raise refusals.HasTheRole


async def setup(bot: CasinoBot) -> None:
    await bot.add_cog(ShopCog(bot))
