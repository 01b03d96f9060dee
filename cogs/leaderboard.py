"""`/leaderboard`: a server's best players."""

from contextlib import nullcontext
from functools import partial

from discord import app_commands

from casino import Refusal, records
from casino.records import Leaderboard, Unranked
from cogs.shared import names
from cogs.shared.actions import Action, entered
from cogs.shared.buttons import play_button
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import choices, command, servers_only
from cogs.shared.language import N_, _, ngettext, number, publicly
from cogs.shared.refusals import explains
from cogs.shared.request import Request
from cogs.shared.screen import Menu, Screen, embed, own_copy, pager
from cogs.shared.text import Money, dotted, share, who
from db.boards import MIN_HANDS, Ranking, Standing

_RANKINGS = {
    Ranking.NET: N_("net winnings"),
    Ranking.BANKROLL: N_("bankroll"),
    Ranking.WIN_RATE: N_("win rate"),
    Ranking.ACCURACY: N_("accuracy"),
}

_TITLES = {
    Ranking.NET: N_("Leaderboard by net winnings"),
    Ranking.BANKROLL: N_("Leaderboard by bankroll"),
    Ranking.WIN_RATE: N_("Leaderboard by win rate"),
    Ranking.ACCURACY: N_("Leaderboard by accuracy"),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class TurnLeaderboard(Action, name="leaderboard"):
    caller: int
    by: Ranking
    season: int
    page: int


class PickLeaderboard(Action, name="leaderboard-by"):
    caller: int
    season: int
    by: Ranking = entered(Ranking.NET)


class LeaderboardCog(CasinoCog):
    @servers_only
    @app_commands.choices(by=choices(_RANKINGS))
    @command(
        "leaderboard",
        N_("Show this server's best players"),
        by=N_("What to rank by (default: net winnings)"),
        season=N_("A past season"),
    )
    async def show_leaderboard(
        self,
        request: Request,
        by: str | None = None,
        season: app_commands.Range[int, 1] | None = None,
    ) -> Screen:
        ranking = Ranking(by) if by else None
        return await self._show(request, request.user_id, ranking, season or 0, 0)

    @handles(TurnLeaderboard)
    async def turn_leaderboard(self, request: Request, to: TurnLeaderboard) -> Screen:
        return await self._show(request, to.caller, to.by, to.season, to.page)

    @handles(PickLeaderboard)
    async def pick_leaderboard(self, request: Request, picked: PickLeaderboard) -> Screen:
        return await self._show(request, picked.caller, picked.by, picked.season, 0)

    async def _show(
        self, request: Request, asked_by: int, by: Ranking | None, season: int, page: int
    ) -> Screen:
        read = partial(records.leaderboard, caller=request.caller, by=by, season=season, page=page)
        board = await request.scan(read)
        if await names.look_up(self.services, request, board.standings):
            board = await request.scan(read)
        is_theirs = asked_by == request.user_id
        with publicly(board.casino.settings) if is_theirs else nullcontext():
            return own_copy(_page(request.user_id, board), is_theirs=is_theirs)


def _page(user_id: int, board: Leaderboard) -> Screen:
    def line(standing: Standing) -> str:
        restarts = ngettext("{n} restart", "{n} restarts", standing.restarts)
        shown = restarts if standing.restarts and board.by is Ranking.BANKROLL else None
        return place_line(
            standing.place,
            who(standing.name, standing.user_id),
            _score(board, standing.score),
            shown,
            has_won=standing.score > 0,
        )

    def turn_to(page: int) -> Action:
        return TurnLeaderboard(user_id, board.by, board.season, page)

    title = _(_TITLES[board.by])
    if board.casino.season > 1:
        title = dotted(title, _("Season {season}", season=board.season))
    is_over = board.season < board.casino.season
    nobody = _("Nobody had a place in that season.") if is_over else _("Nobody is on it yet.")
    shown = embed(title, "\n".join(map(line, board.standings)) or nobody)
    if isinstance(board.own, Standing):
        shown.add_field(name=_("Your place"), value=line(board.own))
    elif not (is_over and board.own is Unranked.TOO_FEW):  # it is too late to play for a place
        shown.add_field(name=_("Your place"), value=_why_unranked(board.own, board.by))
    turning = pager(board.page, board.more, turn_to, dated=False)
    buttons = (*turning, play_button()) if board.page or board.more else (play_button(),)
    others = tuple((_(name), by.value) for by, name in _TITLES.items() if by is not board.by)
    menu = Menu(_("Other leaderboards"), PickLeaderboard(user_id, board.season), others)
    return Screen(shown, ((menu,), buttons))


def _why_unranked(why: Unranked, by: Ranking) -> str:
    if why is Unranked.BANNED:
        return _("An admin has banned you from this casino.")
    if why is Unranked.ERASED:
        return _("You deleted your data in this season, which keeps you off its boards.")
    if by is Ranking.ACCURACY:
        return _(
            "A place takes {least} hands and {least} decisions in the season.", least=MIN_HANDS
        )
    if by is Ranking.WIN_RATE:
        return _("A place takes {least} hands in the season.", least=MIN_HANDS)
    return _("Finish a hand to get a place.")


def place_line(place: int, name: str, *parts: str | None, has_won: bool = True) -> str:
    """A medal is for having won something, and not for having lost least."""
    medal = _MEDALS.get(place) if has_won else None
    return dotted(f"{medal or f'**{number(place)}.**'} {name}", *parts)


def more_tied(count: int) -> str | None:
    if not count:
        return None
    return ngettext("…and {n} more who is tied", "…and {n} more who are tied", count)


def _score(board: Leaderboard, score: float) -> str:
    money = Money(board.casino.settings.currency)
    match board.by:
        case Ranking.NET:
            return money.signed(int(score))
        case Ranking.BANKROLL:
            return money(int(score))
    return share(score)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case records.NoSuchSeason(season, current):
            text = _("There is no season {season} yet: this is season {current}.")
            return text.format(season=season, current=current)
    return None
