"""Failing disks and wrong clocks, with the bot as its own process."""

import asyncio
import ctypes
import shutil
import signal
import subprocess
import sys

import aiohttp
import pytest

from db import files
from tests.support.hosts import sql, write_crowd
from tests.support.programs import BOT, BotProcess, Machine, clean_environment, free_port, until
from tests.support.standin import GUILD, open_hand

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="breaks things in Linux's ways")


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


async def test_an_emptied_database_does_not_replace_its_backups(run_bot, tmp_path):
    await run_bot(*write_crowd(tmp_path, 1))
    await run_bot("backup", "backups/blackjack-daily-2020-01-01.db")
    (tmp_path / "blackjack.db").write_bytes(b"")
    assert "is empty, though it has backups" in (await run_bot()).stderr
