"""The code that a player keeps from /fairness, and what a kept copy says about a hand.

cogs/ui/verify.html compares a copy in the same way.
"""

import hashlib
import operator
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
    OTHER_PHRASE = "other-phrase"
    """The copy has the commitment, but with another phrase. No honest hand has that."""
    INCOMPLETE = "incomplete"
    OTHER = "other"
    """The copy is whole, but does not have the commitment."""


def write(counter: int, phrase: str, commitment: bytes, next_commitment: bytes) -> str:
    """Returns one word, so that a double tap selects all of it."""
    return f"BJ{counter}P{_fingerprint(phrase)}X{commitment.hex()}{next_commitment.hex()}"


def _fingerprint(phrase: str) -> str:
    return hashlib.sha256(phrase.encode()).hexdigest()[:16]


def _letters_and_digits(pasted: str) -> str:
    return re.sub("[^0-9a-z]", "", pasted.lower())


def _copies(pasted: str, commitment: str) -> list[tuple[str, str]]:
    """Returns the counter and the phrase's fingerprint for each time that the commitment is there.

    Both are empty unless it is the first commitment of a code.
    """
    pattern = rf"(?:bj(\d{{1,15}})p([0-9a-f]{{16}})x)?{re.escape(commitment.lower())}"
    return re.findall(pattern, _letters_and_digits(pasted))


def _is_other_phrase(fingerprint: str, phrase: str) -> bool:
    """A few wrong digits are a slip in copying. Another phrase changes nearly all of them."""
    return sum(map(operator.ne, fingerprint, _fingerprint(phrase))) > 4


def hand_number(pasted: str, commitment: str, counter: int) -> int | None:
    """Returns 1 for the first hand after the code was copied, or None if the code cannot tell."""
    made = [int(made) for made, _ in _copies(pasted, commitment) if made and int(made) <= counter]
    return counter - max(made) + 1 if made else None


def compare(pasted: str, commitment: str, counter: int, phrase: str) -> Copy:
    """Looks for the hand's commitment in any text: a code, a whole message or a page of notes."""
    text, commitment = _letters_and_digits(pasted), commitment.lower()
    if not text or "handkey" in text:  # a receipt cannot vouch for itself
        return Copy.NONE
    if copies := _copies(pasted, commitment):
        if any(_is_other_phrase(fingerprint, phrase) for _, fingerprint in copies):
            return Copy.OTHER_PHRASE
        return Copy.MATCHES if any(int(made or 0) <= counter for made, _ in copies) else Copy.LATE
    starts = range(len(commitment) - _DIGITS_IN_A_PART + 1)
    has_a_part = any(commitment[start : start + _DIGITS_IN_A_PART] in text for start in starts)
    is_cut_short = re.search(
        rf"bj\d+p(?![0-9a-f]{{16}}x{_COMMITMENT}{_COMMITMENT})", text
    ) or not re.search(_COMMITMENT, text)
    return Copy.INCOMPLETE if has_a_part or is_cut_short else Copy.OTHER
