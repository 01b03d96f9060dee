"""The controls of a solo game and of a table."""

from blackjack.round import Move
from casino import refusals
from cogs.dispatch.actions.base import Action, Owned, entered


class SitDown(Action, name="play"):
    """Does what `/blackjack` does, for whoever presses it."""


class OpenTable(Action, name="table-open"):
    """Does what `/table` does, for whoever presses it."""


class OfOwnGame(Owned):
    def require_allowed(self, user_id: int, now: float) -> None:
        if user_id != self.owner:
            raise refusals.NotYourHand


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


class InRound(Action):
    round_id: int
    step: int

    @property
    def game_id(self) -> int:
        return self.round_id


class Play(InRound, name="move"):
    move: Move


class Hint(InRound, name="hint"): ...


class Skip(InRound, name="skip"): ...


class Review(InRound, name="review"): ...


class AtTable(Action):
    table_id: int
    deals: int

    @property
    def game_id(self) -> int:
        return self.table_id


class AskTableBet(AtTable, name="table-join"): ...


class JoinTable(AtTable, name="table-bet"):
    bet: str = entered("")


class QuickBet(AtTable, name="table-quick"):
    bet: int


class SameBet(AtTable, name="table-again"): ...


class LeaveTable(AtTable, name="table-leave"): ...


class DealTable(AtTable, name="table-deal"): ...
