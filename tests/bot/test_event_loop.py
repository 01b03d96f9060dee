"""The bot is the same with orjson and uvloop as where they have no wheels."""

import json
import os
import signal

import psutil
import pytest

from tests.support.programs import BotProcess, aimed_at
from tests.support.standin import StandIn

SPEED_UPS = ("orjson", "uvloop")
LARGEST_ID = 2**63 - 1


@pytest.mark.parametrize("missing", [(), SPEED_UPS], ids=["with", "without"])
async def test_the_bot_plays_and_stops_with_its_speed_ups_and_without(tmp_path, missing):
    for name in SPEED_UPS:
        pytest.importorskip(name)
    for name in missing:
        (tmp_path / f"{name}.py").write_text("raise ModuleNotFoundError")
    path = f"{aimed_at(0)['PYTHONPATH']}{os.pathsep}{tmp_path}"
    async with StandIn() as discord, BotProcess(discord, tmp_path, PYTHONPATH=path) as bot:
        if psutil.LINUX:
            loaded = str(psutil.Process(bot.process.pid).memory_maps())
            assert tuple(name for name in SPEED_UPS if f"/{name}/" not in loaded) == missing
        assert "Your hand" in (await discord.command(LARGEST_ID, "blackjack", bet="1")).fields
        # orjson refuses to write half of a surrogate pair, which a file of JSON can hold.
        odd = json.dumps([{"id": "7", "balance": "\ud83d"}]).encode()
        assert await discord.command(1, "casino import", file=odd)
        assert await bot.stop(signal.SIGTERM) == 0
        assert not bot.errors, bot.log
