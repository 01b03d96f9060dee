"""A hand as someone asks about it: by its cards, or by its total."""

import re
from itertools import combinations_with_replacement

from blackjack.cards import Card
from blackjack.errors import BlackjackError
from blackjack.hand import Hand
from blackjack.lab.hands import CARDS

_TOTAL = re.compile(r"(hard|soft|h|s)? ?(1?\d|2[01])")
_CARD = r"(?:10|[2-9atjqk])[shdc♠♥♦♣]?"


def hands_meant(text: str) -> list[Hand]:
    """`10 6` and `A7` are one hand. `16` and `soft 18` are all that two cards make of it."""
    words = " ".join(re.sub(r"[,+/\-\ufe0e\ufe0f]", " ", text.lower()).split())
    if total := _TOTAL.fullmatch(words):
        kind = (int(total[2]), (total[1] or "").startswith("s"))
        hands = [Hand(two) for two in combinations_with_replacement(CARDS, 2)]
        alike = [hand for hand in hands if (hand.total, hand.is_soft) == kind]
        if alike:
            return [hand for hand in alike if not hand.is_pair] or alike
        raise BlackjackError(f'No two cards make {words}. Give two cards or more: "10 6".')
    is_glued = re.fullmatch(f"(?:{_CARD})+", words)
    hand = Hand.parse(" ".join(re.findall(_CARD, words)).upper() if is_glued else words.upper())
    if len(hand.cards) < 2:
        raise BlackjackError('Give at least two cards, such as "10 6", or a total.')
    if hand.is_bust:
        raise BlackjackError(f"That hand is bust with {hand.total}, so there is no move.")
    return [hand]


def up_card(text: str) -> Card:
    return Card.parse("A" if text.strip() == "11" else text)
