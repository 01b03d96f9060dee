"""`/tournament`, and the clock that opens and ends tournaments."""

from dataclasses import replace
from functools import partial
from math import inf

from casino.events import hosting, playing, standings
from cogs.dispatch import actions
from cogs.dispatch.cog import CasinoBot, command, handles, servers_only
from cogs.dispatch.loops import LoopingCog, OneAtATime, every
from cogs.dispatch.request import Request
from cogs.ui import commands, hand, tournament
from cogs.ui.screen import Form, Screen, Visibility
from db import tournaments


class TournamentCog(LoopingCog):
    def __init__(self, bot: CasinoBot) -> None:
        super().__init__(bot)
        self._next_due = 0.0
        self._advance_all = OneAtATime(self.services, self._advance_those_due)
        self.listen(hosting.Scheduled, self._advance_all.soon)

    @servers_only
    @command(commands.TOURNAMENT)
    async def show(self, request: Request, bet: str | None = None) -> Screen:
        if bet is not None:
            return await self.play(
                request, playing.deal, None, request.interaction.id, await request.amount(bet)
            )
        found = await request.scan(standings.latest, request.guild_id, request.user_id)
        return replace(tournament.standings(found), visibility=Visibility.PRIVATE)

    @handles(actions.EnterTournament, actions.PlayTournament)
    async def join(self, request: Request, at: actions.OnStandings) -> Screen:
        """The game gets a message of its own, and leaves the standings as they are."""
        use_case = playing.enter if isinstance(at, actions.EnterTournament) else playing.sit_down
        request.caller = replace(
            request.caller, message=replace(request.caller.message, message_id=None)
        )
        screen = await self.play(request, use_case, at.tournament_id, request.interaction.id)
        return replace(screen, visibility=Visibility.NEW)

    @handles(actions.ShowStandings)
    async def show_standings(self, request: Request, at: actions.ShowStandings) -> Screen:
        found = await request.scan(standings.of, at.tournament_id, request.user_id)
        return replace(tournament.standings(found), visibility=Visibility.ASIDE)

    @handles(actions.AskChips)
    async def ask_bet(self, request: Request, ask: actions.AskChips) -> Form:
        return hand.bet_form(actions.DealTypedChips(ask.owner, ask.ticket, ask.tournament_id))

    @handles(actions.DealChips, actions.DealTypedChips)
    async def deal(
        self, request: Request, deal: actions.DealChips | actions.DealTypedChips
    ) -> Screen:
        bet = await request.amount(deal.bet) if isinstance(deal.bet, str) else deal.bet
        return await self.play(request, playing.deal, deal.tournament_id, deal.ticket, bet)

    @every(seconds=5)
    async def tick(self) -> None:
        if self._next_due <= self.services.db.clock():
            self._advance_all.soon()

    async def _advance_those_due(self) -> None:
        db, self._next_due = self.services.db, 0
        unfinished = await db.read(tournaments.unfinished)
        for one in unfinished:
            while hosting.due_at(one) <= db.clock() and not self.services.closing:
                if not await db.write(partial(hosting.advance, tournament_id=one.id)):
                    break
        self._next_due = min(map(hosting.due_at, unfinished), default=inf)


async def setup(bot: CasinoBot) -> None:
    await bot.add_cog(TournamentCog(bot))
