"""Refusals about imports and simulations, which the host's machine limits."""

from blackjack.errors import AmountError
from casino.refusals.base import Refusal


class OverCeiling(Refusal):
    user_id: int
    ceiling: int
    currency: str


class BadHandCount(Refusal):
    error: AmountError
    most: int
