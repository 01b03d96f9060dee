"""Describes the commands for past hands and their proof."""

from cogs.ui.commands.base import Help
from cogs.ui.language import N_

HISTORY = Help("history", N_("Look through your past hands"))
FAIRNESS = Help(
    "fairness",
    N_("Check that the shuffle is fair"),
    phrase=N_("Mix your own words into the shuffle, and reveal the old seed"),
)
