"""Describes the players' everyday commands."""

from cogs.ui.commands.base import BET, Help
from cogs.ui.language import N_
from db.boards import Ranking

_WHOSE = N_("Whose, if not yours")
BLACKJACK = Help("blackjack", N_("Play a hand of blackjack"), bet=BET)
TABLE = Help("table", N_("Join this channel's table, or open one for up to seven players"), bet=BET)
BALANCE = Help("balance", N_("Show a bankroll"), member=_WHOSE)
DAILY = Help("daily", N_("Collect today's bonus"))
RULES = Help(
    "rules",
    N_("Explain the rules in force"),
    preset=N_("Choose the rules for your personal bankroll"),
)
HELP = Help("help", N_("List what this bot can do"))
COACH = Help(
    "coach",
    N_("Turn the note after a costly mistake on or off"),
    notes=N_("Whether a finished hand mentions a better move"),
)
PRACTICE = Help("practice", N_("Drill decisions, with nothing at stake"))
STATS = Help("stats", N_("Show a player's record, and what was luck"), member=_WHOSE)
LEADERBOARD = Help(
    "leaderboard",
    N_("Show this server's best players"),
    by=N_("What to rank by (default: net winnings)"),
    season=N_("A past season"),
)
BREAK = Help(
    "break",
    N_("Keep yourself from playing for a while"),
    hours=N_("How long. Nobody can end it early"),
)
RANKINGS = {
    Ranking.NET: N_("net winnings"),
    Ranking.BANKROLL: N_("bankroll"),
    Ranking.WIN_RATE: N_("win rate"),
    Ranking.ACCURACY: N_("accuracy"),
}
