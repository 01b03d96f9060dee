"""Errors whose message is written for the person who caused them."""

from collections.abc import Sequence
from enum import Enum


class BlackjackError(ValueError):
    """Something was refused and nothing changed. The message names the cause."""


class RulesError(BlackjackError):
    """A rule's value, or a combination of rules, cannot be played."""


class PeekError(RulesError):
    def __init__(self, needed_by: Sequence[str]) -> None:
        super().__init__(needed_by)
        self.needed_by = needed_by
        """These rules are on, and need the peek."""

    def __str__(self) -> str:
        return (
            "The peek cannot be off: double, split, surrender and insurance need it, "
            f"and these are on: {', '.join(self.needed_by)}."
        )


class NoHoleCardError(RulesError):
    def __str__(self) -> str:
        return "The peek cannot be on: without a hole card, there is nothing to peek at."


class IllegalMoveError(BlackjackError):
    """The round does not allow that move now."""


class Fault(Enum):
    """Says what is wrong with a typed amount."""

    TOO_LONG = "That is too long for an amount."
    NO_AMOUNT = "That is not an amount."
    SEPARATORS = "That is not an amount: its separators are out of place."
    AMBIGUOUS = "{typed} is ambiguous: its mark could stand for thousands or for a fraction."
    PART_OF_A_CENT = "That has a fraction of a cent."
    NOT_WHOLE = "That is not a whole number."
    OUT_OF_RANGE = "That is out of range."
    BELOW_SMALLEST = "That is below the smallest bet."
    ABOVE_LARGEST = "That is above the largest bet."
    OVER_BANKROLL = "That is more than you have."


class AmountError(BlackjackError):
    """The text is not an amount, is ambiguous, or is out of range."""

    def __init__(self, fault: Fault, typed: str = "", advice: str = "") -> None:
        super().__init__(fault, typed, advice)
        self.fault, self.typed, self.advice = fault, typed, advice

    def advising(self, advice: str) -> "AmountError":
        return AmountError(self.fault, self.typed, advice)

    def __str__(self) -> str:
        return f"{self.fault.value.format(typed=self.typed)} {self.advice}".strip()
