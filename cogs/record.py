"""Statistics, history and leaderboards."""

from contextlib import nullcontext, suppress
from functools import partial

from discord import app_commands

from casino import records
from cogs.dispatch import actions, names
from cogs.dispatch.cog import CasinoBot, CasinoCog, handles
from cogs.dispatch.commands import choices, command, servers_only
from cogs.dispatch.request import Member, Request, avatar_of
from cogs.ui import commands, history, lab, leaderboard, stats
from cogs.ui.language import N_, publicly
from cogs.ui.scenes import with_faces
from cogs.ui.screen import Screen, own_copy
from cogs.workers import jobs
from cogs.workers.child import WorkerError
from db.boards import Ranking
from db.errors import BusyError


class StatsCog(CasinoCog):
    @command(
        "stats", N_("Show a player's record, and what was luck"), member=N_("Whose, if not yours")
    )
    async def show_stats(self, request: Request, member: Member | None = None) -> Screen:
        member = request.about(member)
        player = await request.scan(records.stats, request.guild_id, member.id, member.display_name)
        request.defer()
        with publicly(player.casino.settings):
            chart = await self._chart(request, player) if player.balances else None
            return stats.stats(player, avatar_of(member), chart)

    async def _chart(self, request: Request, player: records.Stats) -> bytes | None:
        with suppress(BusyError, WorkerError):  # the figures are worth showing without it
            captions = lab.captions(player.casino.settings.currency)
            return await self.services.workers.pictures.run(
                request.who, jobs.bankroll_chart, player.balances, captions
            )
        return None


class HistoryCog(CasinoCog):
    @command("history", N_("Look through your past hands"), private=True)
    async def show_history(self, request: Request) -> Screen:
        return await self.turn_history(request, actions.TurnHistory(request.user_id, 0))

    @handles(actions.TurnHistory)
    async def turn_history(self, request: Request, turn: actions.TurnHistory) -> Screen:
        hands = await request.read(records.history, request.caller, turn.page)
        return history.page(turn.owner, hands)

    @handles(actions.OpenHand)
    async def open_hand(self, request: Request, chosen: actions.OpenHand) -> Screen:
        game, place = await request.read(records.past_hand, chosen.owner, chosen.round_id)
        return with_faces(
            partial(history.past_hand, chosen, game, place), game.settings, self.services.emojis
        )


class LeaderboardCog(CasinoCog):
    @servers_only
    @app_commands.choices(by=choices(commands.RANKINGS))
    @command(
        "leaderboard",
        N_("Show this server's best players"),
        by=N_("What to rank by (default: net winnings)"),
        season=N_("A past season"),
    )
    async def show_leaderboard(
        self, request: Request, by: str = "net", season: app_commands.Range[int, 1] | None = None
    ) -> Screen:
        first = actions.TurnLeaderboard(request.user_id, Ranking(by), season or 0, 0)
        return await self.turn_leaderboard(request, first)

    @handles(actions.TurnLeaderboard)
    async def turn_leaderboard(self, request: Request, to: actions.TurnLeaderboard) -> Screen:
        read = partial(
            records.leaderboard, caller=request.caller, by=to.by, season=to.season, page=to.page
        )
        board = await request.scan(read)
        if await names.look_up(self.bot, request, board.standings):
            board = await request.scan(read)
        is_theirs = to.caller == request.user_id
        with publicly(board.casino.settings) if is_theirs else nullcontext():
            return own_copy(leaderboard.page(request.user_id, board), is_theirs=is_theirs)


async def setup(bot: CasinoBot) -> None:
    await bot.add_cog(StatsCog(bot))
    await bot.add_cog(HistoryCog(bot))
    await bot.add_cog(LeaderboardCog(bot))
