"""`/blackjack`: a player's own game against the dealer.

Each method here answers a command or a button from `actions.py`. `self.play` runs a use case from
`casino/play/solo.py`, commits it, and draws what it returns with `lobby.py` or `hand.py`.
Hit and Stay are the same at a table, so they are in `cogs/round/moves.py`.
"""

from discord import app_commands

from casino.play import solo
from cogs.round.bets import BET, bet_form, suggest_bets
from cogs.round.first_game import with_setup_offer
from cogs.shared.buttons import SitDown
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command
from cogs.shared.language import N_
from cogs.shared.request import Request
from cogs.shared.screen import Form, Screen
from cogs.solo import actions


class SoloCog(CasinoCog):
    @app_commands.autocomplete(bet=suggest_bets)
    @command("blackjack", N_("Play a hand of blackjack"), bet=BET)
    async def blackjack(self, request: Request, bet: str | None = None) -> Screen:
        ticket = request.interaction.id  # a ticket buys one hand, however often it arrives
        if bet is None:
            game = await self.play(request, solo.sit_down, ticket)
        else:
            game = await self.play(request, solo.deal, ticket, await request.amount(bet))
        return await with_setup_offer(self.services, request, game)

    @handles(SitDown)
    async def sit_down(self, request: Request, _play: SitDown) -> Screen:
        lobby = await self.play_below(request, solo.sit_down, request.interaction.id)
        return await with_setup_offer(self.services, request, lobby)

    @handles(actions.AskBet)
    async def ask_bet(self, request: Request, ask: actions.AskBet) -> Form:
        return bet_form(actions.DealTyped(ask.owner, ask.ticket))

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
