"""A server's leaderboard."""

from casino.players.records import Leaderboard, Unranked
from cogs.dispatch import actions
from cogs.ui.language import N_, _, ngettext, number
from cogs.ui.screen import Screen, embed, pager
from cogs.ui.stats import share
from cogs.ui.text import Money, dotted, lines, who
from db.boards import MIN_HANDS, Ranking, Standing
from db.casinos import Settings

_TITLES = {
    Ranking.NET: N_("Leaderboard by net winnings"),
    Ranking.BANKROLL: N_("Leaderboard by bankroll"),
    Ranking.WIN_RATE: N_("Leaderboard by win rate"),
    Ranking.ACCURACY: N_("Leaderboard by accuracy"),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def place_line(place: int, name: str, *parts: str | None) -> str:
    return dotted(f"{_MEDALS.get(place) or f'**{number(place)}.**'} {name}", *parts)


def page(user_id: int, board: Leaderboard) -> Screen:
    def line(one: Standing) -> str:
        restarts = ngettext("{n} restart", "{n} restarts", one.restarts)
        shown = restarts if one.restarts and board.by is Ranking.BANKROLL else None
        return place_line(one.place, who(one.name, one.user_id), _score(board, one.score), shown)

    def turn_to(page: int) -> actions.Action:
        return actions.TurnLeaderboard(user_id, board.by, board.season, page)

    title = _(_TITLES[board.by])
    if board.casino.season > 1:
        title = dotted(title, _("Season {season}", season=board.season))
    shown = embed(title, "\n".join(map(line, board.standings)) or _("Nobody is on it yet."))
    own = line(board.own) if isinstance(board.own, Standing) else _why_not(board.own, board.by)
    shown.add_field(name=_("Your place"), value=own)
    turning = pager(board.page, board.more, turn_to, dated=False)
    return Screen(shown, (turning,) if board.page or board.more else ())


def season_podium(season: int, settings: Settings, top: list[Standing]) -> Screen:
    money = Money(settings.currency)
    places = (
        place_line(one.place, who(one.name, one.user_id), money.signed(int(one.score)))
        for one in top
    )
    afresh = _("Everyone starts again with {amount}.", amount=money(settings.starting_bankroll))
    return Screen(embed(_("Season {season} is over", season=season), lines(*places, afresh)))


def _why_not(why: Unranked, by: Ranking) -> str:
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
    return _("A place takes one finished hand in the season.")


def _score(board: Leaderboard, score: float) -> str:
    money = Money(board.casino.settings.currency)
    match board.by:
        case Ranking.NET:
            return money.signed(int(score))
        case Ranking.BANKROLL:
            return money(int(score))
    return share(score)
