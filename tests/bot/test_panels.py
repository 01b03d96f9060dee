"""The bot on a hosting panel, which starts `main.py`."""

import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.programs import PROJECT, BotProcess, clean_environment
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
