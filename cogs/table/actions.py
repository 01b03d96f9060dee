"""The buttons of a table between rounds."""

from cogs.round.moves import InRound
from cogs.shared.actions import Action, entered


class OpenTable(Action, name="table-open"):
    """Does what `/table` does, for whoever presses it."""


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
