"""The bot on a panel, in a container and on a small machine."""

import asyncio
import logging
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import psutil
import pytest

from bot import logs, sessions
from bot.host import backups
from cogs.shared.workers.worker import Workers
from db import copies, files
from db.tx import DAY
from tests.support.programs import PROJECT, BotProcess, clean_environment, until
from tests.support.standin import TOKEN, open_hand

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and pipes")


@pytest.fixture
def panel(tmp_path):
    """Returns a command that starts a plain copy, whose libraries are only under `.local`."""
    folder = tmp_path / "container"
    for package in ("blackjack", "bot", "casino", "cogs", "db"):
        shutil.copytree(PROJECT / package, folder / package)
    for file in ("main.py", "pyproject.toml"):
        shutil.copy(PROJECT / file, folder)
    libraries = Path(sysconfig.get_path("purelib", vars={"base": folder / ".local"}))
    libraries.mkdir(parents=True)
    for library in Path(pytest.__file__).parents[1].iterdir():
        if not any(word in library.name for word in ("blackjack", "numba", ".pth")):
            (libraries / library.name).symlink_to(library)
    venv.create(tmp_path / "bare", symlinks=True)
    return tmp_path / "bare/bin/python", folder / "main.py", libraries


async def test_a_panel_plays_imports_exports_and_stops(discord, panel, tmp_path):
    python, main, libraries = panel

    def say(*command):
        assert not main.with_name(".env").exists()  # only BotProcess may start it with a token
        done = subprocess.run([python, *command], capture_output=True, env=clean_environment())
        return (done.stdout + done.stderr).decode()

    assert say(main, "--version").startswith("discord-blackjack 1.")
    assert str(main.with_name(".env")) in say(main)
    main.with_name(".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    settings = {"DISCORD_TOKEN": "", "STAND_IN_LIBRARIES": libraries}
    async with BotProcess(discord, tmp_path, (python, main), **settings) as bot:
        game = await open_hand(discord)
        assert "Deal again" in (await discord.click(1, game, game.buttons["Stay"])).buttons
        asked = await discord.command(1, "casino import", file=b"user_id,balance\n1,750")
        await discord.click(1, asked, asked.buttons["Confirm"])
        exported = await discord.command(1, "casino export")
        assert exported.body["files"] == [b"user_id,balance,name\n1,750.00,player1\n"]
        refusal = await discord.command(1, "simulate", strategy="basic", hands="1m")
        assert "100,000" in refusal.content
        assert await bot.stop(signal.SIGINT) == 0
        assert bot.errors == []
    assert main.with_name("blackjack.db").exists()
    main.with_name(".env").unlink()
    shutil.rmtree(libraries)
    assert "pip install -r" in say(main)


def test_an_old_python_is_told_which_is_needed():
    script = "import runpy, sys; sys.version_info = (3, 8, 0); runpy.run_path('main.py')"
    done = subprocess.run([sys.executable, "-c", script], cwd=PROJECT, capture_output=True)
    assert b"needs Python 3.11 or later, and this is Python 3.8" in done.stderr


async def test_a_backup_put_beside_the_database_is_restored_once(discord, run_bot, tmp_path):
    async def balance():
        async with BotProcess(discord, tmp_path, BLACKJACK_BACKUPS_KEPT=0):
            shown = str((await discord.command(1, "balance")).embed)
            await discord.command(1, "daily")
            return shown

    (tmp_path / "in.csv").write_text("id,balance\n1,777")
    await run_bot("import", "in.csv", "--guild", 8 << 22, BLACKJACK_DB="saved.db")
    path, asked = tmp_path / "blackjack.db", tmp_path / "restore-me.db"
    files.migrate(path)
    before = path.read_bytes()
    asked.write_bytes((tmp_path / "saved.db").read_bytes()[:20_000])
    assert "Delete or replace restore-me.db" in (await run_bot()).stderr
    assert path.read_bytes() == before
    files.copy(tmp_path / "saved.db", asked)
    assert "$777" in await balance()
    assert "$777" not in await balance()
    assert len(list(tmp_path.glob("blackjack-re*"))) == 2


async def test_a_damaged_database_is_answered_with_the_backup_to_use(run_bot, tmp_path):
    files.migrate(path := tmp_path / "blackjack.db")
    backups.back_up(path, sound := copies.daily(path, 0))
    copies.daily(path, DAY).write_text("damaged" * 999)
    path.write_text("damaged" * 999)
    cause, finding = (await run_bot()).stderr.splitlines()
    assert "is damaged" in cause
    assert sound.name in finding
    assert "restore-me.db" in finding


def test_no_crash_loop_uses_up_the_days_sessions():
    remaining, resets_in = 1000, DAY
    while (resets_in := resets_in - sessions.seconds_to_wait(remaining, resets_in, 2) - 10) > 0:
        remaining -= 2
    assert remaining >= 20
    assert sessions.seconds_to_wait(900, DAY, 1) == 0


async def test_it_waits_for_a_session_and_can_be_stopped_meanwhile(discord, tmp_path):
    discord.sessions_left |= {"remaining": 5, "reset_after": 3_600_000}
    bot = BotProcess(discord, tmp_path, BLACKJACK_BACKUPS_KEPT=0)
    starting = asyncio.create_task(bot.start())
    await until(lambda: "Waiting 60 minutes" in bot.log)
    starting.cancel()
    assert await bot.stop(signal.SIGINT) == 0
    assert discord.gateway.identified == 0


def test_a_blocked_log_holds_nobody_up_and_says_what_it_dropped():
    reading, writing = os.pipe()
    handler = logs.InBackground(writing)
    for _ in range(30_000):  # far more than the pipe and the queue hold
        handler.handle(logging.makeLogRecord({"msg": "x" * 100}))
    with os.fdopen(reading, "rb") as pipe:
        for _ in range(30_000):
            if b"lines were dropped" in (line := pipe.readline()):
                break
            handler.handle(logging.makeLogRecord({"msg": "later"}))
        assert b"lines were dropped" in line
    handler.flush()
    os.close(writing)


async def test_simulate_can_be_turned_off(open_club):
    club = await open_club(simulate_hands=0)
    assert club.bot.tree.get_command("strategy")
    assert not club.bot.tree.get_command("simulate")


async def test_workers_that_save_memory_take_turns():
    workers = Workers(60, save_memory=True)
    try:
        first = await workers.pictures.run(None, os.getpid)
        assert await workers.pictures.run(None, os.getpid) == first
        await workers.long_jobs.run(None, os.getpid)
        assert not psutil.pid_exists(first)
    finally:
        workers.close()


def test_every_connection_syncs_fully_on_macos(tmp_path):
    files.migrate(path := tmp_path / "blackjack.db")
    with files.opened(path) as tx:
        assert tx.value("PRAGMA fullfsync") == 1


@pytest.fixture
def on_a_small_disk(tmp_path):
    """Runs a script in a private view of the files, in which `disk` is a volume of its own."""

    def run(mebibytes, script):
        (tmp_path / "disk").mkdir(exist_ok=True)
        mount = f"mount -t tmpfs -o size={mebibytes}m tmpfs disk"
        if not shutil.which("unshare") or subprocess.call(
            ["unshare", "-rm", "sh", "-c", mount], cwd=tmp_path
        ):
            pytest.skip("this user may not mount a disk")
        command = ["unshare", "-rm", "sh", "-c", f'{mount} && "$0" -c "$1"', sys.executable, script]
        environment = clean_environment(container="oci")
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    return run


def test_backups_make_way_for_play_but_one_always_stays(on_a_small_disk):
    script = """
from pathlib import Path
from bot.host import backups, containers
from db import copies, files
from db.errors import StorageError
files.migrate(path := Path("disk/blackjack.db"))
with files.opened(path, writing=True) as tx:
    tx.run("INSERT INTO notes VALUES ('filler', hex(zeroblob(2500000)))")
for day, taken in enumerate([0, 0, 0, 0, 0, 0, 75, 90, 110]):
    Path("disk/other").write_bytes(bytes(taken * 2**20))
    try:
        backups.back_up_daily(path, today := copies.daily(path, day * 86400), 7)
        backups.make_room(path, today)
    except StorageError:
        print("refused")
    print(len(copies.dailies(path)))
print(containers.would_lose(path), "Mount" in containers.would_lose(Path("/absent/blackjack.db")))
"""
    assert " ".join(on_a_small_disk(126, script)) == "1 2 3 4 5 6 3 1 refused 1 None True"


def test_old_daily_backups_make_way_for_an_upgrade_and_a_restore(on_a_small_disk):
    script = f"""
import shutil, sqlite3
from pathlib import Path
from bot.host import restores
from db import copies, files
from db.errors import StorageError
def change(path, statement):
    (sql := sqlite3.connect(path)).executescript(statement)
    sql.close()
def attempt(work, *arguments):
    try:
        work(path, *arguments)
    except StorageError as error:
        print("full" if "Free at least" in str(error) else "refused")
    print(",".join(file.stem[-1] for file in copies.dailies(path)))
path = Path(shutil.copy("{PROJECT}/tests/fixtures/format-6.db", "disk/blackjack.db"))
change(path, "INSERT INTO notes VALUES ('filler', hex(zeroblob(2000000)))")
for day in range(5):
    files.copy(path, copies.daily(path, day * 86400))
attempt(files.migrate)
files.copy(path, edited := Path("edited.db"))
change(edited, "UPDATE rounds SET moves = ''")
attempt(restores.restore, edited)
for _ in range(3):
    attempt(restores.restore, copies.dailies(path)[0])
"""
    assert " ".join(on_a_small_disk(28, script)) == "2,3,4,5 refused 2,3,4,5 2,4,5 2,5 full 2,5"
