"""Describes the commands for the strategy chart, simulations, imports and exports."""

from cogs.ui.commands.base import Help
from cogs.ui.language import N_

STRATEGY = Help("strategy", N_("Show the strategy chart and the house edge"))
SIMULATE = Help(
    "simulate",
    N_("Try a strategy on many hands"),
    strategy=N_("How to play"),
    hands=N_("How many hands to play"),
    system=N_("How to bet (default: the same every hand)"),
)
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
CASINO_IMPORT = Help(
    "import",
    N_("Bring in balances from a spreadsheet or another bot"),
    file=N_("CSV or JSON with user ids and balances, up to 2 MiB"),
    add=N_("Add to balances instead of replacing them"),
    key=N_("The column or key that holds the balance, if several could"),
    clamp=N_("Bring negative and oversized amounts into range"),
)
CASINO_EXPORT = Help("export", N_("Download this server's balances as CSV"))
