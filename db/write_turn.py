"""Makes the programs that write to one database take turns.

SQLite gives up its own write lock at a commit, and only then copies the WAL into the file. Before
version 3.51.3, another program's write during that checkpoint can damage the database. So a writer
takes this turn after `BEGIN IMMEDIATE`, and keeps it until its commit has returned.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from db import files, swap
from db.tx import Tx

_TOOL_TIMEOUT_SECONDS = 30


class WriteTurn:
    """This is SQLite's lock on an empty file, which is far quicker to take than a `FileLock`."""

    def __init__(self, database: Path, timeout_seconds: float) -> None:
        file = Path(f"{database.resolve()}.turn")
        self._sql = sqlite3.connect(
            file, timeout=timeout_seconds, isolation_level=None, check_same_thread=False
        )
        swap.give_to_owner(database, file)

    def take(self) -> None:
        """Waits for the turn, and raises SQLite's own error for a lock if it does not come."""
        self._sql.execute("PRAGMA journal_mode = MEMORY")  # so that it works on a full disk
        self._sql.execute("BEGIN IMMEDIATE")

    def give_up(self) -> None:
        self._sql.rollback()

    def close(self) -> None:
        self._sql.close()


@contextmanager
def transaction(sql: sqlite3.Connection, database: Path) -> Iterator[Tx]:
    """Opens a transaction in which a host's tool may write while the bot runs."""
    with (
        closing(WriteTurn(database, _TOOL_TIMEOUT_SECONDS)) as turn,
        files.transaction(sql, writing=True),
    ):
        turn.take()
        yield Tx(sql, time.time())
