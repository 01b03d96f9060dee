"""The admins' commands for tournaments and roles."""

from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord.app_commands import Range

from casino import downloads, refusals, settings, shop
from casino.tournament import running, standings
from cogs.admin.offers import NOT_MADE_YET, ROLE_OPTIONS, Write, role_offers
from cogs.dispatch import actions, posts
from cogs.dispatch.cog import CasinoCog, handles
from cogs.dispatch.commands import command, with_options
from cogs.dispatch.links import invite_link
from cogs.dispatch.request import Request
from cogs.dispatch.roles import power_of
from cogs.ui import rewards as screens
from cogs.ui import tournament
from cogs.ui.language import N_
from cogs.ui.screen import Attachment, Screen
from db.announcements import News

Hands = Range[int, 1, running.MAX_HANDS]
Hours = Range[int, 1, running.MAX_HOURS]
_TERMS = {
    "chips": str,
    "fee": str,
    "prize": str,
    **ROLE_OPTIONS,
    "weekly": bool,
    "sealed": bool,
}
_REWARD = {
    **ROLE_OPTIONS,
    "price": str,
    "days": Range[int, 1, shop.MAX_DAYS],
    "rank": Range[int, 1, shop.MAX_RANK],
}


class RewardsCog(CasinoCog):
    GROUPS = (("casino reward", N_("Offer roles")),)

    @command(
        "casino reward add",
        N_("Sell a role, or let the season's best players hold it"),
        private=True,
        new_role=N_("Make a role with this name and no permissions"),
        role=N_("Or use a role that exists"),
        price=N_("Such as 500 or 1.5k"),
        days=N_("How long a purchase lasts (default: for good)"),
        rank=N_("How many of the season's top players hold it"),
    )
    @with_options(_REWARD)
    async def add_reward(self, request: Request, given: dict[str, Any]) -> Screen:
        name, role = given.pop("new_role", None), given.pop("role", None)
        await self._forget_deleted(request)
        terms, role_id = await request.amounts(given, ("price",)), role.id if role else NOT_MADE_YET
        checked = await request.read(shop.preview, request.guild_id, role_id, **terms)
        save = partial(_save_reward, terms)
        return await role_offers(self.bot).offer(
            request, name, role, screens.offered_as(checked), save
        )

    @command(
        "casino reward remove", N_("Stop offering a role"), private=True, role=N_("Which role")
    )
    async def remove_reward(self, request: Request, role: discord.Role) -> Screen:
        await request.write(shop.remove, request.guild_id, role.id)
        return screens.removed(role.id)

    async def _forget_deleted(self, request: Request) -> None:
        """Drops the rewards whose roles were deleted, since an admin can no longer name those."""
        if (guild := self.bot.get_guild(request.guild_id)) and not guild.unavailable:
            await request.write(shop.forget_deleted, guild.id, {role.id for role in guild.roles})

    @command(
        "casino reward list",
        N_("Show the roles on offer, and why any could not be given"),
        private=True,
    )
    async def list_rewards(self, request: Request) -> Screen:
        await self._forget_deleted(request)
        offered = await request.read(shop.shop, request.guild_id, request.user_id)
        guild, invite = request.interaction.guild, invite_link(self.bot, manage_roles=True)
        at_fault = [role for role in guild.roles if role.id in offered.faults] if guild else []
        powers = {role.id: power_of(role) for role in at_fault}
        return screens.overview(offered, invite, powers)

    @handles(actions.SetRestartWait)
    async def set_restart_wait(self, request: Request, wait: actions.SetRestartWait) -> Screen:
        await request.write(
            settings.change_settings, request.guild_id, {"restart_minutes": wait.minutes}
        )
        return screens.restart_wait_set(wait.minutes)


class TournamentAdminCog(CasinoCog):
    GROUPS = (("casino tournament", N_("Run a tournament")),)

    @command(
        "casino tournament start",
        N_("Open a tournament in this channel"),
        private=True,
        hands=N_("How many hands each player gets"),
        hours=N_("How long it lasts"),
        chips=N_("What each player starts with (default: 1000)"),
        fee=N_("What entering costs. It goes into the pot"),
        prize=N_("What the house adds to the pot"),
        new_role=N_("Make a role with this name for the winner, until the next tournament ends"),
        role=N_("Or use a role that exists"),
        weekly=N_("Start it again at this time every week"),
        sealed=N_("Keep hands and scores private until the end (default: if it has a fee)"),
    )
    @with_options(_TERMS)
    async def start(
        self, request: Request, hands: Hands, hours: Hours, terms: dict[str, Any]
    ) -> Screen:
        name, role = terms.pop("new_role", None), terms.pop("role", None)
        proposal = running.Proposal(
            hands, hours, **await request.amounts(terms, ("chips", "fee", "prize"))
        )
        if proposal.weekly and self.bot.is_connected and not self.bot.get_guild(request.guild_id):
            raise refusals.WeeklyNeedsTheBot(invite_link(self.bot))
        begin = partial(self._begin, proposal)
        if not (name or role):
            return await begin(request, request.write, None)
        await request.read(running.check, request.guild_id, proposal)
        prize = tournament.winner_gets(role.id if role else NOT_MADE_YET)
        return await role_offers(self.bot).offer(request, name, role, prize, begin)

    async def _begin(
        self, proposal: running.Proposal, request: Request, write: Write, role_id: int | None
    ) -> Screen:
        async with posts.first_attempt(
            self.services, request.interaction, News.TOURNAMENT_OPENED
        ) as standings_post:
            started = await write(running.start, request.caller, replace(proposal, role_id=role_id))
        return tournament.started(started, _restart_wait(request), standings_post.obstacle)

    @command("casino tournament end", N_("End the tournament now, and pay its pot"), private=True)
    async def ask_end(self, request: Request) -> Screen:
        return await _ask_to_stop(request, actions.EndTournament)

    @command(
        "casino tournament cancel",
        N_("Call the tournament off, and give the fees back"),
        private=True,
    )
    async def ask_cancel(self, request: Request) -> Screen:
        return await _ask_to_stop(request, actions.CancelTournament)

    @handles(actions.EndTournament, actions.CancelTournament)
    async def stop(self, request: Request, stop: actions.EndTournament) -> Screen:
        cancel = isinstance(stop, actions.CancelTournament)
        stopped = await request.confirm(
            running.stop, request.caller, stop.tournament_id, cancel=cancel
        )
        return tournament.stopped(stopped, cancelled=cancel)

    @command(
        "casino tournament results",
        N_("Download the last tournament's places as CSV"),
        private=True,
    )
    async def results(self, request: Request) -> Screen:
        played = await request.scan(standings.to_download, request.guild_id)
        request.defer()
        file = await self.services.workers.long_jobs.run(
            request.who, downloads.results, self.services.db.path, request.guild_id
        )
        return tournament.results(played, Attachment(*file))


async def _save_reward(
    terms: dict[str, Any], request: Request, write: Write, role_id: int
) -> Screen:
    saved = await write(shop.add, request.guild_id, role_id, **terms)
    return screens.saved(saved, _restart_wait(request))


async def _ask_to_stop(request: Request, action: type[actions.EndTournament]) -> Screen:
    cancel = action is actions.CancelTournament
    current = await request.read(running.to_stop, request.caller, cancel=cancel)
    return tournament.ask_to_stop(action(request.user_id, int(request.now), current.id), current)


def _restart_wait(request: Request) -> actions.SetRestartWait:
    return actions.SetRestartWait(request.user_id, int(request.now), minutes=24 * 60)
