"""The solo game, and the moves that tables share with it."""

from discord import app_commands

from casino.play import moves, solo
from cogs.dispatch import actions
from cogs.dispatch.cog import CasinoBot, CasinoCog, handles
from cogs.dispatch.commands import command
from cogs.dispatch.request import Request
from cogs.dispatch.suggestions import suggest_bets
from cogs.ui import commands, hand
from cogs.ui.language import N_
from cogs.ui.screen import Form, Screen


class SoloCog(CasinoCog):
    @app_commands.autocomplete(bet=suggest_bets)
    @command("blackjack", N_("Play a hand of blackjack"), bet=commands.BET)
    async def blackjack(self, request: Request, bet: str | None = None) -> Screen:
        ticket = request.interaction.id
        if bet is None:
            return await self.play(request, solo.sit_down, ticket)
        return await self.play(request, solo.deal, ticket, await request.amount(bet))

    @handles(actions.SitDown)
    async def sit_down(self, request: Request, _play: actions.SitDown) -> Screen:
        return await self.play_below(request, solo.sit_down, request.interaction.id)

    @handles(actions.AskBet)
    async def ask_bet(self, request: Request, ask: actions.AskBet) -> Form:
        return hand.bet_form(actions.DealTyped(ask.owner, ask.ticket))

    @handles(actions.DealTyped)
    async def deal_typed(self, request: Request, deal: actions.DealTyped) -> Screen:
        return await self.play(request, solo.deal, deal.ticket, await request.amount(deal.bet))

    @handles(actions.Deal)
    async def deal(self, request: Request, deal: actions.Deal) -> Screen:
        return await self.play(request, solo.deal, deal.ticket, deal.bet)

    @handles(actions.Restart)
    async def restart(self, request: Request, restart: actions.Restart) -> Screen:
        return await self.play(request, solo.restart, request.interaction.id, restart.last_entry)

    @handles(actions.Leave)
    async def leave(self, request: Request, _leave: actions.Leave) -> Screen:
        return await self.play(request, solo.leave)


class MovesCog(CasinoCog):
    async def cog_unload(self) -> None:
        await self.services.messages.finish_frames()
        await super().cog_unload()

    @handles(actions.Play)
    async def move(self, request: Request, play: actions.Play) -> Screen:
        return await self.play(request, moves.move, play.round_id, play.step, play.move)

    @handles(actions.Skip)
    async def skip(self, request: Request, skip: actions.Skip) -> Screen:
        return await self.play(request, moves.skip, skip.round_id)


async def setup(bot: CasinoBot) -> None:
    await bot.add_cog(SoloCog(bot))
    await bot.add_cog(MovesCog(bot))
