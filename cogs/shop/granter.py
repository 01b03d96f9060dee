"""Gives a member a role that they are owed, or takes back one that they no longer are."""

import asyncio
from functools import partial
from weakref import WeakValueDictionary

import discord

from casino import shop
from cogs.shared.backlog import NotYetError
from cogs.shared.services import Services
from cogs.shop.powers import fault_of
from db import roles
from db.roles import Grant, GrantState, Holder, RoleFault

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013


class Granter:
    """Each step is saved before Discord is asked, and is safe to repeat after a crash."""

    def __init__(self, services: Services) -> None:
        self._services, self._db, self._pace = services, services.db, services.messages.pace
        self._locks: WeakValueDictionary[Holder, asyncio.Lock] = WeakValueDictionary()

    async def give_or_take(self, holder: Holder) -> None:
        """Makes the member's role what they are owed, or raises if it has to be tried again."""
        async with self._locks.setdefault(holder, asyncio.Lock()):
            grant = await self._db.read(partial(roles.grant_of, holder=holder))
            if grant is None:
                return
            guild = self._services.bot.get_guild(holder.guild_id)
            if not self._services.is_connected or (guild and guild.unavailable):
                raise NotYetError
            try:
                await (self._give(grant, guild) if grant.is_owed else self._take(grant, guild))
            except discord.Forbidden:
                await self._note_fault(holder, RoleFault.REFUSED)
                raise

    async def _give(self, grant: Grant, guild: discord.Guild | None) -> None:
        holder = grant.holder
        if guild is None:
            # The role may have been given before the bot was removed. Then no refund is due.
            if grant.state is GrantState.WANTED:
                await self._note_not_given(holder, RoleFault.NO_PERMISSION)
            raise NotYetError
        member = await self._fetch_member(guild, holder)
        if member is None:  # their next interaction, should they come back, starts this again
            await self._note_not_given(holder, RoleFault.NOT_A_MEMBER)
        elif member.get_role(holder.role_id):
            state = GrantState.GIVEN if grant.may_be_from_the_bot else GrantState.THEIRS
            await self._db.write(partial(shop.note_held, holder=holder, state=state))
        elif fault := await fault_of(self._services, guild, holder.role_id):
            await self._note_not_given(holder, fault)
            raise NotYetError
        elif refusal := await self._add_role(member, holder):
            await self._note_not_given(holder, RoleFault.REFUSED)
            raise NotYetError from refusal
        else:
            held = partial(shop.note_held, holder=holder, state=GrantState.GIVEN)
            await self._db.write(held)

    async def _add_role(self, member: discord.Member, holder: Holder) -> Exception | None:
        """Returns Discord's refusal, but only if the member is known to lack the role."""
        await self._db.write(partial(roles.set_state, holder=holder, state=GrantState.GIVING))
        await self._pace.wait()
        try:
            await member.add_roles(discord.Object(holder.role_id))
        except discord.HTTPException as error:
            if error.status == 429 or error.status >= 500:
                raise
            # discord.py repeats a request that failed, and its first try may have gone through.
            afterwards = await self._fetch_member(member.guild, holder)
            if not (afterwards and afterwards.get_role(holder.role_id)):
                return error
        return None

    async def _take(self, grant: Grant, guild: discord.Guild | None) -> None:
        holder = grant.holder
        if grant.may_be_from_the_bot:
            if guild is None:  # the bot may be invited back
                raise NotYetError
            member = await self._fetch_member(guild, holder)
            if member and member.get_role(holder.role_id):
                await self._db.write(
                    partial(roles.set_state, holder=holder, state=GrantState.GIVING)
                )
                await self._pace.wait()
                await member.remove_roles(discord.Object(holder.role_id))
        await self._db.write(partial(shop.note_gone, holder=holder))

    async def _fetch_member(self, guild: discord.Guild, holder: Holder) -> discord.Member | None:
        await self._pace.wait()
        try:
            return await guild.fetch_member(holder.user_id)
        except discord.NotFound as error:
            if error.code not in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
                raise
        return None

    async def _note_not_given(self, holder: Holder, fault: RoleFault) -> None:
        await self._db.write(partial(shop.note_not_given, holder=holder, fault=fault))

    async def _note_fault(self, holder: Holder, fault: RoleFault) -> None:
        await self._db.write(
            lambda tx: roles.note_fault(tx, holder.guild_id, holder.role_id, fault)
        )
