"""Remembers who deleted their data, without their id, so that a restore brings nobody back."""

import hmac
import sqlite3
from collections.abc import Collection, Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from db import copies, files
from db.tx import Tx

_EVERY_USER = """SELECT user_id FROM bankrolls UNION SELECT user_id FROM attempts
    UNION SELECT user_id FROM entrants UNION SELECT opener_id FROM tables
    UNION SELECT admin_id FROM ledger WHERE admin_id NOT NULL
    UNION SELECT admin_id FROM former_entries"""


class Deletion(NamedTuple):
    id: bytes
    """This tells two deletions by one user apart."""
    salt: bytes
    fingerprint: bytes


def record(tx: Tx, user_id: int) -> None:
    # They share a salt, so that a restore hashes each user once and not once for each deletion.
    salt = tx.value("SELECT salt FROM deletions LIMIT 1") or tx.entropy(16)
    add(tx, [Deletion(tx.entropy(16), salt, _fingerprint(salt, user_id))])


def add(tx: Tx, deletions: Iterable[Deletion]) -> None:
    tx.run_each("INSERT OR IGNORE INTO deletions VALUES (?, ?, ?)", deletions)


def every(tx: Tx) -> list[Deletion]:
    return [Deletion(*row) for row in tx.rows("SELECT id, salt, fingerprint FROM deletions")]


def spare_copy(path: Path) -> Path:
    """Returns the file that tells a restore of the deletions even if the database is lost."""
    return copies.folder(path) / f"{path.stem}-deletions.db"


def add_to_spare_copy(path: Path, deletions: Iterable[Deletion]) -> None:
    with files.explained(spare := spare_copy(path)):
        spare.parent.mkdir(exist_ok=True)
        spare.touch(mode=0o600)
        with closing(sqlite3.connect(spare)) as sql, sql:
            sql.execute("CREATE TABLE IF NOT EXISTS deletions (id PRIMARY KEY, salt, fingerprint)")
            add(Tx(sql, now=0), deletions)


def users_in(tx: Tx, deletions: Collection[Deletion]) -> list[int]:
    """Returns the users in this database who made any of these deletions."""
    salts = {deletion.salt for deletion in deletions}
    fingerprints = {deletion.fingerprint for deletion in deletions}
    return [
        user_id
        for (user_id,) in tx.run(_EVERY_USER)
        if any(_fingerprint(salt, user_id) in fingerprints for salt in salts)
    ]


def _fingerprint(salt: bytes, user_id: int) -> bytes:
    return hmac.digest(salt, str(user_id).encode(), "sha256")
