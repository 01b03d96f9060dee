import asyncio
import re
import signal
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import aiohttp
import pytest
from uv import find_uv_bin

from tests.support.programs import PROJECT, BotProcess, clean_environment, free_port, until
from tests.support.standin import StandIn, open_hand


@pytest.fixture
def run(tmp_path):
    def run(*command):
        done = subprocess.run(
            command, cwd=tmp_path, env=clean_environment(), capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def install(run, tmp_path, source):
    """Builds a wheel and installs it with uv, which takes a fraction of pip's time."""
    venv.create(tmp_path / "venv")
    uv, python = (find_uv_bin(), "--offline", "--no-cache"), ("--python", sys.executable)
    run(*uv, "build", *python, "--wheel", "--no-build-isolation", "--out-dir", tmp_path, source)
    run(*uv, "pip", "install", "--python", tmp_path / "venv", "--no-deps", *tmp_path.glob("*.whl"))
    # The libraries are borrowed. A path in a .pth file does not bring this checkout with it.
    (packages,) = (tmp_path / "venv").rglob("site-packages")
    (packages / "libraries.pth").write_text(str(Path(pytest.__file__).parents[1]))
    return tmp_path / "venv" / Path(sys.executable).parent.name, packages


def test_the_lab_alone_installs_one_package_and_no_discord(run, tmp_path):
    folder = PROJECT / "distributions/blackjack-lab"
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path],
        cwd=folder,
        check=True,
    )
    scripts, packages = install(run, tmp_path, *tmp_path.glob("*.tar.gz"))
    assert {path.name.split("-")[0] for path in packages.iterdir()} == {
        "blackjack",
        "blackjack_lab",
        "libraries.pth",
    }
    script = "from blackjack.lab.files.index_csv import *; print(len(load_indices('i18').plays))"
    assert run(scripts / "python", "-c", script) == "18\n"
    assert "-1.5521%" in run(scripts / "blackjack", "odds")
    lab, whole = (
        tomllib.loads((root / "pyproject.toml").read_text())["project"]
        for root in (folder, PROJECT)
    )
    assert lab["version"] == whole["version"]
    assert lab["optional-dependencies"].items() < whole["optional-dependencies"].items()
    assert {one for one in whole["dependencies"] if "discord" not in one} > {*lab["dependencies"]}


async def test_the_wheel_has_two_packages_and_plays_inside_the_example_bot(run, tmp_path):
    scripts, packages = install(run, tmp_path, PROJECT)
    installed = {path.name for path in packages.iterdir() if not path.suffix}
    assert installed == {"blackjack", "discord_blackjack"}
    for file in packages.glob("discord_blackjack/**/*.py"):
        assert not re.search(
            r"(?m)^ *(from|import) (bot|casino|cogs|db)\b", file.read_text("utf-8")
        )
    assert (scripts / "blackjack").exists() or (scripts / "blackjack.exe").exists()
    (tmp_path / "cogs").mkdir()
    (tmp_path / "cogs/economy.py").write_text("async def setup(bot): print('Their own cog')")
    (tmp_path / "db.py").write_text("raise SystemExit('Their own db.py was imported')")
    theirs = """
from blackjack.bank import Overdraft

@bot.tree.command()
async def reload(interaction):
    await interaction.response.defer()  # on a slow machine, a reload takes over three seconds
    await bot.load_extension("cogs.economy")
    await bot.reload_extension("discord_blackjack")
    try:
        await bot.get_cog("BlackjackBank").adjust(interaction.guild_id, 9, -10**6, key=1, reason="")
    except Overdraft:
        await interaction.followup.send("Reloaded.")

bot.run("""
    example = (PROJECT / "examples/economy_bot.py").read_text()
    (tmp_path / "bot.py").write_text(example.replace("\nbot.run(", theirs))
    port = free_port()
    async with (
        StandIn(with_server=True) as discord,
        BotProcess(
            discord, tmp_path, (scripts / "python", "bot.py"), BLACKJACK_HTTP_PORT=port
        ) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):
        async with asyncio.timeout(60):
            while (await http.get("/healthz")).status != 200:
                await asyncio.sleep(0.1)
        synced = {command["name"]: command for command in discord.commands[None]}
        assert synced["balance"]["description"] == "Show your money"
        assert "de" in synced["bj-balance"]["description_localizations"]
        assert "$525.00" in (await discord.command(1, "work")).content
        money = await discord.command(2, "balance")
        assert "$525.00" in (await discord.click(2, money, "work")).content
        assert (await discord.command(1, "bj-balance")).fields["Bankroll"] == "$525"
        game = await open_hand(discord)
        assert (await discord.command(1, "reload")).content == "Reloaded.", bot.log
        assert "Deal again" in (await discord.click(1, game, game.buttons["Stay"])).buttons
        assert (await discord.command(1, "mydata export")).body["files"]  # a worker makes it
        assert (await http.get("/verify")).status == 200
        await until(lambda: any(tmp_path.glob("backups/*.db")))
        assert await bot.stop(signal.SIGINT) == 0
        assert (bot.errors, discord.gateway.identified) == ([], 1), bot.log
        assert "Their own cog" in bot.log
    assert "Everything adds up" in run(scripts / "blackjack-bot", "audit")
    assert "audit" in run(scripts / "python", "-m", "discord_blackjack", "--help")


def test_the_docs_show_the_example_bot():
    example = (PROJECT / "examples/economy_bot.py").read_text()
    assert example in (PROJECT / "docs/extension.md").read_text("utf-8")


def test_the_bot_starts_without_the_heavy_libraries():
    heavy = "{'numpy', 'numba', 'matplotlib', 'PIL', 'prometheus_client', 'simcord'}"
    script = f"import sys, bot.cli, bot.process; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_rules_need_only_the_standard_library():
    script = "import blackjack.bets, blackjack.receipt, blackjack.sheets"
    assert subprocess.run([sys.executable, "-S", "-c", script], cwd=PROJECT).returncode == 0
