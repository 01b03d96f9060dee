"""One transaction, with the time and the randomness that it may use."""

import secrets
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from blackjack.lab.coach import Odds
from blackjack.rules import Rules

Row = sqlite3.Row
DAY = 86_400


@dataclass(frozen=True, slots=True)
class Setup:
    turn_seconds: float = 300
    entropy: Callable[[int], bytes] = secrets.token_bytes
    solved: Mapping[Rules, Odds] = field(default_factory=dict)
    """The odds at hand. A hand under other rules is graded later."""


@dataclass(frozen=True, slots=True)
class Tx:
    sql: sqlite3.Connection
    now: float
    setup: Setup = field(default_factory=Setup)
    events: list[str] = field(default_factory=list)
    """Lines for the log, written once the transaction has committed."""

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
        new = int(self.now) << 31 | int.from_bytes(self.setup.entropy(4)) >> 1
        taken = "SELECT 1 FROM rounds WHERE id = ?1 UNION ALL SELECT 1 FROM live WHERE id = ?1"
        while self.row(taken, new):
            new += 1
        return new


def label(round_id: int) -> str:
    """A round's or table's id as players and logs see it."""
    return f"{round_id:016x}"
