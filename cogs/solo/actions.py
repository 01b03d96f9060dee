"""The buttons of a solo game between hands."""

from casino.play.moves import NotYourHand
from cogs.shared.actions import Owned, entered


class OfOwnGame(Owned):
    def require_allowed(self, user_id: int, now: float) -> None:
        if user_id != self.owner:
            raise NotYourHand


class AskBet(OfOwnGame, name="bet"):
    ticket: int


class DealTyped(OfOwnGame, name="bet-typed"):
    ticket: int
    bet: str = entered("")


class Deal(OfOwnGame, name="deal"):
    ticket: int
    bet: int


class Restart(OfOwnGame, name="restart"):
    last_entry: int


class Leave(OfOwnGame, name="leave"): ...
