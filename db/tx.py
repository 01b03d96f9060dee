"""One transaction, with the time and the randomness that it may use."""

import secrets
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

Row = sqlite3.Row
Entropy = Callable[[int], bytes]
DAY = 86_400


@dataclass(frozen=True, slots=True)
class Tx:
    sql: sqlite3.Connection
    now: float
    entropy: Entropy = secrets.token_bytes
    turn_seconds: float = 300
    """How long the host lets a solo hand wait for a move."""
    events: list[object] = field(default_factory=list)

    def announce(self, event: object) -> None:
        """Passes an event to `Database.events` after the commit. A string goes to the log."""
        self.events.append(event)

    def run(self, query: str, *values: object) -> sqlite3.Cursor:
        return self.sql.execute(query, values)

    def run_each(self, query: str, rows: Iterable[Sequence[object]]) -> None:
        self.sql.executemany(query, rows)

    def rows(self, query: str, *values: object) -> list[Row]:
        return self.sql.execute(query, values).fetchall()

    def row(self, query: str, *values: object) -> Row | None:
        rows = self.sql.execute(query, values).fetchall()  # so that the statement has finished
        return rows[0] if rows else None

    def column(self, query: str, *values: object) -> list[Any]:
        return [value for (value,) in self.sql.execute(query, values)]

    def value(self, query: str, *values: object) -> Any:
        row = self.row(query, *values)
        return row[0] if row else None

    def new_id(self) -> int:
        """Returns an unused id for a round, a table or a tournament.

        Its random half keeps an id from coming back after a restore. The time in front keeps new
        rows together in their indexes.
        """
        new = int(self.now) << 31 | int.from_bytes(self.entropy(4)) >> 1
        taken = """SELECT 1 FROM rounds WHERE id = ?1 UNION ALL SELECT 1 FROM live WHERE id = ?1
            UNION ALL SELECT 1 FROM tournaments WHERE id = ?1"""
        while self.row(taken, new):
            new += 1
        return new


def label(round_id: int) -> str:
    """Returns a round's or table's id as players and logs see it."""
    return f"{round_id:016x}"
