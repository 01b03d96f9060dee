"""Describes the commands for the strategy chart, simulations, imports and exports."""

from cogs.ui.language import N_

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
