"""The controls of the strategy chart and of imports."""

from cogs.dispatch.actions.base import Action


class TurnChart(Action, name="chart"):
    caller: int
    kind: str
