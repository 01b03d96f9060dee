"""Asking before something that cannot be undone."""

from typing import Generic, TypeVar

from discord import ButtonStyle

from casino import Refusal, confirmations
from cogs.shared.actions import Expiring, Owned
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.language import _
from cogs.shared.refusals import explains
from cogs.shared.request import Request
from cogs.shared.screen import LOSS, QUIET, Button, Screen, embed, private

Question = TypeVar("Question")


class Cancel(Owned, name="cancel"): ...


class CancelCog(CasinoCog):
    @handles(Cancel)
    async def cancel(self, request: Request, _cancel: Cancel) -> Screen:
        await request.write(confirmations.answer, request.caller, confirmed=False)
        return cancelled()


def ask(title: str, text: str, action: Expiring) -> Screen:
    confirm = Button(_("Confirm"), action, ButtonStyle.danger)
    cancel = Button(_("Cancel"), Cancel(action.owner))
    return private(embed(title, text, LOSS), (confirm, cancel))


def done(title: str, text: str) -> Screen:
    return private(embed(title, text, QUIET))


def cancelled() -> Screen:
    return done(_("Cancelled"), _("Nothing was changed."))


class Pending(Generic[Question]):
    """Keeps each question in memory for as long as its button works, so each has to be small."""

    def __init__(self) -> None:
        self._asked: dict[int, tuple[float, Question]] = {}

    def keep(self, key: int, question: Question, asked_at: float) -> None:
        oldest = asked_at - Expiring.SECONDS
        self._asked = {other: kept for other, kept in self._asked.items() if kept[0] >= oldest}
        self._asked[key] = (asked_at, question)

    def get(self, key: int) -> Question | None:
        return self._asked[key][1] if key in self._asked else None

    def forget(self, key: int) -> None:
        self._asked.pop(key, None)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case confirmations.AlreadyConfirmed():
            return _("You had already pressed Confirm, and that went through.")
        case confirmations.AlreadyCancelled():
            return _("You had already pressed Cancel, so nothing was changed.")
    return None
