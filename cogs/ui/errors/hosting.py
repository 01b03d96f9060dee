"""Sentences for the refusals about imports and simulations, which the host's machine limits."""

import re

from casino import refusals as no
from casino.refusals import Refusal
from cogs.ui.errors.amounts import amount_fault
from cogs.ui.language import _, number
from cogs.ui.text import Money, lines, plain, shortened

_CAUSES_SHOWN = 5


def sentence(refusal: Refusal) -> str | None:
    match refusal:
        case no.BadHandCount(error, most):
            advice = _("Give a whole number of hands from 1 to {most}.", most=number(most))
            return f"{amount_fault(error)} {advice}"
        case no.OverCeiling(ceiling=ceiling, currency=currency):
            return _("That would take the bankroll past {most}.", most=Money(currency)(ceiling))
        case no.UnreadableFile(cause):
            return lines(_("That file cannot be read, so nothing was imported."), _quoted(cause))
        case no.FileTooLarge(mebibytes, balances):
            return _(
                "A file may have up to {size} MiB and {balances} balances. Split it, or ask the "
                "host to import it.",
                size=number(mebibytes),
                balances=number(balances),
            )
        case no.ImportedMeanwhile():
            return _(
                "This file was imported after this preview, so it was not added again. "
                "To pay everyone again, send it once more."
            )
        case no.UploadForgotten():
            return _("The bot does not have that file, so nothing was imported. Send it again.")
    return None


def _quoted(cause: str) -> str:
    """Puts the first few of the reader's lines in a quote, with its flags as Discord's options."""
    causes = [line for line in cause.splitlines() if not line.startswith("Nothing")]
    shown = (plain(shortened(line, 220)) for line in causes[:_CAUSES_SHOWN])
    quoted = (re.sub(r"\\?--(key|clamp)", r"`\1`", f"> {line}") for line in shown)
    return shortened(lines(*quoted, "> …" if causes[_CAUSES_SHOWN:] else None), 1800)
