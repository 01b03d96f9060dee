"""Tables, where friends play one dealer."""

from discord import Interaction, app_commands

from casino.play import tables
from cogs.dispatch.cog import Feature, answers, control, servers_only
from cogs.play import suggest_bets
from cogs.ui import hand
from cogs.ui.screen import Form, Screen, action


class Tables(Feature):
    @app_commands.command(description="Open a table for up to seven players")
    @app_commands.describe(bet=hand.BET_HELP)
    @servers_only
    @answers()
    async def table(self, interaction: Interaction, bet: str | None = None) -> Screen:
        return await self.play(interaction, tables.open_table, bet)

    @table.autocomplete("bet")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_bets(self, interaction, typed)

    @control("table-join")
    async def ask_bet(self, interaction: Interaction, table_id: int, deals: int) -> Form:
        return hand.bet_form(action("table-bet", table_id, deals))

    @control("table-bet")
    async def join(self, interaction: Interaction, table_id: int, deals: int, bet: str) -> Screen:
        return await self.play(interaction, tables.join, table_id, deals, bet)

    @control("table-again")
    async def again(self, interaction: Interaction, table_id: int, deals: int) -> Screen:
        return await self.play(interaction, tables.join, table_id, deals, None)

    @control("table-leave")
    async def leave(self, interaction: Interaction, table_id: int, deals: int) -> Screen:
        return await self.play(interaction, tables.leave, table_id, deals)

    @control("table-deal")
    async def deal(self, interaction: Interaction, table_id: int, deals: int) -> Screen:
        return await self.play(interaction, tables.deal_now, table_id, deals)
