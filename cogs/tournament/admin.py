"""`/casino tournament`: starts, ends and cancels a tournament, and gives its results."""

from dataclasses import replace
from functools import partial
from typing import Any

from discord.app_commands import Range

from casino import Refusal, downloads
from casino.tournament import running, standings
from casino.tournament.running import Started
from casino.tournament.standings import Standings
from cogs import confirm
from cogs.shared import posts
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import Option, command, with_options
from cogs.shared.language import N_, _
from cogs.shared.links import invite_link
from cogs.shared.posts import refused_post
from cogs.shared.refusals import explains
from cogs.shared.request import Request
from cogs.shared.screen import Attachment, Screen, aside, embed, private
from cogs.shared.text import blocks, lines
from cogs.shop.offers import EXISTING_ROLE, NOT_MADE_YET, RoleName, Write, role_offers
from cogs.tournament import actions, screens
from db.announcements import News, Obstacle
from db.tournaments import Tournament, TournamentState

Hands = Range[int, 1, running.MAX_HANDS]
Hours = Range[int, 1, running.MAX_HOURS]


class WeeklyNeedsTheBot(Refusal):
    invite: str


class TournamentAdminCog(CasinoCog):
    GROUPS = (("casino tournament", N_("Run a tournament")),)

    @command(
        "casino tournament start",
        N_("Open a tournament in this channel"),
        hands=N_("How many hands each player gets"),
        hours=N_("How long it lasts"),
    )
    @with_options(
        chips=Option(str, N_("What each player starts with (default: 1000)")),
        fee=Option(str, N_("What entering costs. It goes into the pot")),
        prize=Option(str, N_("What the house adds to the pot")),
        new_role=Option(
            RoleName,
            N_("Make a role with this name for the winner, until the next tournament ends"),
        ),
        role=EXISTING_ROLE,
        weekly=Option(bool, N_("Start it again at this time every week")),
        sealed=Option(
            bool, N_("Hide hands and scores until the end (default: with a fee, prize or role)")
        ),
    )
    async def start(
        self, request: Request, hands: Hands, hours: Hours, terms: dict[str, Any]
    ) -> Screen:
        name, role = terms.pop("new_role", None), terms.pop("role", None)
        proposal = running.Proposal(
            hands, hours, **await request.amounts(terms, ("chips", "fee", "prize"))
        )
        if (
            proposal.weekly
            and self.services.is_connected
            and not self.bot.get_guild(request.guild_id)
        ):
            raise WeeklyNeedsTheBot(invite_link(self.bot))
        begin = partial(self._begin, proposal)
        if not (name or role):
            return await begin(request, request.write, None)
        await request.read(running.check, request.guild_id, proposal)
        prize = screens.winner_gets(role.id if role else NOT_MADE_YET)
        return await role_offers(self.bot).offer(request, name, role, prize, begin)

    async def _begin(
        self, proposal: running.Proposal, request: Request, write: Write, role_id: int | None
    ) -> Screen:
        async with posts.first_attempt(
            self.services, request.interaction, News.TOURNAMENT_OPENED
        ) as standings_post:
            started = await write(running.start, request.caller, replace(proposal, role_id=role_id))
        return _started(started, standings_post.obstacle)

    @command("casino tournament end", N_("End the tournament now, and pay its pot"))
    async def ask_end(self, request: Request) -> Screen:
        return await _ask_to_stop(request, actions.EndTournament)

    @command("casino tournament cancel", N_("Call the tournament off, and give the fees back"))
    async def ask_cancel(self, request: Request) -> Screen:
        return await _ask_to_stop(request, actions.CancelTournament)

    @handles(actions.EndTournament, actions.CancelTournament)
    async def stop(self, request: Request, stop: actions.EndTournament) -> Screen:
        cancel = isinstance(stop, actions.CancelTournament)
        stopped = await request.confirm(
            running.stop, request.caller, stop.tournament_id, cancel=cancel
        )
        return _stopped(stopped, cancelled=cancel)

    @command("casino tournament results", N_("Download the last tournament's places as CSV"))
    async def results(self, request: Request) -> Screen:
        played = await request.scan(standings.to_download, request.guild_id)
        file = await self.in_worker(request, downloads.results, request.guild_id)
        return _results_file(played, Attachment(*file))


async def _ask_to_stop(request: Request, action: type[actions.EndTournament]) -> Screen:
    cancel = action is actions.CancelTournament
    current = await request.read(running.to_stop, request.caller, cancel=cancel)
    return _question(action(request.user_id, int(request.now), current.id), current)


def _started(done: Started, obstacle: Obstacle | None) -> Screen:
    tournament = done.tournament
    if obstacle:
        where = lines(refused_post(obstacle), _("`/tournament` shows the standings meanwhile."))
    else:
        where = _("Its standings are posted in this channel, and `/tournament` shows them too.")
    sealed = _("🔒 Scores are sealed until the end.") if tournament.terms.sealed else None
    text = blocks(
        screens.deadline(tournament),
        lines(*screens.stakes(Standings(tournament, done.settings, 0, (), (), 0))),
        lines(*screens.terms_of(tournament), sealed),
        where,
    )
    return private(embed(_("The tournament has begun"), text))


def _question(stop: actions.EndTournament, tournament: Tournament) -> Screen:
    if tournament.state is TournamentState.WAITING:
        text = _("Next week's is called off, and no more follow. The last results stay.")
        return confirm.ask(_("Stop the weekly series?"), text, stop)
    if isinstance(stop, actions.CancelTournament):
        text = _("Every fee is given back, nobody wins, and a weekly series stops.")
        return confirm.ask(_("Cancel the tournament?"), text, stop)
    text = _(
        "Open hands are played as Stay, unplayed hands are charged, and the pot is paid. "
        "A weekly series goes on."
    )
    text = blocks(text, screens.what_a_place_takes(tournament))
    return confirm.ask(_("End the tournament now?"), text, stop)


def _stopped(tournament: Tournament, *, cancelled: bool) -> Screen:
    if tournament.state is TournamentState.WAITING:
        text = _("`/tournament` still shows the last results.")
        return confirm.done(_("The weekly series has stopped"), text)
    if cancelled:
        text = _("Any fees are being given back.") if tournament.terms.fee else _("Nobody wins.")
        return confirm.done(_("The tournament is cancelled"), text)
    text = _("The podium follows in its channel.")
    return confirm.done(_("The tournament is over"), text)


def _results_file(tournament: Tournament, file: Attachment) -> Screen:
    if not tournament.has_results:
        return aside(lines(_("These are the places so far."), screens.deadline(tournament)), file)
    which = _("These are the places of the last tournament that was decided.")
    return aside(lines(which, screens.ending(tournament)), file)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case running.TournamentRunning():
            return _(
                "This server already has a tournament, or next week's. "
                "`/casino tournament cancel` calls it off."
            )
        case standings.NoResults():
            return _("No tournament in this server has ended with places yet.")
        case standings.NoResultsYet():
            return _("The tournament is open, but nobody has a place in it yet.")
        case standings.StillSealed():
            return _("The tournament is sealed, so nobody sees its scores until it ends.")
        case running.NotBegun():
            return _(
                "Next week's tournament has not begun. `/casino tournament cancel` calls it off."
            )
        case running.TooLongForWeekly():
            return _("A weekly tournament lasts at most 168 hours.")
        case standings.NobodyPlaced():
            return _("Nobody had a place in the last tournament, so there is no file.")
        case WeeklyNeedsTheBot(invite):
            text = _("A weekly series needs the bot as a member here. [Invite it]({invite}).")
            return text.format(invite=f"<{invite}>")
    return None
