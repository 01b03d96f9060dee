"""Cards, names and times as Discord text."""

import re
import unicodedata

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.view import total_in_words

# Asks for the text form of ♠ and ♣. As emoji they all but vanish on the dark theme.
_AS_TEXT = "\ufe0e"
FACE_DOWN = "??"
IN_PLAY = "◀" + _AS_TEXT

_MARKUP = re.compile(r"[\\*_~|`<>#\[\]@:]|^[-+]|(?<=\d)\.(?= )|(?<=\w)\.(?=gg/)")
_DIRECTION = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def face(card: Card) -> str:
    return str(card) if card.is_red else f"{card}{_AS_TEXT}"


def cards(hand: Hand) -> str:
    return " ".join(map(face, hand.cards))


def hand_line(hand: Hand, *, hidden: bool = False) -> str:
    return f"{cards(hand)}{f' {FACE_DOWN}' if hidden else ''} · **{total_in_words(hand)}**"


def one_line(text: str) -> str:
    """For places that show no markdown, such as an embed's author."""
    spaced = (" " if unicodedata.category(char) == "Cc" else char for char in text)
    return " ".join("".join(char for char in spaced if char not in _DIRECTION).split()) or "?"


def plain(text: str) -> str:
    """A user's text, with no markdown, link or mention left in it."""
    return _MARKUP.sub(lambda mark: f"\\{mark[0]}", one_line(text))


def who(name: str, user_id: int) -> str:
    """An imported player has no name until they play. A mention in an embed never pings."""
    return plain(name) if name else f"<@{user_id}>"


def when(at: float) -> str:
    """Discord counts this down by itself."""
    return f"<t:{int(at)}:R>"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
