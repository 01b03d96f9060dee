"""`/casino reward`: the roles that admins offer."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import discord
from discord.app_commands import Range

from casino import Refusal, settings, shop
from casino.shop import Saved, Shop
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import Option, command, with_options
from cogs.shared.language import N_, _
from cogs.shared.links import invite_link
from cogs.shared.refusals import explains
from cogs.shared.request import Request
from cogs.shared.screen import Screen, aside, embed, private
from cogs.shared.text import Money, blocks, dotted, duration, lines, role, when
from cogs.shop import actions
from cogs.shop.offers import EXISTING_ROLE, NOT_MADE_YET, RoleName, Write, role_offers
from cogs.shop.powers import power_of
from cogs.shop.role_faults import role_fault
from cogs.shop.screens import listed, terms_of
from db.roles import Power

Days = Range[int, 1, shop.MAX_DAYS]
Rank = Range[int, 1, shop.MAX_RANK]
_FAULTS_SHOWN = 5


class RewardsCog(CasinoCog):
    GROUPS = (("casino reward", N_("Offer roles")),)

    @command("casino reward add", N_("Sell a role, or let the season's best players hold it"))
    @with_options(
        new_role=Option(RoleName, N_("Make a role with this name and no permissions")),
        role=EXISTING_ROLE,
        price=Option(str, N_("Such as 500 or 1.5k")),
        days=Option(Days, N_("How long a purchase lasts (default: for good)")),
        rank=Option(Rank, N_("How many of the season's top players hold it")),
    )
    async def add_reward(self, request: Request, given: dict[str, Any]) -> Screen:
        name, role = given.pop("new_role", None), given.pop("role", None)
        await self._forget_deleted(request)
        terms, role_id = await request.amounts(given, ("price",)), role.id if role else NOT_MADE_YET
        checked = await request.read(shop.preview, request.guild_id, role_id, **terms)
        save = partial(_save_reward, terms)
        return await role_offers(self.bot).offer(request, name, role, _offered_as(checked), save)

    @command("casino reward remove", N_("Stop offering a role"), role=N_("Which role"))
    async def remove_reward(self, request: Request, role: discord.Role) -> Screen:
        await request.write(shop.remove, request.guild_id, role.id)
        return _removed(role.id)

    async def _forget_deleted(self, request: Request) -> None:
        """Drops the rewards whose roles were deleted, since an admin can no longer name those."""
        if (guild := self.bot.get_guild(request.guild_id)) and not guild.unavailable:
            await request.write(shop.forget_deleted, guild.id, {role.id for role in guild.roles})

    @command("casino reward list", N_("Show the roles on offer, and why any could not be given"))
    async def list_rewards(self, request: Request) -> Screen:
        await self._forget_deleted(request)
        offered = await request.read(shop.shop, request.guild_id, request.user_id)
        guild, invite = request.interaction.guild, invite_link(self.bot, manage_roles=True)
        at_fault = [role for role in guild.roles if role.id in offered.faults] if guild else []
        powers = {role.id: power_of(role) for role in at_fault}
        return _overview(offered, invite, powers)

    @handles(actions.SetRestartWait)
    async def set_restart_wait(self, request: Request, wait: actions.SetRestartWait) -> Screen:
        """Only messages from before 1.3 have this button."""
        await request.write(
            settings.change_settings, request.guild_id, {"restart_minutes": wait.minutes}
        )
        return _restart_wait_set(wait.minutes)


async def _save_reward(
    terms: dict[str, Any], request: Request, write: Write, role_id: int
) -> Screen:
    saved = await write(shop.add, request.guild_id, role_id, **terms)
    return _saved(saved)


def _offered_as(done: Saved) -> str:
    money, replaced = Money(done.settings.currency), None
    if done.replaced and done.replaced != done.reward:
        replaced = _("This replaces: {terms}", terms=terms_of(done.replaced, money))
    return lines(listed([done.reward], money), replaced)


def _saved(done: Saved) -> Screen:
    if done.reward.rank:
        who_gets_it = _("It goes by net winnings, and only to players who are ahead.")
    else:
        who_gets_it = _("Players buy it in `/shop`.")
    text = blocks(
        _offered_as(done),
        lines(who_gets_it, _("Roles and prizes must have no real-world value.")),
    )
    return private(embed(_("Reward saved"), text))


def _restart_wait_set(minutes: int) -> Screen:
    text = _(
        "A restart now waits {time}. `/casino settings` changes that.", time=duration(60 * minutes)
    )
    return aside(text)


def _removed(role_id: int) -> Screen:
    text = _(
        "{role} is no longer on offer. Buyers keep it for as long as they paid for. "
        "Anyone who held it by rank loses it.",
        role=role(role_id),
    )
    return aside(text)


def _overview(offered: Shop, invite: str, powers: Mapping[int, Power | None]) -> Screen:
    text = listed(offered.rewards, Money(offered.settings.currency))
    shown = embed(_("Rewards"), text or _("This server has no roles on offer."))
    newest_first = sorted(offered.faults.items(), key=lambda pair: pair[1][1], reverse=True)
    for role_id, (fault, at) in newest_first[:_FAULTS_SHOWN]:
        why = lines(dotted(role(role_id), when(at)), role_fault(fault, invite, powers.get(role_id)))
        shown.add_field(name=_("A role could not be given or taken"), value=why, inline=False)
    return private(shown)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case shop.PriceOrRank():
            return _("Give either a price, perhaps with days, or a rank.")
        case shop.NoSuchReward():
            return _("That role is not a reward here.")
        case shop.TooManyRewards(most):
            return _("A server has at most {most} rewards.", most=most)
    return None
