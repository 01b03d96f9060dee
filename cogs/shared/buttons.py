"""Buttons that many features' screens have."""

from discord import ButtonStyle

from cogs.shared.actions import Action, Owned
from cogs.shared.language import _
from cogs.shared.screen import Button


class SitDown(Action, name="play"):
    """Does what `/blackjack` does, for whoever presses it."""


def play_button() -> Button:
    """Returns a button that gives whoever presses it a game of their own, in a new message."""
    return Button(_("Play"), SitDown(), ButtonStyle.success)


class ClaimDaily(Action, name="daily"):
    """Does what `/daily` does, for whoever presses it."""


class StartPractice(Action, name="practice"):
    """Does what `/practice` does, for whoever presses it."""


class CheckHand(Owned, name="check"):
    round_id: int
