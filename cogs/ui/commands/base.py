"""How a command is described, and which commands have names in other languages."""

from cogs.ui.language import N_, NP_

BET = N_("Such as 25, 12.50, 1.5k, half, 10% or all")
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
"""These commands have a name in each language. Sentences get it from `cogs/ui/language.py`."""
