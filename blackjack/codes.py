"""The code that a player keeps from /fairness, and what a kept copy says about a hand.

cogs/ui/verify.html compares a copy in the same way.
"""

import re
from enum import StrEnum

_COMMITMENT = "[0-9a-f]{64}"
_DIGITS_IN_A_PART = 12
"""This many digits of a commitment in a row do not turn up by chance."""


class Copy(StrEnum):
    """Says how a player's copy compares with the commitment that a hand was dealt under."""

    MATCHES = "matches"
    NONE = "none"
    LATE = "late"
    """The copy has the commitment, but was made after the hand."""
    INCOMPLETE = "incomplete"
    OTHER = "other"
    """The copy is whole, but does not have the commitment."""


def write(counter: int, commitment: bytes, next_commitment: bytes) -> str:
    """Returns one word, so that a double tap selects all of it."""
    return f"BJ{counter}X{commitment.hex()}{next_commitment.hex()}"


def compare(pasted: str, commitment: str, counter: int) -> Copy:
    """Looks for the hand's commitment in any text: a code, a whole message or a page of notes."""
    text, commitment = re.sub("[^0-9a-z]", "", pasted.lower()), commitment.lower()
    if not text or "handkey" in text:  # a receipt cannot vouch for itself
        return Copy.NONE
    if commitment in text:
        counters = re.findall(rf"(?:bj(\d{{1,15}})x)?{re.escape(commitment)}", text)
        return Copy.MATCHES if any(int(made or 0) <= counter for made in counters) else Copy.LATE
    starts = range(len(commitment) - _DIGITS_IN_A_PART + 1)
    has_a_part = any(commitment[start : start + _DIGITS_IN_A_PART] in text for start in starts)
    is_cut_short = re.search(rf"bj\d+x(?!{_COMMITMENT}{_COMMITMENT})", text) or not re.search(
        _COMMITMENT, text
    )
    return Copy.INCOMPLETE if has_a_part or is_cut_short else Copy.OTHER
