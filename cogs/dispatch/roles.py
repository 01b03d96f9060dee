"""Checks that a role is safe to give, so that a reward is never a way to power."""

import discord

from casino import refusals
from cogs.dispatch.links import invite_link
from db.roles import Power, RoleFault

_POWERS = discord.Permissions.elevated() | discord.Permissions(
    **{name: True for name in discord.Permissions.VALID_FLAGS if name.startswith("manage_")},
    **dict.fromkeys(("mute_members", "deafen_members", "move_members", "mention_everyone"), True),
    **dict.fromkeys(
        ("view_audit_log", "view_guild_insights", "pin_messages", "create_events"), True
    ),
    **dict.fromkeys(("view_creator_monetization_analytics", "create_expressions"), True),
)
_HIDDEN_CHANNEL = "___hidden___"
"""Discord sends a channel that the bot cannot view under this name, without its permissions."""


def power_of(role: discord.Role) -> Power | None:
    """Returns a moderation or management permission of the role, if the bot can see one."""
    in_channels = {
        channel.id: channel.overwrites_for(role).pair()[0] for channel in role.guild.channels
    }
    for channel_id, allowed in ((None, role.permissions), *in_channels.items()):
        if (powers := allowed & _POWERS).value:
            return Power(next(name for name, is_on in powers if is_on), channel_id)
    return None


def count_hidden_channels(guild: discord.Guild | None) -> int:
    return sum(channel.name == _HIDDEN_CHANNEL for channel in guild.channels) if guild else 0


def fault_of(guild: discord.Guild | None, role_id: int) -> RoleFault | None:
    if guild is None or guild.me is None:
        return RoleFault.NO_PERMISSION
    if (role := guild.get_role(role_id)) is None:
        return RoleFault.DELETED
    if role.is_default():
        return RoleFault.EVERYONE
    if role.managed:
        return RoleFault.MANAGED
    if power_of(role):
        return RoleFault.POWERFUL
    if not guild.me.guild_permissions.manage_roles:
        return RoleFault.NO_PERMISSION
    return RoleFault.ABOVE_THE_BOT if role >= guild.me.top_role else None


def require_theirs_to_offer(interaction: discord.Interaction, role: discord.Role) -> None:
    admin, guild = interaction.user, interaction.client.get_guild(role.guild.id)
    fault = fault_of(guild, role.id)
    is_harmless = fault in (None, RoleFault.NO_PERMISSION, RoleFault.ABOVE_THE_BOT)
    if guild and is_harmless and admin.id != guild.owner_id:
        assert isinstance(admin, discord.Member)
        if not (admin.guild_permissions.manage_roles and role < admin.top_role):
            fault = RoleFault.NOT_THEIRS_TO_GIVE
    if fault:
        invite = invite_link(interaction.client, manage_roles=True)
        raise refusals.BadRole(fault, invite, power_of(role))
