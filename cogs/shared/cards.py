"""Cards in a message: tiles of text, or the bot's own emojis."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache

from blackjack.cards import Card
from blackjack.hand import Hand
from cogs.shared.screen import LONGEST_DESCRIPTION, Screen
from cogs.shared.text import bold, dotted, total
from db.casinos import Settings

Emojis = Mapping[Card | None, str]
"""Each card's emoji. The key None stands for a card's back."""

# Inline code gives all four suits one look. The selector keeps phones from drawing them as emoji.
_TILE = "`{}\ufe0e`"
BACK = "`▒▒`"


@cache
def tile(card: Card | None) -> str:
    return _TILE.format(card) if card else BACK


@dataclass(frozen=True, slots=True)
class Faces:
    emojis: Emojis = field(default_factory=dict)
    """It has every card, or else is empty and cards are shown as text."""

    def cards(self, hand: Hand, *, hidden: bool = False) -> str:
        cards = [*hand.cards, None] if hidden else hand.cards
        return (
            "".join(self.emojis[card] for card in cards)
            if self.emojis
            else " ".join(map(tile, cards))
        )

    def hand(self, hand: Hand, *, hidden: bool = False) -> str:
        return dotted(self.cards(hand, hidden=hidden), bold(total(hand)))


TILES = Faces()


def with_faces(make: Callable[[Faces], Screen], settings: Settings, emojis: Emojis) -> Screen:
    """Draws with emojis if the server wants them, all are uploaded and they fit. Else as text."""
    if settings.cards == "emoji" and emojis:
        screen = make(Faces(emojis))
        if screen.embed and len(screen.embed.description or "") <= LONGEST_DESCRIPTION:
            return screen
    return make(TILES)
