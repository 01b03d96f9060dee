"""Asking before something that cannot be undone."""

from discord import ButtonStyle

from cogs.dispatch import actions
from cogs.ui.language import _
from cogs.ui.screen import LOSS, QUIET, Button, Screen, embed, private


def ask(title: str, text: str, action: actions.Expiring) -> Screen:
    confirm = Button(_("Confirm"), action, ButtonStyle.danger)
    cancel = Button(_("Cancel"), actions.Cancel(action.owner))
    return private(embed(title, text, LOSS), (confirm, cancel))


def done(title: str, text: str) -> Screen:
    return private(embed(title, text, QUIET))


def cancelled() -> Screen:
    return done(_("Cancelled"), _("Nothing was changed."))
