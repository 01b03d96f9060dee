"""Tells a tournament's player what they still need for a place."""

from cogs.shared.language import _, ngettext
from cogs.shared.text import lines
from db.entrants import Needs


def still_needed(needs: Needs) -> str | None:
    if needs.is_too_late:
        return lines(
            _("You can no longer get a place."),
            _("Too few of your hands count.") if needs.hands else None,
            _("Your score is zero.") if needs.a_score else None,
        )
    hands = ngettext(
        "Play {n} more hand for a place.", "Play {n} more hands for a place.", needs.hands
    )
    score = _("You need a score above zero.")
    return lines(hands if needs.hands else None, score if needs.a_score else None) or None


def timeouts_do_not_count() -> str:
    return _("A hand that times out does not count as played.")
