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
    """The host's setting for a solo hand."""
    events: list[object] = field(default_factory=list)

    def announce(self, event: object) -> None:
        """Tell `Database.events` once this has committed. Text goes to the log."""
        self.events.append(event)

    @property
    def today(self) -> int:
        return int(self.now // DAY)

    def run(self, query: str, *values: object) -> sqlite3.Cursor:
        return self.sql.execute(query, values)

    def run_each(self, query: str, rows: Iterable[Sequence[object]]) -> None:
        self.sql.executemany(query, rows)

    def rows(self, query: str, *values: object) -> list[Row]:
        return self.sql.execute(query, values).fetchall()

    def row(self, query: str, *values: object) -> Row | None:
        return next(iter(self.rows(query, *values)), None)

    def value(self, query: str, *values: object) -> Any:
        row = self.row(query, *values)
        return row[0] if row else None

    def new_id(self) -> int:
        """For a round or a table. The random half keeps an id from coming back after a restore;
        the time in front keeps new rows together in their indexes."""
        new = int(self.now) << 31 | int.from_bytes(self.entropy(4)) >> 1
        taken = """SELECT 1 FROM rounds WHERE id = ?1 UNION ALL SELECT 1 FROM live WHERE id = ?1
            UNION ALL SELECT 1 FROM tournaments WHERE id = ?1"""
        while self.row(taken, new):
            new += 1
        return new


def label(round_id: int) -> str:
    """A round's or table's id as players and logs see it."""
    return f"{round_id:016x}"
