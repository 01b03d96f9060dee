"""What Discord's command menu says, and `/help`."""

import re
from collections.abc import Mapping

from blackjack.rules import PRESETS as RULE_SETS
from blackjack.rules import RULES as EVERY_RULE
from cogs.ui.language import N_, NP_, _
from cogs.ui.rules import TITLES
from cogs.ui.screen import Screen, embed, private
from db.boards import Ranking


class Help:
    """A command's name and description, and its options' descriptions."""

    def __init__(self, name: str, description: str, /, **options: str) -> None:
        self.name, self.description, self.options = name, description, options


BET = N_("Such as 25, 12.50, 1.5k, half, 10% or all")
_WHOSE = N_("Whose, if not yours")
_ORDER = {"member": N_("Whose bankroll"), "reason": N_("Kept in the ledger")}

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
STRATEGY = Help("strategy", N_("Show the strategy chart and the house edge"))
SIMULATE = Help(
    "simulate",
    N_("Try a strategy on many hands"),
    strategy=N_("How to play"),
    hands=N_("Such as 5000 or 1m"),
    system=N_("How to bet (default: the same every hand)"),
)
STATS = Help("stats", N_("Show a player's record, and what was luck"), member=_WHOSE)
HISTORY = Help("history", N_("Look through your past hands"))
LEADERBOARD = Help(
    "leaderboard",
    N_("Show this server's best players"),
    by=N_("What to rank by (default: net winnings)"),
    season=N_("A past season"),
)
FAIRNESS = Help(
    "fairness",
    N_("Check that the shuffle is fair"),
    phrase=N_("Mix your own words into the shuffle, and reveal the old seed"),
)
BREAK = Help(
    "break",
    N_("Keep yourself from playing for a while"),
    hours=N_("How long. Nobody can end it early"),
)
TOURNAMENT = Help("tournament", N_("Show the tournament, or play a hand in it"), bet=BET)
SHOP = Help("shop", N_("Buy a role with your winnings"))
MYDATA = Help("mydata", N_("What this bot holds about you"))
MYDATA_EXPORT = Help("export", N_("Get a copy of everything held about you"))
MYDATA_DELETE = Help("delete", N_("Erase everything held about you, in every server"))

CASINO = Help("casino", N_("Run this server's casino"))
CASINO_SETUP = Help("setup", N_("Choose the rules, look, language and channels from menus"))
CASINO_RULES = Help(
    "rules",
    N_("Show or change the house rules"),
    preset=N_("Start from these rules"),
    **{rule.name: rule.summary for rule in EVERY_RULE},
)
CASINO_SETTINGS = Help(
    "settings",
    N_("Show or change the casino's settings"),
    starting_bankroll=N_("What a new or restarting player gets"),
    min_bet=N_("The smallest bet"),
    max_bet=N_("The largest bet"),
    daily_bonus=N_("What /daily gives (0: nothing)"),
    daily_streak=N_("Whether /daily grows with each day in a row"),
    restart_minutes=N_("How long a player who is out waits to restart (0: no wait)"),
    daily_hands=N_("Hands per player per UTC day (0: no limit)"),
    channels=N_("Where games may start: #casino #games, or all. Leave it out to pick from a list"),
    hints=N_("Whether hands have a Hint button"),
    currency=N_("A sign, a word or an emoji, such as € or chips"),
    language=N_("The language of public messages"),
    cards=N_("Cards as text, as emojis, or as a picture of the table"),
)
CASINO_GIVE = Help(
    "give", N_("Add to a player's bankroll"), amount=N_("Such as 500 or 1.5k"), **_ORDER
)
CASINO_TAKE = Help(
    "take", N_("Take from a player's bankroll"), amount=N_("Such as 500, 1.5k or all"), **_ORDER
)
CASINO_RESET = Help(
    "reset",
    N_("Settle a player's open round as a Stay, and reset their bankroll"),
    amount=N_("Default: the starting bankroll"),
    **_ORDER,
)
CASINO_LEDGER = Help(
    "ledger",
    N_("Page through every change of a bankroll"),
    member=N_("Only this player's"),
    admins=N_("Only admins' changes"),
)
CASINO_SEASON = Help("season", N_("Archive the leaderboard and restart everyone"))

CASINO_BAN = Help(
    "ban",
    N_("Keep a member from play, prizes and boards"),
    member=N_("Which member"),
    reason=N_("They are told this"),
)
CASINO_UNBAN = Help("unban", N_("Let a banned member play again"), member=N_("Which member"))
CASINO_TOURNAMENT = Help("tournament", N_("Run a tournament"))
TOURNAMENT_START = Help(
    "start",
    N_("Open a tournament in this channel"),
    hands=N_("How many hands each player gets"),
    hours=N_("How long it lasts"),
    chips=N_("What each player starts with (default: 1000)"),
    fee=N_("What entering costs. It goes into the pot"),
    prize=N_("What the house adds to the pot"),
    role=N_("A role for the winner, until the next tournament ends"),
    weekly=N_("Start it again at this time every week"),
)
TOURNAMENT_END = Help("end", N_("End the tournament now, and pay its pot"))
TOURNAMENT_CANCEL = Help("cancel", N_("Call the tournament off, and give the fees back"))
TOURNAMENT_RESULTS = Help("results", N_("Download the last tournament's places as CSV"))
CASINO_REWARD = Help("reward", N_("Offer roles"))
REWARD_ADD = Help(
    "add",
    N_("Sell a role, or let the season's best players hold it"),
    role=N_("Which role"),
    price=N_("Such as 500 or 1.5k"),
    days=N_("How long a purchase lasts (default: for good)"),
    rank=N_("How many of the season's top players hold it"),
)
REWARD_REMOVE = Help("remove", N_("Stop offering a role"), role=N_("Which role"))
REWARD_LIST = Help("list", N_("Show the roles on offer, and why any could not be given"))

LOCAL_NAMES = (
    NP_("command", "table"),
    NP_("command", "balance"),
    NP_("command", "daily"),
    NP_("command", "rules"),
    NP_("command", "help"),
    NP_("command", "practice"),
    NP_("command", "strategy"),
    NP_("command", "stats"),
    NP_("command", "history"),
    NP_("command", "leaderboard"),
    NP_("command", "tournament"),
    NP_("command", "shop"),
    NP_("command", "break"),
)
"""Discord still finds these by their English names, which is why sentences can use those."""

PRESETS = {name: TITLES[name] for name in RULE_SETS}
LOOKS = {
    "text": N_("Cards as text"),
    "emoji": N_("Cards as emojis"),
    "picture": N_("A picture of the table"),
}
OWN_LANGUAGE = N_("Each player's own language")
STRATEGIES = {
    "simple": N_("Simple: hits below 17, like the dealer"),
    "beta": N_("Beta: hits up to 14, and on until it reaches a high dealer's card plus 10"),
    "dhand": N_("Dhand: hits below 11, and above 11 against a 7 or higher"),
    "basic": N_("Basic: follows the strategy chart"),
    "optimal": N_("Optimal: makes the best move for the exact cards"),
}
SYSTEMS = {
    "martingale": N_("Martingale: doubles the bet after each loss"),
    "paroli": N_("Paroli: doubles the bet after a win, until the third"),
}
ANY_TOTAL = N_("any two cards")
RANKINGS = {
    Ranking.NET: N_("net winnings"),
    Ranking.BANKROLL: N_("bankroll"),
    Ranking.WIN_RATE: N_("win rate"),
    Ranking.ACCURACY: N_("accuracy"),
}


def overview(command_ids: Mapping[str, int]) -> Screen:
    def clickable(text: str) -> str:
        def mention(named: re.Match[str]) -> str:
            command_id = command_ids.get(named[1].split()[0])
            return f"</{named[1]}:{command_id}>" if command_id else named[0]

        return re.sub(r"`/([a-z ]+)`", mention, text)

    sections = {
        _("Play"): (
            _("`/table` plays one dealer with friends"),
            _("`/balance` and `/daily` show and top up your bankroll"),
            _("`/tournament` and `/shop` show what this server has on offer"),
            _("`/rules` explains the game"),
        ),
        _("Get better"): (
            _("`/strategy` shows the best move for every hand"),
            _("`/practice` drills decisions, with nothing at stake"),
            _("`/simulate` tries a strategy on millions of hands"),
            _("`/coach` turns the note after a mistake on or off"),
        ),
        _("Your record"): (
            _("`/stats`, `/history` and `/leaderboard` tell luck from skill"),
            _("`/fairness` explains how `/history` checks any hand's cards"),
        ),
        _("Controls"): (
            _("`/break` keeps you from playing for a while"),
            _("`/mydata export` and `/mydata delete` cover what is held about you"),
            _("`/casino setup` lets admins add double, split and pictures"),
        ),
    }
    intro = _("Type `/blackjack`, place a bet, then press **Hit** or **Stay**.")
    shown = embed(_("Blackjack"), clickable(intro))
    for name, lines in sections.items():
        shown.add_field(name=name, value=clickable("\n".join(lines)), inline=False)
    footer = _("Chips are play money. They cannot be bought, sold or redeemed.")
    return private(shown.set_footer(text=footer))
