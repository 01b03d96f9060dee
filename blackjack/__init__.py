"""The rules of blackjack. These names are the whole public API."""

from blackjack.cards import Card
from blackjack.deck import Deck
from blackjack.errors import BlackjackError, IllegalMoveError, RulesError
from blackjack.hand import Hand, Outcome
from blackjack.round import Move, Round, Seat
from blackjack.rules import Rules

__all__ = [
    "BlackjackError",
    "Card",
    "Deck",
    "Hand",
    "IllegalMoveError",
    "Move",
    "Outcome",
    "Round",
    "Rules",
    "RulesError",
    "Seat",
]
