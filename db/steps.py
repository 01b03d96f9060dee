"""Stores what is left to do of the changes that reach too many bankrolls for one transaction."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from db.tx import Tx

Item = TypeVar("Item")

PLAYERS = 400
"""A step covers this many players, and so holds the write lock for a few hundredths of a second."""


class RolloutStep(NamedTuple):
    kind: str
    work: dict[str, Any]


def split(players: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (players[start : start + PLAYERS] for start in range(0, len(players), PLAYERS))


def add(tx: Tx, guild_id: int, kind: str, works: Iterable[dict[str, Any]]) -> None:
    rows = ((guild_id, kind, json.dumps(work)) for work in works)
    tx.run_each("INSERT INTO steps (guild_id, kind, work) VALUES (?, ?, ?)", rows)


def any_for(tx: Tx, guild_id: int) -> bool:
    return next_kind(tx, guild_id) is not None


def next_kind(tx: Tx, guild_id: int) -> str | None:
    kind: str | None = tx.value("SELECT kind FROM steps WHERE guild_id = ? LIMIT 1", guild_id)
    return kind


def servers(tx: Tx) -> list[int]:
    return tx.column("SELECT DISTINCT guild_id FROM steps")


def take(tx: Tx, guild_id: int) -> RolloutStep | None:
    query = """DELETE FROM steps WHERE id = (SELECT min(id) FROM steps WHERE guild_id = ?)
        RETURNING kind, work"""
    row = tx.row(query, guild_id)
    return RolloutStep(row["kind"], json.loads(row["work"])) if row else None
