"""The odds lab. These names are its whole public API, and docs/python.md describes them.

Each is imported when first used: NumPy and numba are heavy, and the bot loads neither.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from blackjack.lab.charts import Chart
from blackjack.lab.estimates import Estimate
from blackjack.lab.results import Advice, IndexPlay, IndexPlays, Odds, Simulation, TrueCount

if TYPE_CHECKING:
    from blackjack.lab.counting.index_finder import indices
    from blackjack.lab.odds_and_advice import advise, chart, odds
    from blackjack.lab.planning.betting_plan import BettingPlan
    from blackjack.lab.planning.comparison import Comparison, compare
    from blackjack.lab.planning.study import plan, simulate

__all__ = [
    "Advice",
    "BettingPlan",
    "Chart",
    "Comparison",
    "Estimate",
    "IndexPlay",
    "IndexPlays",
    "Odds",
    "Simulation",
    "TrueCount",
    "advise",
    "chart",
    "compare",
    "indices",
    "odds",
    "plan",
    "simulate",
]

_HOMES = {
    "BettingPlan": "planning.betting_plan",
    "Comparison": "planning.comparison",
    "advise": "odds_and_advice",
    "chart": "odds_and_advice",
    "compare": "planning.comparison",
    "indices": "counting.index_finder",
    "odds": "odds_and_advice",
    "plan": "planning.study",
    "simulate": "planning.study",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
