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


class UnreadableFile(Refusal):
    cause: str
    """The reader's own words, which are in English."""


class FileTooLarge(Refusal):
    mebibytes: int
    balances: int


class ImportedMeanwhile(Refusal):
    """The same balances were imported between the preview and Confirm."""


class UploadForgotten(Refusal):
    """The bot could not fetch the file, or has restarted since it did."""
