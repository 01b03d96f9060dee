"""Describes the commands for past hands and their proof."""

from cogs.ui.commands.base import Help
from cogs.ui.language import N_

HISTORY = Help("history", N_("Look through your past hands"))
FAIRNESS = Help(
    "fairness",
    N_("Get a code that lets you check your next hands"),
    phrase=N_("Mix your own words into the shuffle"),
)
