import asyncio
import sqlite3
import time
from contextlib import closing

from db.queue import TransactionQueue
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
