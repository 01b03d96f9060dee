"""Describes the admins' commands for rules, settings and bankrolls."""

from blackjack.rules import PRESETS as RULE_SETS
from blackjack.rules import RULES as EVERY_RULE
from cogs.ui.commands.base import Help
from cogs.ui.language import N_
from cogs.ui.rules import TITLES

_ORDER = {
    "member": N_("Whose bankroll"),
    "reason": N_("Kept in the ledger. The player can read it"),
}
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
    daily_hands=N_("Hands per player per day (0: no limit)"),
    channels=N_("Where games may start: #casino #games, or all. Leave it out to pick from a list"),
    hints=N_("Whether hands have a Hint button"),
    currency=N_("A sign, a word or an emoji, such as € or chips"),
    language=N_("The language of public messages"),
    cards=N_("Cards as text, as emojis, or as a picture of the table"),
    suspense=N_("Whether the dealer shows one card at a time on big hands and at tables"),
    time_zone=N_("Whose midnight starts a new day, such as Europe/Berlin (default: UTC)"),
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
PRESETS = {name: TITLES[name] for name in RULE_SETS}
LOOKS = {
    "text": N_("Cards as text"),
    "emoji": N_("Cards as emojis"),
    "picture": N_("A picture of the table"),
}
OWN_LANGUAGE = N_("Each player's own language")
ANY_TOTAL = N_("any two cards")
