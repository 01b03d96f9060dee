"""Statistics, history and leaderboards."""

from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import replace

from discord import Interaction, app_commands

from casino.players import records
from cogs.dispatch.cog import Feature, Member, about, answers, casino_of, control, servers_only
from cogs.dispatch.reply import Reply
from cogs.ui import record
from cogs.ui.screen import Place, Screen
from cogs.ui.text import plain
from cogs.workers import jobs
from db.errors import BusyError, RefusedError

_RANKINGS = [app_commands.Choice(name=name, value=by) for by, name in record.RANKING_NAMES.items()]


class Record(Feature):
    @app_commands.command(description="Show a player's record, and what was luck")
    @app_commands.describe(member="Whose, if not yours")
    @answers()
    async def stats(self, interaction: Interaction, member: Member | None = None) -> Screen:
        member, chart = about(interaction, member), None
        found = await self.read(records.stats, casino_of(interaction), member.id)
        if found is None:
            raise RefusedError(f"**{plain(member.display_name)}** has no hands on record yet.")
        Reply.to(interaction).defer()
        with suppress(BusyError, BrokenExecutor):  # the figures are worth showing without it
            symbol = found.casino.settings.currency
            chart = await self.house.lab.pictures.run(jobs.bankroll_chart, found.balances, symbol)
        return record.stats(member.display_name, found, chart)

    @app_commands.command(description="Look through your past hands")
    @answers(private=True)
    async def history(self, interaction: Interaction) -> Screen:
        return await self.history_page(interaction, interaction.user.id, 0)

    @control("history")
    async def history_page(self, interaction: Interaction, owner: int, page: int) -> Screen:
        found = await self.read(records.history, self.visit(interaction), page)
        return record.history(owner, found, page)

    @control("past-hand")
    async def past_hand(
        self, interaction: Interaction, owner: int, page: int, round_id: int
    ) -> Screen:
        game, place = await self.read(records.past_hand, owner, round_id)
        return record.past_hand(owner, game, place, page)

    @app_commands.command(description="Show this server's best players")
    @app_commands.describe(by="What to rank by (default: net winnings)", season="A past season")
    @app_commands.choices(by=_RANKINGS)
    @servers_only
    @answers()
    async def leaderboard(
        self,
        interaction: Interaction,
        by: str = "net",
        season: app_commands.Range[int, 1] | None = None,
    ) -> Screen:
        return await self.leaderboard_page(interaction, interaction.user.id, by, season or 0, 0)

    @control("leaderboard")
    async def leaderboard_page(
        self, interaction: Interaction, caller: int, by: str, season: int, page: int
    ) -> Screen:
        visit = self.visit(interaction)
        board = await self.read(records.leaderboard, visit, by, season, page)
        screen = record.leaderboard(visit.user_id, board, by, page)
        # Anyone else who turns the page gets a copy of their own.
        return screen if caller == visit.user_id else replace(screen, place=Place.ASIDE)
