"""Sentences for the refusals about imports and simulations, which the host's machine limits."""

from casino import refusals as no
from casino.refusals import Refusal
from cogs.ui.errors.amounts import amount_fault
from cogs.ui.language import _, number
from cogs.ui.text import Money


def sentence(refusal: Refusal) -> str | None:
    match refusal:
        case no.BadHandCount(error, most):
            advice = _("Give a whole number of hands from 1 to {most}.", most=number(most))
            return f"{amount_fault(error)} {advice}"
        case no.OverCeiling(ceiling=ceiling, currency=currency):
            return _("That would take the bankroll past {most}.", most=Money(currency)(ceiling))
    return None
