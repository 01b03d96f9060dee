"""The controls of the strategy chart and of imports."""

from cogs.dispatch.actions.base import Action, Expiring


class TurnChart(Action, name="chart"):
    caller: int
    kind: str


class ConfirmImport(Expiring, name="import"):
    file_id: int
