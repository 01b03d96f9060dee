"""Betting systems, which choose a bet from the last results. bankroll_runs.py follows them."""

from typing import NamedTuple

SYSTEMS = ("martingale", "paroli")


class System(NamedTuple):
    name: str
    limit: int
    """The table's largest bet, in cents."""
