"""A server's leaderboard."""

from casino.records import Leaderboard, Unranked
from cogs.dispatch import actions
from cogs.ui.hand import play_button
from cogs.ui.language import N_, _, ngettext, number
from cogs.ui.screen import Screen, embed, pager
from cogs.ui.stats import share
from cogs.ui.text import Money, dotted, who
from db.boards import MIN_HANDS, Ranking, Standing

_TITLES = {
    Ranking.NET: N_("Leaderboard by net winnings"),
    Ranking.BANKROLL: N_("Leaderboard by bankroll"),
    Ranking.WIN_RATE: N_("Leaderboard by win rate"),
    Ranking.ACCURACY: N_("Leaderboard by accuracy"),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def place_line(place: int, name: str, *parts: str | None) -> str:
    return dotted(f"{_MEDALS.get(place) or f'**{number(place)}.**'} {name}", *parts)


def more_tied(count: int) -> str | None:
    if not count:
        return None
    return ngettext("…and {n} more who is tied", "…and {n} more who are tied", count)


def page(user_id: int, board: Leaderboard) -> Screen:
    def line(standing: Standing) -> str:
        restarts = ngettext("{n} restart", "{n} restarts", standing.restarts)
        shown = restarts if standing.restarts and board.by is Ranking.BANKROLL else None
        return place_line(
            standing.place,
            who(standing.name, standing.user_id),
            _score(board, standing.score),
            shown,
        )

    def turn_to(page: int) -> actions.Action:
        return actions.TurnLeaderboard(user_id, board.by, board.season, page)

    title = _(_TITLES[board.by])
    if board.casino.season > 1:
        title = dotted(title, _("Season {season}", season=board.season))
    shown = embed(title, "\n".join(map(line, board.standings)) or _("Nobody is on it yet."))
    own = line(board.own) if isinstance(board.own, Standing) else _why_not(board.own, board.by)
    shown.add_field(name=_("Your place"), value=own)
    turning = pager(board.page, board.more, turn_to, dated=False)
    return Screen(
        shown, ((*turning, play_button()) if board.page or board.more else (play_button(),),)
    )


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
    return _("Finish a hand to get a place.")


def _score(board: Leaderboard, score: float) -> str:
    money = Money(board.casino.settings.currency)
    match board.by:
        case Ranking.NET:
            return money.signed(int(score))
        case Ranking.BANKROLL:
            return money(int(score))
    return share(score)
