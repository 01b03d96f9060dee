"""Questions at the terminal. A bad answer is asked again."""

import unicodedata
from collections.abc import Callable
from typing import TypeVar

from blackjack.cli.flags import Flags
from blackjack.cli.output import console
from blackjack.deck import MAX_DECKS
from blackjack.errors import BlackjackError
from blackjack.rules import Rules

Answer = TypeVar("Answer")


def ask(question: str, read: Callable[[str], Answer]) -> Answer:
    """Asks until `read` takes the answer. Quitting raises EOFError, as the end of input does."""
    while True:
        text = input(f"{question} ").strip().lstrip("\ufeff").lower()
        if text in ("q", "quit"):
            raise EOFError
        try:
            return read(text)
        except BlackjackError as error:
            console().print(str(error), style="yellow", soft_wrap=True)


def yes_or_no(text: str) -> bool:
    if text not in ("", "y", "yes", "n", "no"):
        raise BlackjackError("Type y for yes or n for no.")
    return not text.startswith("n")


def ask_rules(flags: Flags) -> Rules:
    """Returns the rules, after asking for the number of decks unless a flag gave it."""
    rules = flags.rules

    def read(text: str) -> Rules:
        text = unicodedata.normalize("NFKC", text) or "1"
        if not (text.isdecimal() and len(text) < 9):
            raise BlackjackError(f"Type a number from 1 to {MAX_DECKS}.")
        return rules.change(decks=int(text))

    return rules if flags.gives_the_decks else ask(f"How many decks (1-{MAX_DECKS})? [1]", read)
