"""Money, cards, moves, names and times as Discord text."""

import re
import unicodedata
from dataclasses import dataclass

from blackjack.hand import Hand
from blackjack.round import Move
from cogs.shared.language import N_, _, ngettext, percent, spoken
from db.live import Message

IN_PLAY = "▶\ufe0e"  # the selector asks for text, and not for an emoji

_MARKUP = re.compile(r"[\\*_~|`<>#\[\]@:]|^[-+]|(?<=\d)\.(?= )|(?<=\w)\.(?=gg/)")
_DIRECTION = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

_MOVES = {
    Move.HIT: N_("Hit"),
    Move.STAY: N_("Stay"),
    Move.DOUBLE: N_("Double"),
    Move.SPLIT: N_("Split"),
    Move.SURRENDER: N_("Surrender"),
    Move.INSURE: N_("Insure"),
    Move.NO_INSURANCE: N_("No insurance"),
}


@dataclass(frozen=True, slots=True)
class Money:
    """Writes cents in a server's currency."""

    currency: str

    def __call__(self, cents: int) -> str:
        return spoken().money(self.currency, cents)

    def signed(self, cents: int) -> str:
        return f"+{self(cents)}" if cents > 0 else self(cents)

    @property
    def for_titles(self) -> "Money":
        """Some clients show a server's emoji in a title as its code, so there it is left out."""
        return Money("") if self.currency.startswith("<") else self

    @property
    def drawable(self) -> "Money":
        """Pictures have no font for emojis or for most scripts, so there they show bare numbers."""
        fits = all(
            char < "\u0500" or "\u20a0" <= char <= "\u20b5" or char == "₽" for char in self.currency
        )
        return self if fits and max(map(len, self.currency.split("/"))) <= 8 else Money("")


def bold(text: str) -> str:
    return f"**{text}**"


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def spaced(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part is not None)


def blocks(*parts: str | None) -> str:
    """Joins groups of lines, with a gap between them."""
    return "\n\n".join(filter(None, parts))


def move_name(move: Move) -> str:
    return _(_MOVES[move])


def total(hand: Hand) -> str:
    if hand.is_natural:
        return _("natural 21")
    if hand.is_bust:
        return _("{total}, bust", total=hand.total)
    soft = hand.is_soft and len(hand.cards) > 1
    return _("soft {total}", total=hand.total) if soft else str(hand.total)


def labelled(label: str, value: str) -> str:
    return f"**{label}** {value}"


def mark_of(net: int) -> str:
    return "✅" if net > 0 else "❌" if net else "➖"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def link(message: Message) -> str:
    place = f"{message.server_id or '@me'}/{message.channel_id}/{message.message_id or ''}"
    return f"https://discord.com/channels/{place}".rstrip("/")


def one_line(text: str) -> str:
    """Flattens a user's text for places that show no markdown, such as an embed's author."""
    if text.isascii() and text.isalnum():  # as most names are
        return text
    flat = (" " if unicodedata.category(char) == "Cc" else char for char in text)
    return " ".join("".join(char for char in flat if char not in _DIRECTION).split()) or "?"


def plain(text: str) -> str:
    """Escapes a user's text, so that no markdown, link or mention is left in it."""
    return _MARKUP.sub(lambda mark: f"\\{mark[0]}", one_line(text))


def who(name: str, user_id: int) -> str:
    """An imported player has no name until they play. A mention in an embed never pings."""
    return plain(name) if name else f"<@{user_id}>"


def when(at: float) -> str:
    """Desktops count this down, and phones do not."""
    return f"<t:{int(at)}:R>"


def date(at: float) -> str:
    return f"<t:{int(at)}:f>"


def duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    if seconds % 3600 == 0:
        return ngettext("{n} hour", "{n} hours", minutes // 60)
    if rest:
        return ngettext("{n} second", "{n} seconds", int(seconds))
    return ngettext("{n} minute", "{n} minutes", minutes)


def role(role_id: int) -> str:
    return f"<@&{role_id}>"


def channels(ids: tuple[int, ...]) -> str:
    return ", ".join(f"<#{channel}>" for channel in ids)


def share(fraction: float) -> str:
    """Writes a percentage that is never rounded up to 100%, which is for perfect play alone."""
    return percent(1) if fraction == 1 else percent(min(fraction, 0.999), 1)
