"""The real bot process under load, beside a bot that does nothing, on the loopback stand-in.

python -m benchmarks.load speed|latency|memory|small|big|long [--db FILE]
python -m benchmarks.load speed --against CHECKOUT [--turns N]
"""

import argparse
import asyncio
import gc
import os
import random
import re
import shutil
import sys
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

from benchmarks import noise
from tests.support.programs import BOT, BotProcess, aimed_at, clean_environment, free_port
from tests.support.standin import GUILD, StandIn

BASELINE = (sys.executable, str(Path(__file__).with_name("baseline_bot.py")))
PLAYERS = 200
REGULAR = 10**9
TURN_SECONDS = 3
SPEED_UPS = ("orjson", "uvloop")


class Crowd:
    def __init__(self, discord, bot):
        self.discord, self.bot, self.process = discord, bot, psutil.Process(bot.process.pid)
        self.screens, self.answered, self.failed = {}, 0, 0
        self.has_moved = {}

    async def click(self, user):
        """Hit below 17, deal again, restart. Every contender gets the same mix."""
        screen = self.screens.get(user)
        buttons = screen.buttons if screen else {}
        if "Hit" in buttons:
            total = int(re.search(r"(\d+)\*\*", screen.fields["Your hand"])[1])
            control = buttons["Hit" if total < 17 else "Stay"]
        elif self.has_moved.get(user):
            control = buttons.get("Deal again") or buttons.get("Restart")
        else:  # after a hand that ended at the deal, so quick a tap would be taken for a second one
            control = buttons.get("Restart")
        self.has_moved[user] = "Hit" in buttons
        asking = (
            self.discord.click(user, screen, control)
            if control
            else self.discord.command(user, "blackjack", bet="1")
        )
        screen = self.screens[user] = await asking
        self.answered += bool(screen and screen.embed)
        self.failed += not (screen and screen.embed)

    async def without_pause(self, seconds):
        """Interactions a second, and milliseconds of the bot's CPU for each."""
        start, answered, cpu = perf_counter(), self.answered, sum(self.process.cpu_times()[:2])

        async def play(user):
            while perf_counter() < start + seconds:
                await self.click(user)

        await asyncio.gather(*map(play, self.users))
        count = self.answered - answered
        return count / (perf_counter() - start), 1000 * (
            sum(self.process.cpu_times()[:2]) - cpu
        ) / count

    async def steadily(self, seconds, rate=200):
        """Clicks come on schedule, however slow the answers are. Gives each one's wait."""
        self.discord.waits.clear()
        gc.disable()  # a pause of the stand-in's own would be taken for the bot's
        start = perf_counter()
        async with asyncio.TaskGroup() as clicks:
            for number in range(seconds * rate):
                await asyncio.sleep(start + number / rate - perf_counter())
                clicks.create_task(self.click(self.users[number % PLAYERS]))
        gc.enable()
        return list(self.discord.waits)

    @property
    def users(self):
        return range(1, 100_000, 100_000 // PLAYERS)

    def speed_ups(self):
        """Names those that the process has really loaded."""
        loaded = " ".join(one.path for one in self.process.memory_maps())
        return [name for name in SPEED_UPS if f"/{name}/" in loaded]

    def megabytes(self):
        """Resident, in the bot and in every process that it started."""
        return sum(one.memory_info().rss for one in (self.process, *self.process.children())) / 1e6


def checkout(folder):
    """A checkout's own bot, with only the speed-ups that its requirements name."""
    required = (folder / "requirements.txt").read_text()
    return {
        "command": (str(folder.resolve() / ".venv/bin/blackjack-bot"),),
        "without": [name for name in SPEED_UPS if f"\n{name}==" not in required],
    }


@asynccontextmanager
async def crowd(command=BOT, db=None, without=(), **settings):
    # On the project's disk: a temporary folder may be in memory, where fsync costs nothing.
    with TemporaryDirectory(dir=Path.cwd()) as folder:
        if db:
            shutil.copy(db, Path(folder) / "blackjack.db")
        for name in without:  # discord.py uses orjson wherever it finds it
            Path(folder, f"{name}.py").write_text("raise ModuleNotFoundError")
        settings["PYTHONPATH"] = f"{aimed_at(0)['PYTHONPATH']}{os.pathsep}{folder}"
        async with (
            StandIn() as discord,
            BotProcess(
                discord, folder, command, BLACKJACK_HTTP_PORT=free_port(), **settings
            ) as bot,
        ):
            people = Crowd(discord, bot)
            await people.steadily(25 if db else 5)  # past the solver and the first backup
            people.failed = 0
            yield people
            assert not bot.errors, bot.errors[:5]


async def compare(contenders, turns=15):
    """Gives each short turns, so that all meet the same swings of the machine's speed."""
    async with AsyncExitStack() as stack:
        crowds = {
            name: await stack.enter_async_context(crowd(**options))
            for name, options in contenders.items()
        }
        order, rates, cpus = list(crowds), defaultdict(list), defaultdict(list)
        for _ in range(turns):
            for name in order:
                rate, cpu = await crowds[name].without_pause(TURN_SECONDS)
                rates[name].append(rate)
                cpus[name].append(cpu)
                await asyncio.sleep(1)  # or its grading would run in the next one's turn
            order.append(order.pop(0))
        for name, people in crowds.items():
            print(
                f"{name}, with {' and '.join(people.speed_ups()) or 'no speed-ups'}: "
                f"{median(rates[name]):,.0f}/s, {median(cpus[name]):.2f} ms of CPU each, "
                f"{people.failed} failed"
            )
    *others, last = contenders
    for name in others:
        ratios = [ours / theirs for ours, theirs in zip(rates[last], rates[name], strict=True)]
        print(
            f"{last} against {name}: {median(ratios):.2f}×, "
            f"from {min(ratios):.2f} to {max(ratios):.2f} over {turns} turns"
        )


async def speed(against, turns):
    baseline = {"baseline": {"command": BASELINE, "without": SPEED_UPS}}
    other = {str(against): checkout(against)} if against else {}
    await compare(baseline | other | {"bot": {}}, turns)


async def big(db):
    await compare({"empty": {}, "big": {"db": db}})
    async with crowd(db=db) as people:
        for name, options in (
            ("balance", {}),
            ("history", {}),
            ("stats", {}),
            *(("leaderboard", {"by": by}) for by in ("net", "bankroll", "accuracy")),
        ):
            times = []
            for _ in range(7):
                start = perf_counter()
                assert (await people.discord.command(REGULAR, name, **options)).embed
                times.append(1000 * (perf_counter() - start))
            print(f"/{name} {options or ''}: {median(times):.0f} ms")


async def long(db):
    """The longest jobs, and how long a player in another server waits meanwhile."""

    async def beside(name, job):
        start, waits, refused, largest = perf_counter(), [], 0, 0
        job = asyncio.create_task(job)
        while not job.done():
            asked = perf_counter()
            refused += not (await discord.command(1, "balance", GUILD + 1000)).embed
            waits.append(perf_counter() - asked)
            with suppress(psutil.Error):
                largest = max([largest, *(one.memory_info().rss for one in people.bot.workers)])
            await asyncio.sleep(0.02)
        await job
        print(
            f"{name}: {perf_counter() - start:.1f} s; others waited up to {max(waits):.2f} s, "
            f"and {refused} were refused; the largest worker took {largest / 1e6:.0f} MB"
        )

    async def end_the_season():
        asked = await discord.command(1, "casino season")
        await discord.click(1, asked, asked.buttons["Confirm"])
        while not (await discord.command(1, "balance")).embed:
            await asyncio.sleep(0.2)

    async def import_a_crowd():
        rows = ["user_id,balance", *(f"{user},7" for user in range(10**17, 10**17 + 100_000))]
        (folder := people.bot.db.parent).joinpath("crowd.csv").write_text("\n".join(rows))
        command = (*BOT, "import", "crowd.csv", "--guild", str(GUILD + 2000))
        importing = await asyncio.create_subprocess_exec(
            *command, cwd=folder, env=clean_environment()
        )
        assert await importing.wait() == 0

    async with crowd(db=db) as people:
        discord = people.discord
        await beside("export", discord.command(REGULAR, "mydata export"))
        await beside("season", end_the_season())
        await beside("import", import_a_crowd())


async def latency(db):
    def report(name, waits, people):
        cuts = quantiles(waits, n=100)
        print(
            f"{name}: p50 {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms, "
            f"{people.failed} failed"
        )

    async def keep_asking(people, name, users, **options):
        while True:
            assert (await people.discord.command(next(users), name, **options)).embed
            asked[name] = asked.get(name, 0) + 1

    async with crowd(BASELINE, without=SPEED_UPS) as people:
        report("baseline", await people.steadily(30), people)
    async with crowd(db=db) as people:
        report("bot", await people.steadily(30), people)
        asked, regulars = {}, iter(lambda: REGULAR if db else random.choice(people.users), None)
        extras = [
            asyncio.create_task(
                keep_asking(people, "simulate", iter(range(2, 400)), strategy="basic", hands="100m")
            ),
            asyncio.create_task(keep_asking(people, "stats", regulars)),
        ]
        waits = await people.steadily(30)
        assert not any(task.done() for task in extras)
        report(f"bot, during {asked}", waits, people)
        for task in extras:
            task.cancel()


async def small(_db):
    """Measures the peak without numba, while members ask for every kind of heavy work at once."""

    async def ask_for_everything(guild, decks):
        ask = partial(people.discord.command, guild=guild)
        user = 1000 * decks
        rows = (f"{10**17 + number},7,player {number}" for number in range(50_000))
        answers = await asyncio.gather(
            ask(user, "casino rules", preset="casino", decks=decks, max_hands=4, resplit_aces=True),
            ask(user + 1, "strategy"),
            ask(user + 2, "simulate", strategy="optimal", hands="100k"),
            ask(user + 3, "casino import", file="\n".join(["id,balance,name", *rows]).encode()),
            ask(user + 4, "mydata export"),
            people.discord.command(people.users[decks], "stats"),
        )
        assert all(reply and (reply.embed or reply.body.get("files")) for reply in answers), answers

    async def play_in_pictures():
        await people.discord.command(1, "casino settings", cards="picture")
        await people.steadily(20, rate=10)

    async with crowd(BLACKJACK_SIMULATE_HANDS=100_000) as people:
        people.discord.longest_wait = 600
        servers = (ask_for_everything(GUILD + 1000 * decks, decks) for decks in (6, 8))
        work, peak = asyncio.gather(*servers, play_in_pictures()), 0
        while not work.done():
            with suppress(psutil.Error):
                peak = max(peak, people.megabytes())
            await asyncio.sleep(0.02)
        await work
        print(f"bot and workers without numba, at their peak: {peak:.0f} MB")
        assert peak < 250


async def memory(db):
    await small(db)
    async with crowd(BASELINE, without=SPEED_UPS) as people:
        await people.without_pause(10)
        print(f"baseline: {people.megabytes():.0f} MB")
    async with crowd() as people, asyncio.timeout(900):
        while people.answered < 200_000:
            await people.without_pause(30)
            print(f"bot, after {people.answered:,} interactions: {people.megabytes():.1f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["speed", "latency", "memory", "small", "big", "long"])
    parser.add_argument("--db", type=Path, help="made by benchmarks.big_database")
    parser.add_argument("--against", type=Path, help="for speed: a checkout with its own .venv")
    parser.add_argument("--turns", type=int, default=15, help="for speed")
    arguments = parser.parse_args()
    if arguments.what in ("big", "long") and not arguments.db:
        parser.error(f"{arguments.what} needs --db")
    with noise.reported():
        if arguments.what == "speed":
            asyncio.run(speed(arguments.against, arguments.turns))
        else:
            asyncio.run(globals()[arguments.what](arguments.db))
