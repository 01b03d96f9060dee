"""The one place where a refusal or a failure becomes a sentence."""

from casino.refusals import Refusal
from cogs.ui.errors import admin, controls, events, fairness, hosting, play, players
from cogs.ui.language import _
from db.errors import StorageError, UncertainError

_PLAIN = play.PLAIN | controls.PLAIN | players.PLAIN | fairness.PLAIN | events.PLAIN | admin.PLAIN
"""These sentences have nothing to fill in."""


def busy() -> str:
    return _("The casino is busy, so nothing was changed. Try again in a moment.")


def failed(error: Exception, reference: str) -> str:
    if isinstance(error, UncertainError):
        what = _(
            "The disk failed, and it is not known whether that was saved. "
            "Check `/blackjack` or `/balance` in a minute, before you try again."
        )
    elif isinstance(error, StorageError):
        what = _("That could not be saved, so nothing was changed. Try again in a moment.")
    else:
        what = _("Something went wrong. Your bankroll is safe: `/blackjack` shows where you are.")
    where = _("The host can look up reference `{reference}`.", reference=reference)
    return f"{what} {where}"


def refused(refusal: Refusal) -> str:
    if type(refusal) in _PLAIN:
        return _(_PLAIN[type(refusal)])
    for topic in (play, controls, players, fairness, events, admin, hosting):
        if sentence := topic.sentence(refusal):
            return str(sentence)
    raise NotImplementedError(type(refusal).__name__)
