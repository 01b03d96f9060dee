import asyncio
import sqlite3
import threading
import time
from contextlib import closing

import aiosqlite
import pytest

from db.queue import TransactionQueue, run_on_thread
from db.shares import Shares


async def test_jobs_that_a_batch_has_no_time_for_run_once_and_in_order(tmp_path):
    def note(number):
        def work(sql):
            time.sleep(0.004)
            sql.execute("CREATE TABLE IF NOT EXISTS notes (number)")
            sql.execute("INSERT INTO notes VALUES (?)", (number,))
            return number

        return work

    path = tmp_path / "notes.db"
    path.touch()
    queue = TransactionQueue(Shares(total=30, per_server=0, per_user=0), 600, writing=True)
    await queue.open(path)
    answers = await asyncio.gather(*(queue.run(note(number), None, None) for number in range(30)))
    await queue.close()
    with closing(sqlite3.connect(path)) as sql:
        saved = [number for (number,) in sql.execute("SELECT number FROM notes ORDER BY rowid")]
    assert answers == saved == list(range(30))


async def test_a_whole_function_runs_on_aiosqlites_thread_inside_its_transaction(tmp_path):
    def work(sql):
        sql.execute("CREATE TABLE notes (number)")
        return threading.current_thread()

    async with aiosqlite.connect(tmp_path / "notes.db", isolation_level=None) as connection:
        await connection.execute("BEGIN")
        assert await run_on_thread(connection, work) is not threading.current_thread()
        assert await connection.execute_fetchall("SELECT name FROM sqlite_schema") == [("notes",)]
        await connection.rollback()
        assert await connection.execute_fetchall("SELECT name FROM sqlite_schema") == []


async def test_closing_after_a_failed_open_leaves_no_thread_to_hold_up_the_exit(tmp_path):
    (path := tmp_path / "notes.db").write_text("This is not a database. " * 100)
    before = set(threading.enumerate())
    queue = TransactionQueue(Shares(total=1, per_server=0, per_user=0), 1, writing=True)
    with pytest.raises(sqlite3.DatabaseError):
        await queue.open(path)
    await queue.close()
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()
