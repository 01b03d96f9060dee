"""Errors whose message is written for the person who caused them."""


class BlackjackError(ValueError):
    """Something was refused and nothing changed. The message names the cause."""


class RulesError(BlackjackError):
    """A rule's value, or a combination of rules, that cannot be played."""


class IllegalMoveError(BlackjackError):
    """A move that the round does not allow now."""


class AmountError(BlackjackError):
    """Text that is no amount, is ambiguous, or is out of range."""
