"""Tables, where friends play one dealer."""

from functools import partial

from discord import app_commands

from casino.play import moves, tables
from cogs.round.bets import BET, bet_form, suggest_bets
from cogs.round.first_game import with_setup_offer
from cogs.shared.cards import with_faces
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command, servers_only
from cogs.shared.language import N_
from cogs.shared.request import Request
from cogs.shared.screen import Form, Screen
from cogs.table import actions, screens


class TablesCog(CasinoCog):
    @servers_only
    @app_commands.autocomplete(bet=suggest_bets)
    @command(
        "table",
        N_("Join this channel's table, or open one for up to seven players"),
        bet=BET,
    )
    async def table(self, request: Request, bet: str | None = None) -> Screen:
        table = await self.play(request, tables.open_table, bet and await request.amount(bet))
        return await with_setup_offer(self.services, request, table)

    @handles(actions.OpenTable)
    async def open_table(self, request: Request, _open: actions.OpenTable) -> Screen:
        return await self.play_below(request, tables.open_table, None)

    @handles(actions.AskTableBet)
    async def ask_bet(self, request: Request, at: actions.AskTableBet) -> Form:
        return bet_form(actions.JoinTable(at.table_id, at.deals))

    @handles(actions.JoinTable)
    async def join(self, request: Request, at: actions.JoinTable) -> Screen:
        return await self.play(
            request, tables.join, at.table_id, await request.amount(at.bet, at.table_id)
        )

    @handles(actions.QuickBet)
    async def quick_bet(self, request: Request, at: actions.QuickBet) -> Screen:
        return await self.play(request, tables.quick_bet, at.table_id, at.deals, at.bet)

    @handles(actions.Review)
    async def review(self, request: Request, review: actions.Review) -> Screen:
        game, place = await request.read(moves.review, request.caller, review.round_id)
        odds = await self.odds(request, game.seen.rules)
        draw = partial(screens.review, game, place, odds)
        return with_faces(draw, game.settings, self.services.emojis)

    @handles(actions.SameBet)
    async def again(self, request: Request, at: actions.SameBet) -> Screen:
        return await self.play(request, tables.same_bet, at.table_id, at.deals)

    @handles(actions.LeaveTable)
    async def leave(self, request: Request, at: actions.LeaveTable) -> Screen:
        return await self.play(request, tables.leave, at.table_id)

    @handles(actions.DealTable)
    async def deal(self, request: Request, at: actions.DealTable) -> Screen:
        return await self.play(request, tables.deal_now, at.table_id, at.deals)
