"""The errors and results that the `BlackjackBank` cog gives to the bot that hosts it.

They are in this package because reloading the extension makes all of its own classes anew, and a
host's `except` would then no longer match them.
"""

from dataclasses import dataclass
from enum import StrEnum

from blackjack.errors import BlackjackError
from blackjack.hand import Outcome
from blackjack.money import MAX_AMOUNT, decimal

__all__ = ["BankError", "KeyReused", "Overdraft", "Result", "Unavailable", "UnknownServer"]


class Cause(StrEnum):
    """These messages are for the other bot's programmer, so they are not translated."""

    BAD_ID = "An id must be a Discord id, as a whole number."
    NOT_CENTS = "The amount must be a whole number of cents, as an int."
    TOO_LARGE = (
        f"Neither a payment nor the bankroll that it adds to may pass {MAX_AMOUNT // 100:,}."
    )
    BAD_KEY = "The key must be text of 1 to {most} characters."
    BAD_REASON = "The reason must be text of at most {most} characters."
    OTHER_AMOUNT = "That key was already used for another amount."
    OTHER_USER = "That key was already used for another user."
    NOT_IN_SERVER = "The bot is not in that server."
    NO_SERVER = "No server was given, as in a DM. Personal bankrolls are out of reach."
    NOT_READY = "Discord has not yet told the bot which servers it is in."
    CLOSED = "An import or a new season is under way in that server."
    UNLOADED = "The bank has stopped. After a reload, call get_cog again."


class BankError(BlackjackError):
    """The bank refused, and the message says why."""


class Overdraft(BankError):
    """The charge is more than `balance`, which is in cents."""

    def __init__(self, balance: int) -> None:
        super().__init__(balance)
        self.balance = balance

    def __str__(self) -> str:
        return f"That would overdraw the bankroll, which has {decimal(self.balance)}."


class KeyReused(BankError):
    """The key belongs to another payment in this server."""


class UnknownServer(BankError):
    """The bot is not in that server."""


class Unavailable(BankError):
    """The bank cannot answer now. A payment may have been made, so retry with the same key."""


@dataclass(frozen=True, slots=True)
class Result:
    """One player's part in a settled round. Amounts are in cents."""

    guild_id: int | None
    """This is None for a personal bankroll."""
    user_id: int
    round_id: int
    outcomes: tuple[Outcome, ...]
    """There is one for each hand, so a split has several."""
    stake: int
    """This is the bet with any double, split and insurance."""
    net: int
    balance: int
