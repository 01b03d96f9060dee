"""Sentences for the refusals about buttons and commands of any kind."""

from casino import refusals as no
from casino.refusals import Refusal
from cogs.ui.language import N_, _, ngettext
from cogs.ui.text import when

PLAIN: dict[type[Refusal], str] = {
    no.AlreadyConfirmed: N_("You had already pressed Confirm, and that went through."),
    no.AlreadyCancelled: N_("You had already pressed Cancel, so nothing was changed."),
    no.UnknownControl: N_("I don't know that button. `/help` lists what I can do."),
    no.NotYourButton: N_("That's not your button: it is for whoever ran the command."),
    no.Expired: N_("That button has expired, and nothing was changed. Run the command again."),
    no.Restarting: N_("The bot is restarting, so nothing was changed. Try again shortly."),
}


def sentence(refusal: Refusal) -> str | None:
    match refusal:
        case no.TooFast(per_minute, until):
            return ngettext(
                "Slow down: the limit is {n} click a minute. Try again {when}.",
                "Slow down: the limit is {n} clicks a minute. Try again {when}.",
                per_minute,
                when=when(until),
            )
        case no.CoolingDown(until):
            return _("You can use that command again {when}.", when=when(until))
    return None
