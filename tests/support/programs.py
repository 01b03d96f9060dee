"""The installed commands, as their own processes."""

import asyncio
import os
import socket
import struct
import subprocess
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.standin import TOKEN

PROJECT = Path(__file__).parents[2]
BOT = (str(Path(sys.executable).with_name("blackjack-bot")),)


def clean_environment(**settings):
    """This process's, without any setting of the developer's own bot."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("DISCORD_", "BLACKJACK_")) and name != "FORCE_COLOR"
    }
    return kept | {"COLUMNS": "120"} | {name: str(value) for name, value in settings.items()}


def aimed_at(port):
    """The settings that send all of a bot's traffic to this loopback port."""
    redirect = Path(__file__).with_name("redirect")
    return {"PYTHONPATH": redirect, "STAND_IN_PORT": port, "DISCORD_TOKEN": TOKEN}


class Machine:
    """A bot that is started with these settings has a disk and a clock that can be upset."""

    def __init__(self, folder):
        library, self._file = Path(folder) / "machine.so", Path(folder) / "machine"
        source = Path(__file__).with_name("machine.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
        self._file.write_bytes(bytes(16))
        self.settings = {"LD_PRELOAD": library, "MACHINE_FILE": self._file}

    def behave(self, fsync_fails=False, seconds_ahead=0):
        with self._file.open("r+b") as file:
            file.write(struct.pack("qq", fsync_fails, seconds_ahead))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.02)
    return result


class BotProcess:
    def __init__(self, discord, folder, command=BOT, **settings):
        self.discord, self.folder, self.command = discord, Path(folder), command
        self.db = self.folder / "blackjack.db"
        self.settings = {"BLACKJACK_CLICKS_PER_MINUTE": 1_000_000} | settings
        self.errors, self._recent = [], deque(maxlen=5000)

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def log(self):
        return "".join(self._recent)

    async def start(self):
        gateway = self.discord.gateway
        ready = gateway.identified + gateway.shards
        self.process = await asyncio.create_subprocess_exec(
            *self.command,
            cwd=self.folder,
            env=clean_environment(**aimed_at(self.discord.port) | self.settings),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read(self.process.stdout))
        await until(lambda: gateway.identified >= ready or self.process.returncode is not None, 180)
        assert self.process.returncode is None, self.log

    @property
    def workers(self):
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                found += [child] if "workers.child" in str(child.cmdline()) else []
        return found

    async def _read(self, output):
        async for line in output:
            self._recent.append(line.decode())
            if b" ERROR " in line or b"Traceback" in line:
                self.errors.append(line.decode())

    async def stop(self, signal):
        if self.process.returncode is None:
            self.process.send_signal(signal)
        async with asyncio.timeout(30):
            await asyncio.shield(self._reading)  # ends only once the bot's workers are gone too
            return await self.process.wait()

    async def kill(self):
        await self.stop(9)
        self.discord.give_up_waiting()
