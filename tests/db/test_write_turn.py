"""The bot and a host's tool never write while the other may be in a checkpoint."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.host import transfers
from casino.imports import Holding, Order
from db import files, notes, write_turn
from db.connection import Database
from db.errors import StorageError
from db.write_turn import WriteTurn


@pytest.fixture
def path(tmp_path):
    return tmp_path / "blackjack.db"


@pytest.fixture
async def db(path):
    await (db := Database(path, lambda: 0, bytes, 300)).open()
    yield db
    await db.close()


def is_free(path):
    with closing(WriteTurn(path, 0)) as turn:
        try:
            turn.take()
        except sqlite3.OperationalError:
            return False
        return True


async def test_the_bot_neither_writes_nor_checkpoints_in_anothers_turn(db, path):
    with closing(WriteTurn(path, 0)) as other:
        other.take()
        assert not await db.empty_wal()
        writing = db.write(lambda tx: notes.write(tx, "a", "b"), arrived=float("inf"))
        done, (waiting,) = await asyncio.wait([asyncio.create_task(writing)], timeout=0.3)
        assert not done
    await waiting
    assert await db.read(lambda tx: notes.read(tx, "a")) == "b"
    assert await db.empty_wal()


async def test_an_import_does_not_write_in_anothers_turn(db, path, monkeypatch):
    monkeypatch.setattr(write_turn, "_TOOL_TIMEOUT_SECONDS", 0)
    order = Order(9, [Holding(7, 500, "")])
    with closing(WriteTurn(path, 0)) as other, pytest.raises(StorageError, match="locked"):
        other.take()
        transfers.load(path, order, may_repeat=False)
    assert transfers.export(path, 9) == []
    transfers.load(path, order, may_repeat=False)
    assert transfers.export(path, 9) == order.holdings


async def test_a_turn_lasts_into_the_commit_and_ends_even_after_a_failure(db, path):
    free_at_commit = []

    def watch(tx):
        tx.sql.set_trace_callback(
            lambda statement: statement == "COMMIT" and free_at_commit.append(is_free(path))
        )
        notes.write(tx, "a", "b")

    with files.connected(path, writing=True) as sql, write_turn.transaction(sql, path) as tx:
        watch(tx)
    await db.write(watch)
    assert free_at_commit == [False, False]
    with pytest.raises(ZeroDivisionError):
        await db.write(lambda tx: 1 / 0)
    assert is_free(path)
