"""Describes the commands for tournaments, roles, seasons, bans and a player's data."""

from cogs.ui.commands.base import BET, Help
from cogs.ui.language import N_

TOURNAMENT = Help("tournament", N_("Show the tournament, or play a hand in it"), bet=BET)
SHOP = Help("shop", N_("Buy a role with your winnings"))
MYDATA = Help("mydata", N_("What this bot holds about you"))
MYDATA_EXPORT = Help("export", N_("Get a copy of everything held about you"))
MYDATA_DELETE = Help("delete", N_("Erase everything held about you, in every server"))
CASINO_SEASON = Help("season", N_("Archive the leaderboard and restart everyone"))
CASINO_BAN = Help(
    "ban",
    N_("Keep a member from play, prizes and boards"),
    member=N_("Which member"),
    reason=N_("They are told this"),
)
CASINO_BANS = Help("bans", N_("List the members who are banned"))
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
    new_role=N_("Make a role with this name for the winner, until the next tournament ends"),
    role=N_("Or use a role that exists"),
    weekly=N_("Start it again at this time every week"),
    sealed=N_("Keep hands and scores private until the end (default: if it has a fee)"),
)
TOURNAMENT_END = Help("end", N_("End the tournament now, and pay its pot"))
TOURNAMENT_CANCEL = Help("cancel", N_("Call the tournament off, and give the fees back"))
TOURNAMENT_RESULTS = Help("results", N_("Download the last tournament's places as CSV"))
CASINO_REWARD = Help("reward", N_("Offer roles"))
REWARD_ADD = Help(
    "add",
    N_("Sell a role, or let the season's best players hold it"),
    new_role=N_("Make a role with this name and no permissions"),
    role=N_("Or use a role that exists"),
    price=N_("Such as 500 or 1.5k"),
    days=N_("How long a purchase lasts (default: for good)"),
    rank=N_("How many of the season's top players hold it"),
)
REWARD_REMOVE = Help("remove", N_("Stop offering a role"), role=N_("Which role"))
REWARD_LIST = Help("list", N_("Show the roles on offer, and why any could not be given"))
