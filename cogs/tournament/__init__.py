"""Answers `/tournament`, and opens and ends tournaments on time."""

from dataclasses import replace
from functools import partial

from casino.tournament import playing, running, standings
from cogs.round.bets import BET, bet_form
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command, servers_only
from cogs.shared.language import N_
from cogs.shared.loops import OneAtATime, every, logged
from cogs.shared.request import Request
from cogs.shared.screen import Form, Screen, Visibility
from cogs.shared.services import Services
from cogs.tournament import actions, screens
from db import tournaments
from db.tournaments import Tournament, TournamentState
from db.tx import label


class TournamentCog(CasinoCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._next_due: float | None = 0
        """This is 0 when it is not known, and None when no tournament is unfinished."""
        self._advance_all = OneAtATime(self.services, self._advance_those_due)
        self.listen(running.Scheduled, self._advance_all.soon)

    @servers_only
    @command("tournament", N_("Show the tournament, or play a hand in it"), bet=BET)
    async def show(self, request: Request, bet: str | None = None) -> Screen:
        if bet is not None:
            return await self.play(
                request, playing.deal, None, request.interaction.id, await request.amount(bet)
            )
        is_admin = request.interaction.permissions.manage_guild
        seen = await request.scan(
            standings.latest, request.guild_id, request.user_id, is_admin=is_admin
        )
        return screens.personal_standings(seen) if seen else screens.none_yet()

    @handles(actions.EnterTournament, actions.PlayTournament)
    async def join(self, request: Request, at: actions.OnStandings) -> Screen:
        use_case = playing.enter if isinstance(at, actions.EnterTournament) else playing.sit_down
        return await self.play_below(request, use_case, at.tournament_id, request.interaction.id)

    @handles(actions.ShowStandings)
    async def show_standings(self, request: Request, at: actions.ShowStandings) -> Screen:
        seen = await request.scan(standings.as_seen_by, at.tournament_id, request.user_id)
        return replace(screens.personal_standings(seen), visibility=Visibility.ASIDE)

    @handles(actions.AskChips)
    async def ask_bet(self, request: Request, ask: actions.AskChips) -> Form:
        return bet_form(actions.DealTypedChips(ask.owner, ask.ticket, ask.tournament_id))

    @handles(actions.DealChips, actions.DealTypedChips)
    async def deal(
        self, request: Request, deal: actions.DealChips | actions.DealTypedChips
    ) -> Screen:
        bet = await request.amount(deal.bet) if isinstance(deal.bet, str) else deal.bet
        return await self.play(request, playing.deal, deal.tournament_id, deal.ticket, bet)

    @every(seconds=5)
    async def tick(self) -> None:
        if self._next_due is not None and self._next_due <= self.services.clock.now():
            self._advance_all.soon()

    async def _advance_those_due(self) -> None:
        db, self._next_due = self.services.db, 0  # if this fails, the next tick tries again
        for due in await db.read(tournaments.due):
            with logged(f"Tournament {label(due.id)}"):  # one that fails holds up no other
                await self._advance(due)
        self._next_due = await db.read(tournaments.next_due)

    async def _advance(self, due: Tournament) -> None:
        if due.state is TournamentState.WAITING and not self.services.is_connected:
            return  # only Discord knows whether the bot is still in that server
        is_member = self.bot.get_guild(due.guild_id) is not None
        step = partial(running.advance, tournament_id=due.id, bot_is_in_server=is_member)
        while not self.services.closing and await self.services.db.write(step):
            pass
