"""The words in plots, apart from the plotting, so that a caller can give its own."""

from collections.abc import Callable
from dataclasses import dataclass

from blackjack.money import money


@dataclass(frozen=True)
class Captions:
    money: Callable[[int], str] = money
    bankroll: str = "Bankroll"
    recent_hands: str = "Most recent hands"
    hands_played: str = "Hands played"
    runs_title: str = "{name}: {broke} of {runs} runs go broke"
    band: str = "{share} of runs"
    median: str = "Median"
    dealer: str = "dealer"
