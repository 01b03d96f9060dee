"""A server's leaderboard."""

from casino.players.records import Leaderboard
from cogs.dispatch import actions
from cogs.ui.language import N_, _, number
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
_NEEDS = {
    Ranking.WIN_RATE: N_("A place takes {least} hands."),
    Ranking.ACCURACY: N_("A place takes {least} hands and {least} decisions."),
}


def page(user_id: int, board: Leaderboard) -> Screen:
    def line(standing: Standing) -> str:
        name = who(standing.name, standing.user_id)
        return f"**{number(standing.place)}.** {name} · {_score(board, standing.score)}"

    def turn_to(page: int) -> actions.Action:
        return actions.TurnLeaderboard(user_id, board.by, board.season, page)

    title = _(_TITLES[board.by])
    if board.casino.season > 1:
        title = dotted(title, _("Season {season}", season=board.season))
    shown = embed(title, "\n".join(map(line, board.standings)) or _("Nobody is on it yet."))
    own = line(board.own) if board.own else _("You are not on it.")
    shown.add_field(name=_("Your place"), value=own)
    if board.by in _NEEDS:
        shown.set_footer(text=_(_NEEDS[board.by], least=MIN_HANDS))
    turning = pager(board.page, board.more, turn_to, dated=False)
    return Screen(shown, (turning,) if board.page or board.more else ())


def _score(board: Leaderboard, score: float) -> str:
    money = Money(board.casino.settings.currency)
    match board.by:
        case Ranking.NET:
            return money.signed(int(score))
        case Ranking.BANKROLL:
            return money(int(score))
    return share(score)
