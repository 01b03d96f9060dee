"""Sentences for the refusals about phrases, seeds and receipts."""

from casino import refusals as no
from casino.refusals import Refusal
from cogs.ui.language import N_, _

PLAIN: dict[type[Refusal], str] = {
    no.SeedInUse: N_("Finish your open hand first: its seed would give its cards away."),
    no.StillPlaying: N_("That hand is still being played."),
}


def sentence(refusal: Refusal) -> str | None:
    match refusal:
        case no.BadPhrase(longest):
            return _("A phrase is 1 to {longest} characters on one line.", longest=longest)
    return None
