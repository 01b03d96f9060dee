"""The admins' side of tournaments and roles."""

from typing import Any

import discord
from discord.app_commands import Range

from casino.admin import settings
from casino.events import hosting, rewards, standings
from cogs.admin import groups
from cogs.dispatch import actions
from cogs.dispatch.cog import CasinoCog, command, handles, with_options
from cogs.dispatch.links import invite_link
from cogs.dispatch.request import Request
from cogs.dispatch.roles import require_theirs_to_offer
from cogs.ui import commands, shop, tournament
from cogs.ui.screen import Attachment, Screen
from cogs.workers import exports

Hands = Range[int, 1, hosting.MAX_HANDS]
Hours = Range[int, 1, hosting.MAX_HOURS]
_TERMS = {"chips": str, "fee": str, "prize": str, "role": discord.Role, "weekly": bool}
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
        started = await request.write(hosting.start, request.caller, proposal)
        may = request.interaction.app_permissions
        return tournament.started(
            started, _restart_wait(request), may_post=may.send_messages and may.embed_links
        )

    @command(commands.TOURNAMENT_END, private=True, group=groups.tournament)
    async def ask_end(self, request: Request) -> Screen:
        one = await request.read(hosting.to_stop, request.guild_id, cancel=False)
        return tournament.ask_to_stop(
            actions.EndTournament(request.user_id, int(request.now), one.id)
        )

    @command(commands.TOURNAMENT_CANCEL, private=True, group=groups.tournament)
    async def ask_cancel(self, request: Request) -> Screen:
        one = await request.read(hosting.to_stop, request.guild_id, cancel=True)
        return tournament.ask_to_stop(
            actions.CancelTournament(request.user_id, int(request.now), one.id)
        )

    @handles(actions.EndTournament, actions.CancelTournament)
    async def stop(self, request: Request, stop: actions.EndTournament) -> Screen:
        cancel = isinstance(stop, actions.CancelTournament)
        await request.confirm(hosting.stop, request.guild_id, stop.tournament_id, cancel=cancel)
        return tournament.stopped(cancelled=cancel)

    @command(commands.TOURNAMENT_RESULTS, private=True, group=groups.tournament)
    async def results(self, request: Request) -> Screen:
        one = await request.read(standings.require_entrants, request.guild_id)
        request.defer()
        file = await self.services.workers.long_jobs.run(
            request.who, exports.results, self.services.db.path, request.guild_id
        )
        return tournament.results(one, Attachment(*file))

    @command(commands.REWARD_ADD, private=True, group=groups.reward)
    @with_options(_REWARD)
    async def add_reward(
        self, request: Request, role: discord.Role, given: dict[str, Any]
    ) -> Screen:
        require_theirs_to_offer(request.interaction, role)
        await self._forget_deleted(request)
        given = await request.amounts(given, _AMOUNTS)
        warn = await request.write(rewards.add, request.guild_id, role.id, **given)
        return shop.added(role.id, _restart_wait(request) if warn else None)

    @command(commands.REWARD_REMOVE, private=True, group=groups.reward)
    async def remove_reward(self, request: Request, role: discord.Role) -> Screen:
        await request.write(rewards.remove, request.guild_id, role.id)
        return shop.removed(role.id)

    async def _forget_deleted(self, request: Request) -> None:
        """A deleted role could not be named to `remove`."""
        if (guild := self.bot.get_guild(request.guild_id)) and not guild.unavailable:
            await request.write(rewards.forget_deleted, guild.id, {role.id for role in guild.roles})

    @command(commands.REWARD_LIST, private=True, group=groups.reward)
    async def list_rewards(self, request: Request) -> Screen:
        await self._forget_deleted(request)
        found = await request.read(rewards.shop, request.guild_id, request.user_id)
        return shop.for_admins(found, invite_link(self.bot, manage_roles=True))

    @handles(actions.SetRestartWait)
    async def set_restart_wait(self, request: Request, wait: actions.SetRestartWait) -> Screen:
        await request.write(
            settings.change_settings, request.guild_id, {"restart_minutes": wait.minutes}
        )
        return shop.restart_wait_set(wait.minutes)


def _restart_wait(request: Request) -> actions.SetRestartWait:
    return actions.SetRestartWait(request.user_id, int(request.now), minutes=24 * 60)
