"""Describes the players' everyday commands."""

from cogs.ui.language import N_
from db.boards import Ranking

RANKINGS = {
    Ranking.NET: N_("net winnings"),
    Ranking.BANKROLL: N_("bankroll"),
    Ranking.WIN_RATE: N_("win rate"),
    Ranking.ACCURACY: N_("accuracy"),
}
