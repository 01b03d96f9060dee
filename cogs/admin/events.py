"""The admins' commands for tournaments and roles."""

from typing import Any

import discord
from discord.app_commands import Range

from casino import refusals
from casino.admin import settings
from casino.events import hosting, rewards, standings
from cogs.admin import groups
from cogs.dispatch import actions, posts
from cogs.dispatch.cog import CasinoCog, command, handles, with_options
from cogs.dispatch.links import invite_link
from cogs.dispatch.request import Request
from cogs.dispatch.roles import count_hidden_channels, power_of, require_theirs_to_offer
from cogs.ui import commands, tournament
from cogs.ui import rewards as screens
from cogs.ui.screen import Attachment, Screen
from cogs.workers import exports
from db.announcements import News

Hands = Range[int, 1, hosting.MAX_HANDS]
Hours = Range[int, 1, hosting.MAX_HOURS]
_TERMS = {
    "chips": str,
    "fee": str,
    "prize": str,
    "role": discord.Role,
    "weekly": bool,
    "sealed": bool,
}
_REWARD = {
    "price": str,
    "days": Range[int, 1, rewards.MAX_DAYS],
    "rank": Range[int, 1, rewards.MAX_RANK],
}

_AMOUNTS = ("chips", "fee", "prize", "price")


class EventCommands(CasinoCog):
    @command(commands.TOURNAMENT_START, private=True, group=groups.tournament)
    @with_options(_TERMS)
    async def start(
        self, request: Request, hands: Hands, hours: Hours, terms: dict[str, Any]
    ) -> Screen:
        if role := terms.pop("role", None):
            require_theirs_to_offer(request.interaction, role)
        terms = await request.amounts(terms, _AMOUNTS)
        proposal = hosting.Proposal(hands, hours, role_id=role and role.id, **terms)
        interaction = request.interaction
        if proposal.weekly and self.bot.is_connected and not self.bot.get_guild(request.guild_id):
            raise refusals.WeeklyNeedsTheBot(invite_link(self.bot))
        async with posts.first_attempt(
            self.services, interaction, News.TOURNAMENT_OPENED
        ) as standings_post:
            started = await request.write(hosting.start, request.caller, proposal)
        hidden = count_hidden_channels(interaction.guild) if role else 0
        return tournament.started(started, _restart_wait(request), standings_post.obstacle, hidden)

    @command(commands.TOURNAMENT_END, private=True, group=groups.tournament)
    async def ask_end(self, request: Request) -> Screen:
        return await _ask_to_stop(request, actions.EndTournament)

    @command(commands.TOURNAMENT_CANCEL, private=True, group=groups.tournament)
    async def ask_cancel(self, request: Request) -> Screen:
        return await _ask_to_stop(request, actions.CancelTournament)

    @handles(actions.EndTournament, actions.CancelTournament)
    async def stop(self, request: Request, stop: actions.EndTournament) -> Screen:
        cancel = isinstance(stop, actions.CancelTournament)
        stopped = await request.confirm(
            hosting.stop, request.caller, stop.tournament_id, cancel=cancel
        )
        return tournament.stopped(stopped, cancelled=cancel)

    @command(commands.TOURNAMENT_RESULTS, private=True, group=groups.tournament)
    async def results(self, request: Request) -> Screen:
        played = await request.scan(standings.to_download, request.guild_id)
        request.defer()
        file = await self.services.workers.long_jobs.run(
            request.who, exports.results, self.services.db.path, request.guild_id
        )
        return tournament.results(played, Attachment(*file))

    @command(commands.REWARD_ADD, private=True, group=groups.reward)
    @with_options(_REWARD)
    async def add_reward(
        self, request: Request, role: discord.Role, given: dict[str, Any]
    ) -> Screen:
        require_theirs_to_offer(request.interaction, role)
        await self._forget_deleted(request)
        given = await request.amounts(given, _AMOUNTS)
        saved = await request.write(rewards.add, request.guild_id, role.id, **given)
        hidden = count_hidden_channels(request.interaction.guild)
        return screens.saved(saved, _restart_wait(request), hidden)

    @command(commands.REWARD_REMOVE, private=True, group=groups.reward)
    async def remove_reward(self, request: Request, role: discord.Role) -> Screen:
        await request.write(rewards.remove, request.guild_id, role.id)
        return screens.removed(role.id)

    async def _forget_deleted(self, request: Request) -> None:
        """Drops the rewards whose roles were deleted, since an admin can no longer name those."""
        if (guild := self.bot.get_guild(request.guild_id)) and not guild.unavailable:
            await request.write(rewards.forget_deleted, guild.id, {role.id for role in guild.roles})

    @command(commands.REWARD_LIST, private=True, group=groups.reward)
    async def list_rewards(self, request: Request) -> Screen:
        await self._forget_deleted(request)
        offered = await request.read(rewards.shop, request.guild_id, request.user_id)
        guild, invite = request.interaction.guild, invite_link(self.bot, manage_roles=True)
        at_fault = [role for role in guild.roles if role.id in offered.faults] if guild else []
        powers = {role.id: power_of(role) for role in at_fault}
        return screens.overview(offered, invite, powers, count_hidden_channels(guild))

    @handles(actions.SetRestartWait)
    async def set_restart_wait(self, request: Request, wait: actions.SetRestartWait) -> Screen:
        await request.write(
            settings.change_settings, request.guild_id, {"restart_minutes": wait.minutes}
        )
        return screens.restart_wait_set(wait.minutes)


async def _ask_to_stop(request: Request, action: type[actions.EndTournament]) -> Screen:
    cancel = action is actions.CancelTournament
    current = await request.read(hosting.to_stop, request.caller, cancel=cancel)
    return tournament.ask_to_stop(action(request.user_id, int(request.now), current.id), current)


def _restart_wait(request: Request) -> actions.SetRestartWait:
    return actions.SetRestartWait(request.user_id, int(request.now), minutes=24 * 60)
