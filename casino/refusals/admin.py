"""Refusals about an admin's orders and settings."""

from blackjack.errors import AmountError
from casino.refusals.base import Refusal


class BadAmount(Refusal):
    option: str
    error: AmountError
    least: int
    most: int
    currency: str


class TooLittleToTake(Refusal):
    balance: int
    on_table: int
    currency: str


class BadCurrency(Refusal):
    longest: int


class LargestBelowSmallest(Refusal):
    smallest: int
    currency: str


class StartBelowSmallest(Refusal):
    smallest: int
    currency: str


class TooManyChannels(Refusal):
    most: int


class NoSuchChannel(Refusal):
    name: str


class NothingToPeekAt(Refusal): ...


class PeekNeeded(Refusal):
    by: tuple[str, ...]


class NoSuchZone(Refusal):
    name: str
