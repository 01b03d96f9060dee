"""Measures the work that follows events: python -m benchmarks.events

It reports what an idle minute costs with 250 and with 2,500 servers that have a rank's role, and
how long the deletion of a player with 100,000 hands holds the write lock at a time.
"""

import asyncio
import random
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import psutil

from benchmarks.big_database import play
from casino import entry, mydata, shop
from db import casinos, erasure, files
from db.tx import Tx
from tests.support.programs import BotProcess
from tests.support.standin import StandIn


def add_servers(path, count):
    with files.opened(path, writing=True) as tx:
        for guild_id in range(1, count + 1):
            for user_id in range(1, 4):
                entry.bankroll_of(tx, casinos.load(tx, guild_id), user_id, "player")
            tx.run("UPDATE records SET hands = 1, net = bankroll_id WHERE guild_id = ?", guild_id)
            shop.add(tx, guild_id, guild_id, rank=3)
        tx.run("UPDATE grants SET state = 'given'")


async def idle_minute(servers):
    """Returns the bot's CPU seconds in a minute, once it has checked every server at its start."""
    with TemporaryDirectory() as folder:
        add_servers(Path(folder, "blackjack.db"), servers)
        async with StandIn() as discord, BotProcess(discord, folder) as bot:
            process = psutil.Process(bot.process.pid)
            await asyncio.sleep(45)
            before = sum(process.cpu_times()[:2])
            await asyncio.sleep(60)
            return sum(process.cpu_times()[:2]) - before


def add_regular(path):
    """Plays 100 hands and copies them, which gives the rows of 100,000."""
    with files.opened(path, writing=True) as tx:
        play(replace(tx, entropy=random.Random(1).randbytes), 7, 100)
        numbers = "n(i) AS (VALUES (1) UNION SELECT i + 1 FROM n WHERE i < 999)"
        copies = f"(WITH RECURSIVE {numbers} SELECT i FROM n)"
        shifted = {"id": "NULL", "round_id": "round_id + (i << 41)", "ticket": "NULL"}
        for table, changes in (
            ("rounds", {"id": "id + (i << 41)"}),
            ("seats", shifted),
            ("ledger", shifted | {"amount": "0"}),
        ):
            names = [column["name"] for column in tx.rows(f"PRAGMA table_info({table})")]
            columns = ", ".join(changes.get(name, name) for name in names)
            tx.run(f"INSERT INTO {table} SELECT {columns} FROM {copies} CROSS JOIN {table}")


def erasure_steps():
    """Returns the CPU seconds of each transaction."""
    with TemporaryDirectory() as folder:
        add_regular(path := Path(folder, "blackjack.db"))
        with closing(files.connect(path)) as sql:
            tx, seconds = Tx(sql, 1.8e9), []
            while not seconds or erasure.is_under_way(tx):
                began = process_time()
                with files.transaction(sql, writing=True):
                    erasure.advance(tx) if seconds else mydata.erase(tx, 7)
                seconds.append(process_time() - began)
    return seconds


async def main():
    steps = erasure_steps()
    print(f"Deleting takes {sum(steps):.1f} s of CPU in {len(steps)} steps.")
    print(f"The longest takes {1000 * max(steps):.0f} ms, {max(steps) / sum(steps):.1%} of it.")
    few, many = await asyncio.gather(idle_minute(250), idle_minute(2500))
    print(f"An idle minute takes {few:.2f} s of CPU with 250 servers, and {many:.2f} s with 2,500.")


if __name__ == "__main__":
    asyncio.run(main())
