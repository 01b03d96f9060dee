"""Betting systems: ways to choose the next bet from the last results."""

from typing import NamedTuple

SYSTEMS = ("martingale", "paroli")


class System(NamedTuple):
    name: str
    limit: int
    """The table's largest bet, in cents."""
