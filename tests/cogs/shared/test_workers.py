import asyncio
import os
import signal
import sys
import time

import psutil
import pytest

from cogs.shared.workers.child import WorkerError
from cogs.shared.workers.worker import Worker, Workers
from db.shares import Shares
from tests.support.programs import BotProcess, until


@pytest.mark.skipif(sys.platform != "linux", reason="breaks things in Linux's ways")
async def test_a_job_that_hangs_meets_a_deadline_and_the_next_gets_a_new_worker():
    worker = Worker(Shares(total=1, per_server=1, per_user=1), seconds=2)
    with pytest.raises(WorkerError, match="took over 2 seconds"):
        await worker.run(None, time.sleep, 600)
    assert not worker.is_well
    assert await worker.run(None, os.getpid) != os.getpid()
    assert worker.is_well
    worker.close()


@pytest.mark.skipif(sys.platform != "linux", reason="breaks things in Linux's ways")
async def test_a_hung_worker_does_not_hold_up_the_exit(discord, tmp_path):
    async with BotProcess(discord, tmp_path, BLACKJACK_BACKUPS_KEPT=0) as bot:
        asked = asyncio.create_task(discord.command(1, "rules"))
        (await until(lambda: bot.workers))[0].suspend()
        assert await bot.stop(signal.SIGTERM) == 0
        assert "rules" in (await asked).embed["title"]


async def test_workers_that_save_memory_take_turns():
    workers = Workers(60, save_memory=True)
    try:
        first = await workers.pictures.run(None, os.getpid)
        assert await workers.pictures.run(None, os.getpid) == first
        await workers.long_jobs.run(None, os.getpid)
        assert not psutil.pid_exists(first)
    finally:
        workers.close()
