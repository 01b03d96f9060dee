"""The words in plots, apart from the plotting, so that a caller can give its own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from blackjack.money import money


def _percent(fraction: float, places: int) -> str:
    return f"{fraction:.{places}%}"


@dataclass(frozen=True)
class Captions:
    money: Callable[[int], str] = money
    number: Callable[[int], str] = "{:,}".format
    percent: Callable[[float, int], str] = _percent
    cells: Mapping[str, str] = field(default_factory=dict)
    """Maps a chart's English cells, such as `Dh`, to the letters of the reader's language."""
    bankroll: str = "Bankroll"
    recent_hands: str = "Most recent hands"
    hands_played: str = "Hands played"
    runs_title: str = "{name}: {broke} of {runs} runs go broke"
    band: str = "{share} of runs"
    median: str = "Median"
    dealer: str = "dealer"
