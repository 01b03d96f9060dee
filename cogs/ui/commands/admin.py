"""Describes the admins' commands for rules, settings and bankrolls."""

from blackjack.rules import PRESETS as RULE_SETS
from cogs.ui.language import N_
from cogs.ui.rules import TITLES

PRESETS = {name: TITLES[name] for name in RULE_SETS}
LOOKS = {
    "text": N_("Cards as text"),
    "emoji": N_("Cards as emojis"),
    "picture": N_("A picture of the table"),
}
OWN_LANGUAGE = N_("Each player's own language")
ANY_TOTAL = N_("any two cards")
