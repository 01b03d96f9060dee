"""Says what is wrong with an amount that someone typed."""

from blackjack.errors import AmountError, Fault
from cogs.ui.language import N_, _
from cogs.ui.text import plain

_FAULTS = {
    Fault.TOO_LONG: N_("That is too long for an amount."),
    Fault.NO_AMOUNT: N_("That is not an amount."),
    Fault.SEPARATORS: N_("That is not an amount: its separators are out of place."),
    Fault.AMBIGUOUS: N_(
        "{typed} is ambiguous: its mark could stand for thousands or for a fraction."
    ),
    Fault.PART_OF_A_CENT: N_("That has a fraction of a cent."),
    Fault.NOT_WHOLE: N_("That is not a whole number."),
    Fault.OUT_OF_RANGE: N_("That is out of range."),
    Fault.BELOW_SMALLEST: N_("That is below the smallest bet."),
    Fault.ABOVE_LARGEST: N_("That is above the largest bet."),
    Fault.OVER_BANKROLL: N_("That is more than you have."),
}


def amount_fault(error: AmountError) -> str:
    return _(_FAULTS[error.fault], typed=plain(error.typed))
