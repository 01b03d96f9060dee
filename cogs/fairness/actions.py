"""The buttons that lead from a code to a checked hand."""

from cogs.shared.actions import Owned, entered


class GetReceipt(Owned, name="receipt"):
    round_id: int


class GetPage(Owned, name="check-page"):
    round_id: int


class ShowCode(Owned, name="code"): ...


class GetNewCode(Owned, name="new-code"): ...


class ExplainFairness(Owned, name="fairness-explained"): ...


class AskPhrase(Owned, name="phrase"): ...


class SetPhrase(Owned, name="phrase-typed"):
    phrase: str = entered("")
