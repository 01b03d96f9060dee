"""`/casino season`: the end of a season, and its podium."""

from casino import Refusal, seasons
from casino.seasons import Ending
from casino.tournament.standings import MOST_ON_A_PODIUM
from cogs import confirm
from cogs.leaderboard import more_tied, place_line
from cogs.shared import posts
from cogs.shared.actions import Expiring
from cogs.shared.buttons import play_button
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command
from cogs.shared.language import N_, _
from cogs.shared.posts import refused_post
from cogs.shared.refusals import explains
from cogs.shared.request import Request
from cogs.shared.screen import Screen, embed
from cogs.shared.text import Money, blocks, date, lines, who
from db.announcements import Obstacle
from db.boards import Standing
from db.casinos import Settings


class EndSeason(Expiring, name="season"):
    season: int


class EndSeasonAndTournament(EndSeason, name="season-and-tournament"):
    tournament_id: int


class SeasonsCog(CasinoCog):
    @command("casino season", N_("Archive the leaderboard and restart everyone"))
    async def ask_season(self, request: Request) -> Screen:
        ending = await request.read(seasons.preview, request.guild_id)
        end = EndSeason(request.user_id, int(request.now), ending.casino.season)
        if ending.tournament:
            end = EndSeasonAndTournament(end.owner, end.asked_at, end.season, ending.tournament.id)
        return _ask_to_end(end, ending)

    @handles(EndSeason, EndSeasonAndTournament)
    async def end_season(self, request: Request, end: EndSeason) -> Screen:
        named = end.tournament_id if isinstance(end, EndSeasonAndTournament) else None
        async with posts.first_attempt(self.services, request.interaction) as podium:
            casino = await request.confirm(seasons.end_season, request.caller, end.season, named)
            finished = await self.services.roll_out(request.guild_id)
        return _begun(casino.season, podium.obstacle, finished=finished)


def _ask_to_end(end: EndSeason, ending: Ending) -> Screen:
    settings = ending.casino.settings
    money, tournament = Money(settings.currency), None
    if ending.tournament:
        tournament = _(
            "**The tournament ends too.** It costs {fee} to enter and was to run until {date}. "
            "Its pot is paid first, so nobody carries money into the new season.",
            fee=money(ending.tournament.terms.fee),
            date=date(ending.tournament.ends_at),
        )
    elif ending.later_prize:
        tournament = _(
            "The free tournament goes on, and pays its {prize} into the new season.",
            prize=money(ending.later_prize),
        )
    text = _(
        "Open hands are settled as a Stay, the leaderboard is archived, and everyone restarts "
        "with {amount}. It cannot be undone.",
        amount=money(settings.starting_bankroll),
    )
    title = _("End season {season}?", season=end.season)
    return confirm.ask(title, blocks(text, tournament), end)


def _begun(season: int, obstacle: Obstacle | None, *, finished: bool) -> Screen:
    if finished:
        text = _("`/leaderboard season:{season}` shows the last.", season=season - 1)
    else:
        text = _("Bankrolls are still being reset. The casino opens when that is done.")
    text = blocks(text, refused_post(obstacle) if obstacle else None)
    return confirm.done(_("Season {season} has begun", season=season), text)


def season_podium(season: int, settings: Settings, top: list[Standing]) -> Screen:
    money, named = Money(settings.currency), top[:MOST_ON_A_PODIUM]
    places = (
        place_line(leader.place, who(leader.name, leader.user_id), money.signed(int(leader.score)))
        for leader in named
    )
    afresh = _("Everyone starts again with {amount}.", amount=money(settings.starting_bankroll))
    podium = lines(*places, more_tied(len(top) - len(named)))
    text = blocks(podium or _("Nobody came out ahead, so there is no podium."), afresh)
    return Screen(embed(_("Season {season} is over", season=season), text), ((play_button(),),))


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case seasons.TournamentBegunSince():
            return _(
                "A tournament with a fee has begun since you asked, and would end too. "
                "Nothing was changed: run `/casino season` again."
            )
        case seasons.SeasonIsOver(season):
            return _("Season {season} had already ended, so nothing was changed.", season=season)
    return None
