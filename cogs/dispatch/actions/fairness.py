"""The controls of the history and of checking a hand."""

from cogs.dispatch.actions.base import Owned, entered


class TurnHistory(Owned, name="history"):
    page: int


class OpenHand(Owned, name="past-hand"):
    page: int
    round_id: int = entered(0)


class GetReceipt(Owned, name="receipt"):
    round_id: int


class CheckHand(Owned, name="check"):
    round_id: int


class GetPage(Owned, name="check-page"):
    round_id: int


class ShowCode(Owned, name="code"): ...


class GetNewCode(Owned, name="new-code"): ...


class ExplainFairness(Owned, name="fairness-explained"): ...


class AskPhrase(Owned, name="phrase"): ...


class SetPhrase(Owned, name="phrase-typed"):
    phrase: str = entered("")
