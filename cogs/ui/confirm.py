"""Asking before something that cannot be undone."""

from discord import ButtonStyle

from cogs.ui.screen import LOSS, QUIET, Button, Place, Screen, action, card
from db.errors import RefusedError

VALID_SECONDS = 15 * 60


def ask(title: str, text: str, name: str, owner: int, now: float, *arguments: object) -> Screen:
    """The action gets the owner, the time of asking and the arguments."""
    confirm = Button("Confirm", action(name, owner, int(now), *arguments), ButtonStyle.danger)
    cancel = Button("Cancel", action("cancel", owner))
    return Screen(card(title, text, LOSS), ((confirm, cancel),), place=Place.PRIVATE)


def require_recent(asked_at: int, now: float) -> None:
    """A button carries the rights that its owner had when asking, so it must not last."""
    if now - asked_at > VALID_SECONDS:
        raise RefusedError(
            "That button has expired, and nothing was changed. Run the command again."
        )


def done(title: str, text: str) -> Screen:
    return Screen(card(title, text, QUIET), place=Place.PRIVATE)
