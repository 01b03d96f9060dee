"""Checks that a role is safe to give, so that a reward is never a way to power."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from casino import Refusal
from cogs.shared.dispatch.delivery import UNDELIVERED
from cogs.shared.language import _
from cogs.shared.links import invite_link
from cogs.shared.refusals import explains
from cogs.shared.request import Request
from cogs.shared.services import Services
from cogs.shared.text import role
from cogs.shop.role_faults import role_fault
from db.roles import Power, RoleFault

_POWERS = discord.Permissions.elevated() | discord.Permissions(
    **{name: True for name in discord.Permissions.VALID_FLAGS if name.startswith("manage_")},
    **dict.fromkeys(("mute_members", "deafen_members", "move_members", "mention_everyone"), True),
    **dict.fromkeys(
        ("view_audit_log", "view_guild_insights", "pin_messages", "create_events"), True
    ),
    **dict.fromkeys(("view_creator_monetization_analytics", "create_expressions"), True),
)
_TOO_MANY_ROLES = 30005


def power_of(role: discord.Role) -> Power | None:
    """Returns a moderation or management permission of the role, if the bot can see one."""
    in_channels = {
        channel.id: channel.overwrites_for(role).pair()[0] for channel in role.guild.channels
    }
    for channel_id, allowed in ((None, role.permissions), *in_channels.items()):
        if (powers := allowed & _POWERS).value:
            return Power(next(name for name, is_on in powers if is_on), channel_id)
    return None


async def _may_use_casino(services: Services, role: discord.Role) -> bool:
    """Says whether the server's Integrations settings allow the role `/casino`.

    Allowing it the whole app does not, since the command then still takes Manage Server.
    """
    for casino in await services.menu.copies_of("casino", role.guild.id):
        await services.messages.pace.wait()
        with suppress(discord.NotFound):  # the command has no overrides
            overrides = (await casino.fetch_permissions(role.guild)).permissions
            if any(override.id == role.id and override.permission for override in overrides):
                return True
    return False


async def power_fault_of(services: Services, role: discord.Role) -> RoleFault | None:
    """Raises one of `UNDELIVERED` if Discord does not answer, so no role is given unchecked."""
    if power_of(role):
        return RoleFault.POWERFUL
    return RoleFault.RUNS_THE_CASINO if await _may_use_casino(services, role) else None


async def fault_of(
    services: Services, guild: discord.Guild | None, role_id: int
) -> RoleFault | None:
    if guild is None or guild.me is None:
        return RoleFault.NO_PERMISSION
    if (role := guild.get_role(role_id) or await _fetch_role(services, guild, role_id)) is None:
        return RoleFault.DELETED
    if role.is_default():
        return RoleFault.EVERYONE
    if role.managed:
        return RoleFault.MANAGED
    if fault := await power_fault_of(services, role):
        return fault
    if not guild.me.guild_permissions.manage_roles:
        return RoleFault.NO_PERMISSION
    return RoleFault.ABOVE_THE_BOT if role >= guild.me.top_role else None


async def _fetch_role(
    services: Services, guild: discord.Guild, role_id: int
) -> discord.Role | None:
    """The gateway may not yet have told of a role that has just been made."""
    await services.messages.pace.wait()
    return discord.utils.get(await guild.fetch_roles(), id=role_id)


class RoleNotChecked(Refusal): ...


@contextmanager
def asking_discord(request: Request) -> Iterator[None]:
    """Defers the answer, and refuses the request if Discord fails meanwhile."""
    request.defer()
    try:
        yield
    except UNDELIVERED:
        raise RoleNotChecked from None


async def require_theirs_to_offer(services: Services, request: Request, role_id: int) -> None:
    guild = services.bot.get_guild(request.guild_id)
    with asking_discord(request):
        fault = await fault_of(services, guild, role_id)
    role = guild.get_role(role_id) if guild else None
    is_harmless = fault in (None, RoleFault.NO_PERMISSION, RoleFault.ABOVE_THE_BOT)
    if guild and is_harmless and not (role and _could_give(request, guild, role)):
        fault = RoleFault.NOT_THEIRS_TO_GIVE
    if fault:
        raise _bad_role(services, fault, power_of(role) if role else None)


def _could_give(request: Request, guild: discord.Guild, role: discord.Role | None = None) -> bool:
    """Without a role, this asks about a new one, which starts below every other."""
    admin = request.interaction.user
    assert isinstance(admin, discord.Member)
    is_above = role is None or role < admin.top_role
    return admin.id == guild.owner_id or (admin.guild_permissions.manage_roles and is_above)


class RoleExists(Refusal):
    role_id: int


class NoRoomForARole(Refusal): ...


class RoleNotMade(Refusal): ...


async def make_role(services: Services, request: Request, name: str) -> discord.Role:
    """Makes a role with no permissions, which no channel or command can know of yet."""
    guild = services.bot.get_guild(request.guild_id)
    if guild and not _could_give(request, guild):
        raise _bad_role(services, RoleFault.NOT_THEIRS_TO_GIVE)
    if not (guild and guild.me and guild.me.guild_permissions.manage_roles):
        raise _bad_role(services, RoleFault.NO_PERMISSION)
    if namesake := discord.utils.find(lambda role: role.name.lower() == name.lower(), guild.roles):
        raise RoleExists(namesake.id)
    request.defer()
    await services.messages.pace.wait()
    try:
        # Left out, the permissions would be a copy of @everyone's, and outlast a change of those.
        return await guild.create_role(name=name, permissions=discord.Permissions.none())
    except discord.Forbidden:
        raise _bad_role(services, RoleFault.REFUSED) from None
    except UNDELIVERED as error:
        is_full = isinstance(error, discord.HTTPException) and error.code == _TOO_MANY_ROLES
        raise NoRoomForARole if is_full else RoleNotMade from None


class BadRole(Refusal):
    fault: RoleFault
    invite: str = ""
    power: Power | None = None


def _bad_role(services: Services, fault: RoleFault, power: Power | None = None) -> BadRole:
    return BadRole(fault, invite_link(services.bot, manage_roles=True), power)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case NoRoomForARole():
            return _("This server has as many roles as Discord allows. Delete one first.")
        case RoleNotMade():
            return _("Discord did not make the role, so nothing was saved. Try again shortly.")
        case RoleNotChecked():
            return _(
                "Discord did not say what that role may do, so nothing was changed. "
                "Try again shortly."
            )
        case BadRole(fault, invite, power):
            return role_fault(fault, invite, power)
        case RoleExists(role_id):
            text = _("{role} exists already. Pick it with `role`, or choose another name.")
            return text.format(role=role(role_id))
    return None
