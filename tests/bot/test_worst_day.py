"""Failing disks, hung workers and crowds, with the bot as its own process."""

import asyncio
import ctypes
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from itertools import count

import aiohttp
import pytest

from cogs.shared.workers.child import WorkerError
from cogs.shared.workers.worker import Worker
from db import files
from db.shares import Shares
from tests.support.payloads import Message
from tests.support.programs import BOT, BotProcess, Machine, clean_environment, free_port, until
from tests.support.standin import GUILD, StandIn, open_hand

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="breaks things in Linux's ways")

UPDATE_MESSAGE = 7


def sql(path, query):
    with closing(sqlite3.connect(path, timeout=30)) as connection, connection:
        return connection.execute(query).fetchall()


def write_crowd(folder, size, dollars=7):
    rows = (f"{user},{dollars}" for user in range(1000, 1000 + size))
    (folder / "crowd.csv").write_text("\n".join(["user_id,balance", *rows]))
    return "import", "crowd.csv", "--guild", str(GUILD)


async def test_a_commit_that_the_disk_does_not_confirm_is_called_unknown(discord, need, tmp_path):
    need("cc")
    machine = Machine(tmp_path)
    async with BotProcess(discord, tmp_path, **machine.settings):
        machine.behave(fsync_fails=True)
        reply = await discord.command(1, "blackjack", bet="5")
        assert "not known" in reply.content and "nothing" not in reply.content.lower()
        machine.behave()
        assert await open_hand(discord)


async def test_timeouts_go_on_when_the_clock_is_set_back(discord, need, tmp_path):
    need("cc")
    machine = Machine(tmp_path)
    async with BotProcess(discord, tmp_path, BLACKJACK_TURN_SECONDS=2, **machine.settings):
        games = await asyncio.gather(*(open_hand(discord, user) for user in range(1, 121)))
        await until(lambda: discord.edits)
        machine.behave(seconds_ahead=-3600)
        await until(lambda: not any("Stay" in discord.messages[one.id].buttons for one in games))


async def test_the_process_keeps_discords_time_on_a_host_a_year_ahead(discord, need, tmp_path):
    need("cc")
    machine = Machine(tmp_path)
    machine.behave(seconds_ahead=365 * 86_400)
    async with BotProcess(discord, tmp_path, **machine.settings) as bot:
        discord.held_up = 4
        late = asyncio.create_task(discord.command(2, "blackjack", bet="all"))
        await until(lambda: "did not take the answer" in bot.log)
        late.cancel()
        discord.held_up = 0
        await open_hand(discord, 1)
        with files.opened(bot.db) as tx:
            assert [user for (user,) in tx.rows("SELECT user_id FROM bankrolls")] == [1]
            assert tx.value("SELECT max(at) FROM ledger") < tx.now + 60


async def test_damage_is_loud_and_costs_no_good_backup(discord, run_bot, tmp_path):
    await run_bot(*write_crowd(tmp_path, 500))
    folder, port = tmp_path / "backups", free_port()
    good, stale = folder / "blackjack-daily-2020-01-01.db", "blackjack-daily-2020-01-02.db.partial"
    await run_bot("backup", good)
    (folder / stale).touch()
    sql(tmp_path / "blackjack.db", "UPDATE bankrolls SET balance = 1")
    assert "damaged" in (await run_bot("backup", "other.db")).stderr
    settings = {"BLACKJACK_BACKUPS_KEPT": 1, "BLACKJACK_HTTP_PORT": port}
    async with BotProcess(discord, tmp_path, **settings) as bot, aiohttp.ClientSession() as http:
        assert "damaged" in (await until(lambda: bot.errors))[0]
        reply = await http.get(f"http://127.0.0.1:{port}/healthz")
        assert reply.status == 503
        assert (await reply.json())["backups"] is False
    assert list(folder.iterdir()) == [good]
    assert list(tmp_path.glob("other*")) == []


@pytest.mark.parametrize("left", [(), ("-wal",), ("-wal", "-shm")])
async def test_a_read_only_disk_can_be_backed_up_audited_and_exported(discord, tmp_path, left):
    def give_up_roots_rights():
        ctypes.CDLL(None).prctl(24, 1)  # PR_CAPBSET_DROP, CAP_DAC_OVERRIDE

    async with BotProcess(discord, tmp_path, BLACKJACK_BACKUPS_KEPT=0) as bot:
        await discord.command(1, "daily")
        await bot.stop(signal.SIGKILL if left else signal.SIGTERM)
    (disk := tmp_path / "disk").mkdir()
    for side in ("", *left):
        shutil.copy(f"{bot.db}{side}", disk)
    for path in (*disk.iterdir(), disk):
        path.chmod(0o555)
    for arguments, expected in (
        (("audit",), "Bankrolls: 1."),
        (("export", "--guild", str(GUILD)), "1,600.00"),
        (("backup", tmp_path / "saved.db"), "Backed up"),
    ):
        done = subprocess.run(
            [*BOT, *arguments],
            env=clean_environment(BLACKJACK_DB=disk / "blackjack.db"),
            preexec_fn=give_up_roots_rights,
            capture_output=True,
            text=True,
        )
        assert expected in done.stdout, done.stderr
    assert sql(tmp_path / "saved.db", "SELECT balance FROM bankrolls") == [(60_000,)]
    assert len(list(disk.iterdir())) == 1 + len(left)


async def test_a_job_that_hangs_meets_a_deadline_and_the_next_gets_a_new_worker():
    worker = Worker(Shares(total=1, per_server=1, per_user=1), seconds=2)
    with pytest.raises(WorkerError, match="took over 2 seconds"):
        await worker.run(None, time.sleep, 600)
    assert not worker.is_well
    assert await worker.run(None, os.getpid) != os.getpid()
    assert worker.is_well
    worker.close()


async def test_a_hung_worker_does_not_hold_up_the_exit(discord, tmp_path):
    async with BotProcess(discord, tmp_path, BLACKJACK_BACKUPS_KEPT=0) as bot:
        asked = asyncio.create_task(discord.command(1, "rules"))
        (await until(lambda: bot.workers))[0].suspend()
        assert await bot.stop(signal.SIGTERM) == 0
        assert "rules" in (await asked).embed["title"]


async def test_a_crowd_of_timeouts_is_paced_and_every_edit_lands(tmp_path):
    async with StandIn() as discord, BotProcess(discord, tmp_path) as bot:
        # Each has a channel of its own, since discord.py sends one channel's edits one by one.
        hands = (open_hand(discord, user, GUILD + 1000 * user) for user in range(1, 151))
        games = await asyncio.gather(*hands)
        await bot.stop(signal.SIGTERM)
        sql(bot.db, "UPDATE live SET token_at = token_at - 3600")
        discord.latency, bot.settings["BLACKJACK_TURN_SECONDS"] = (0.1, 0.3), 1
        await bot.start()
        await until(lambda: not any("Stay" in discord.messages[one.id].buttons for one in games))
        assert discord.rate_limited < 10  # a stall of the stand-in can bunch up a few


async def test_one_sender_catches_up_for_all(tmp_path):
    async with StandIn(latency=(0.2, 0.2)) as discord, BotProcess(discord, tmp_path):
        table = await discord.command(1, "table")
        join = table.buttons["Join"].replace("join", "bet")
        async with asyncio.TaskGroup() as bets:
            for bet in range(1, 41):
                bets.create_task(discord.submit(1, table, join, str(bet)))
                await asyncio.sleep(0.1)
        await until(lambda: "$40" in str(discord.messages[table.id].embed))
        assert discord.edits <= 10


async def test_the_newest_screen_lands_even_if_its_own_answer_fails(discord, tmp_path):
    async with BotProcess(discord, tmp_path):
        table = await discord.command(1, "table")
        join, slowed = table.buttons["Join"].replace("join", "bet"), []
        discord.delay = lambda body: slowed.append(body) or (0.6 if len(slowed) < 3 else 0)
        first = asyncio.create_task(discord.submit(1, table, join, "5"))
        await until(lambda: slowed)
        await asyncio.sleep(0.2)
        discord.fault = lambda kind: 10062 if kind == "callback" and first.done() else None
        await asyncio.gather(first, discord.submit(2, table, join, "5"))
        await until(lambda: "2 of 7" in str(discord.messages[table.id].embed), 10)


async def test_a_frame_that_is_lost_gives_way_to_the_result(discord, tmp_path):
    deals, frames = [], []

    def hold_up_the_deal(body):
        shown = Message(0, 0, body.get("data", body))
        if "Skip" in shown.buttons:
            frames.append(shown)
        if body.get("type") != UPDATE_MESSAGE or deals:
            return 0
        deals.append(shown)
        return 1

    discord.delay = hold_up_the_deal
    async with BotProcess(discord, tmp_path):
        for guild in count(GUILD, 1000):  # until the deal is no natural
            table = await discord.command(1, "table", guild, bet="5")
            deals.clear()
            dealing = asyncio.create_task(discord.click(1, table, table.buttons["Deal"]))
            if stay := (await until(lambda: deals))[0].buttons.get("Stay"):
                break
            await dealing
            await until(lambda table=table: "Same bet" in discord.messages[table.id].buttons)
        frames.clear()
        lost = [10062]
        discord.fault = lambda kind: lost.pop() if lost and kind == "callback" else None
        await asyncio.gather(dealing, discord.click(1, table, stay))
        await until(lambda: "Same bet" in discord.messages[table.id].buttons, 10)
        assert len(frames) == 1


async def test_an_import_that_is_killed_is_finished_while_others_play(discord, run_bot, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        importing = await asyncio.create_subprocess_exec(
            *BOT, *write_crowd(tmp_path, 20_000), cwd=tmp_path, env=clean_environment()
        )
        await until(lambda: sql(bot.db, "SELECT 1 FROM bankrolls LIMIT 1"))
        assert await open_hand(discord, guild=GUILD + 1000)
        importing.kill()
        await importing.wait()
        assert "closed for a moment" in (await discord.command(1000, "balance")).content
        assert (await run_bot("export", "--guild", GUILD)).stdout.count(",7.00,") == 20_000
        await bot.kill()
        await bot.start()
        await until(lambda: not sql(bot.db, "SELECT 1 FROM steps LIMIT 1"))
        board = await discord.command(1, "leaderboard", by="bankroll")
        assert "player1000" in board.embed["description"]
        assert (await discord.command(20_999, "balance")).fields["Bankroll"] == "$7"


async def test_repeating_a_stopped_import_does_not_add_twice(run_bot, tmp_path):
    await run_bot(*write_crowd(tmp_path, 1))
    adding = (*write_crowd(tmp_path, 10_000), "--add")
    first = await asyncio.create_subprocess_exec(
        *BOT, *adding, cwd=tmp_path, env=clean_environment()
    )
    await until(lambda: sql(tmp_path / "blackjack.db", "SELECT 1 FROM steps LIMIT 1"))
    first.kill()
    await first.wait()
    assert "was not started" in (await run_bot(*adding)).stderr
    assert (await run_bot("export", "--guild", GUILD)).stdout.count(",507.00,") == 9_999


async def test_an_emptied_database_does_not_replace_its_backups(run_bot, tmp_path):
    await run_bot(*write_crowd(tmp_path, 1))
    await run_bot("backup", "backups/blackjack-daily-2020-01-01.db")
    (tmp_path / "blackjack.db").write_bytes(b"")
    assert "is empty, though it has backups" in (await run_bot()).stderr
