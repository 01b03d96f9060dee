"""Brings members' roles into line with what they are owed. A role is never a way to power."""

import asyncio
import logging
from functools import partial
from weakref import WeakValueDictionary

import discord

from casino import refusals
from casino.events import rewards
from cogs.dispatch.cog import CasinoBot
from cogs.dispatch.delivery import UNDELIVERED, cause
from cogs.dispatch.links import invite_link
from db import roles
from db.roles import Grant, GrantState, Holder, RoleFault

log = logging.getLogger(__name__)

_POWERS = discord.Permissions.elevated() | discord.Permissions(
    **{name: True for name in discord.Permissions.VALID_FLAGS if name.startswith("manage_")},
    **dict.fromkeys(("mute_members", "deafen_members", "move_members", "mention_everyone"), True),
    **dict.fromkeys(
        ("view_audit_log", "view_guild_insights", "pin_messages", "create_events"), True
    ),
    **dict.fromkeys(("view_creator_monetization_analytics", "create_expressions"), True),
)


def fault_of(guild: discord.Guild | None, role_id: int) -> RoleFault | None:
    if guild is None or guild.me is None:
        return RoleFault.NO_PERMISSION
    if (role := guild.get_role(role_id)) is None:
        return RoleFault.DELETED
    if role.is_default():
        return RoleFault.EVERYONE
    if role.managed:
        return RoleFault.MANAGED
    allowed = [
        role.permissions,
        *(channel.overwrites_for(role).pair()[0] for channel in guild.channels),
    ]
    if any((some & _POWERS).value for some in allowed):
        return RoleFault.POWERFUL
    if not guild.me.guild_permissions.manage_roles:
        return RoleFault.NO_PERMISSION
    return RoleFault.ABOVE_THE_BOT if role >= guild.me.top_role else None


def require_theirs_to_offer(interaction: discord.Interaction, role: discord.Role) -> None:
    admin, guild = interaction.user, interaction.client.get_guild(role.guild.id)
    fault = fault_of(guild, role.id)
    if (
        guild
        and fault in (None, RoleFault.NO_PERMISSION, RoleFault.ABOVE_THE_BOT)
        and admin.id != guild.owner_id
    ):
        assert isinstance(admin, discord.Member)
        if not (admin.guild_permissions.manage_roles and role < admin.top_role):
            fault = RoleFault.NOT_THEIRS_TO_GIVE
    if fault:
        raise refusals.BadRole(fault, invite_link(interaction.client, manage_roles=True))


class Granter:
    """Each step is saved before Discord is asked, and is safe to repeat after a crash."""

    def __init__(self, bot: CasinoBot) -> None:
        self._bot, self._db, self._pace = bot, bot.services.db, bot.services.messages.pace
        self._turns: WeakValueDictionary[Holder, asyncio.Lock] = WeakValueDictionary()

    async def settle(self, holder: Holder) -> None:
        async with self._turns.setdefault(holder, asyncio.Lock()):
            grant = await self._db.read(partial(roles.grant_of, holder=holder))
            try:
                if grant and not grant.is_owed:
                    await self._take(grant)
                elif grant and grant.state in (GrantState.WANTED, GrantState.GIVING):
                    await self._give(grant)
                elif grant:  # bought while the bot's own was still on them
                    await self._db.write(partial(roles.make_final, holder=holder))
            except UNDELIVERED as error:
                log.warning(
                    "Could not change a member's role (%s). It is tried again.", cause(error)
                )
                fault = RoleFault.REFUSED if isinstance(error, discord.Forbidden) else None
                await self._db.write(partial(rewards.note_trouble, holder=holder, fault=fault))

    async def _give(self, grant: Grant) -> None:
        holder, write = grant.holder, self._db.write
        try:
            member = await self._member(holder)
            if member and member.get_role(holder.role_id):
                state = GrantState.GIVEN if grant.state == GrantState.GIVING else GrantState.THEIRS
                return await write(partial(rewards.note_held, holder=holder, state=state))
            guild = self._bot.get_guild(holder.guild_id)
            fault = fault_of(guild, holder.role_id) or (None if member else RoleFault.NOT_A_MEMBER)
            if member and not fault:
                await write(partial(roles.set_state, holder=holder, state=GrantState.GIVING))
                await self._pace.wait()
                await member.add_roles(discord.Object(holder.role_id))
                return await write(
                    partial(rewards.note_held, holder=holder, state=GrantState.GIVEN)
                )
        except discord.HTTPException as error:
            if error.status == 429 or error.status >= 500:
                raise
            fault = RoleFault.REFUSED
        assert fault
        return await write(partial(rewards.note_not_given, holder=holder, fault=fault))

    async def _take(self, grant: Grant) -> None:
        holder, is_ours = grant.holder, grant.state in (GrantState.GIVING, GrantState.GIVEN)
        member = await self._member(holder) if is_ours else None
        if is_ours and not self._bot.get_guild(holder.guild_id):  # it may be invited back
            await self._db.write(
                partial(rewards.note_trouble, holder=holder, fault=RoleFault.NO_PERMISSION)
            )
            return
        if member and member.get_role(holder.role_id):
            await self._db.write(partial(roles.set_state, holder=holder, state=GrantState.GIVING))
            await self._pace.wait()
            await member.remove_roles(discord.Object(holder.role_id))
        await self._db.write(partial(rewards.note_gone, holder=holder))

    async def _member(self, holder: Holder) -> discord.Member | None:
        guild = self._bot.get_guild(holder.guild_id)
        if not self._bot.is_connected or (guild and guild.unavailable):
            raise ConnectionError
        await self._pace.wait()
        try:
            return await guild.fetch_member(holder.user_id) if guild else None
        except discord.NotFound:
            return None
