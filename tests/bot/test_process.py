"""The installed bot as its own process, against the loopback stand-in."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import closing

import aiohttp
import pytest

from db import files
from tests.support.faults import FAULTS, FaultRun
from tests.support.programs import PROJECT, BotProcess, free_port, until
from tests.support.standin import GUILD, TOKEN, StandIn, open_hand

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")


async def test_it_plays_is_killed_and_resumes(discord, run_bot, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        game = await open_hand(discord)
        assert "already running" in (await run_bot()).stderr
        assert (await run_bot("audit")).returncode == 0
        await bot.kill()
        await bot.start()
        before, game = game.fields, await discord.command(1, "blackjack")
        assert game.fields == before
        results = [await discord.click(1, game, game.buttons["Stay"]) for _ in range(2)]
        assert results[0].fields == results[1].fields
        assert results[0].fields["Your hand"] == game.fields["Your hand"]
        assert "Deal again" in results[0].buttons
        assert (await run_bot("audit")).returncode == 0
        assert discord.syncs == 1
        assert "oauth2/authorize?client_id=42" in bot.log
        assert "Connected to Discord's gateway" in bot.log
        assert bot.errors == []
        assert TOKEN not in bot.log
        assert "token-" not in bot.log


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_ends_it_cleanly_after_work_in_flight(discord, tmp_path, stop):
    async with BotProcess(discord, tmp_path, (sys.executable, "-m", "bot")) as bot:
        arrived = []
        discord.delay = lambda body: arrived.append(body) or 1
        answer = asyncio.create_task(discord.command(1, "blackjack", bet="5"))
        await until(lambda: arrived)
        assert await bot.stop(stop) == 0
        assert "Dealer" in (await answer).fields
        assert bot.errors == []
        assert not bot.db.with_suffix(".db-wal").exists()


async def test_stopping_does_not_wait_for_simulations_and_answers_them(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        asked = asyncio.gather(
            *(
                discord.command(user, "simulate", strategy="basic", hands="100m")
                for user in (1, 2, 3, 4)
            )
        )
        await until(lambda: len(discord.waits) == 4)
        assert await bot.stop(signal.SIGTERM) == 0
        assert all(reply.embed or "busy" in reply.content for reply in await asked)
        assert bot.errors == []


async def test_a_worker_that_is_killed_is_replaced(discord, tmp_path):
    async with BotProcess(discord, tmp_path, BLACKJACK_BACKUPS_KEPT=0) as bot:
        asked = asyncio.create_task(discord.command(1, "strategy"))
        (worker,) = await until(lambda: bot.workers)
        worker.kill()
        assert "reference" in (await asked).content
        assert "house edge" in (await discord.command(1, "strategy")).embed["description"]


async def test_two_shards_health_and_metrics(command, tmp_path):
    port = free_port()
    async with (
        StandIn(shards=2) as discord,
        BotProcess(discord, tmp_path, BLACKJACK_HTTP_PORT=port) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):

        async def health(expected):
            async with asyncio.timeout(30):
                while (
                    not expected.items()
                    <= (await (reply := await http.get("/healthz")).json()).items()
                ):
                    await asyncio.sleep(0.1)
            return reply.status

        for shard in (0, 1):
            assert await open_hand(discord, guild=GUILD + (shard << 22))
        assert await health({"gateway": True, "database": True, "timeouts": True}) == 200
        asked = await asyncio.to_thread(
            command, "blackjack-bot", "health", BLACKJACK_HTTP_PORT=port
        )
        assert asked.returncode == 0
        page = await http.get("/verify")
        assert page.content_type == "text/html"
        assert await page.read() == (PROJECT / "cogs/ui/verify.html").read_bytes()
        metrics = await (await http.get("/metrics")).text()
        assert f'blackjack_interactions_total{{outcome="ok"}} {len(discord.waits)}.0' in metrics
        with closing(sqlite3.connect(bot.db)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert await health({"database": False}) == 503
        await discord.gateway.drop(resumable=False)
        assert await health({"gateway": False}) == 503
    assert command("blackjack-bot", "health", BLACKJACK_HTTP_PORT=port).returncode == 1


async def test_a_lost_gateway_does_not_count_against_the_player(discord, tmp_path):
    async with BotProcess(discord, tmp_path, BLACKJACK_TURN_SECONDS=3):
        game = await open_hand(discord)
        await discord.gateway.drop(resumable=False)  # discord.py waits 5 seconds to identify
        await until(lambda: discord.gateway.identified == 2)
        assert "Stay" in discord.messages[game.id].buttons
        await until(
            lambda: "Time ran out" in discord.messages[game.id].embed.get("description", "")
        )


async def test_edits_that_land_out_of_order_leave_the_newest_state(discord, tmp_path):
    async with BotProcess(discord, tmp_path):
        table = await discord.command(1, "table")
        join, slowed = table.buttons["Join"].replace("join", "bet"), []
        discord.delay = lambda body: "1 of 7" in str(body) and (slowed.append(body) or 1)
        first = asyncio.create_task(discord.submit(1, table, join, "5"))
        await until(lambda: slowed)
        await discord.submit(2, table, join, "5")
        assert "1 of 7" in (await first).embed["description"]
        await until(lambda: "2 of 7" in discord.messages[table.id].embed["description"], 10)


def newer(path):
    files.migrate(path)
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("PRAGMA user_version = 999")


def foreign(path):
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("CREATE TABLE recipes (name)")


def damaged(path):
    files.migrate(path)
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])


@pytest.mark.parametrize(
    ("prepare", "settings", "advice"),
    [
        (None, {"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        (None, {"DISCORD_TOKEN": "wrong.secret.token"}, "Reset Token"),
        (files.migrate, {"DISCORD_TOKEN": "wrong.secret.token"}, "Reset Token"),
        (None, {"BLACKJACK_TURN_SECONDS": "soon"}, "BLACKJACK_TURN_SECONDS must be"),
        (None, {"STAND_IN_PORT": free_port}, "Check the network"),
        (files.migrate, {"BLACKJACK_DB": "blackjack.db/inside.db"}, "may write"),
        (lambda path: path.write_text("not a database" * 99), {}, "restore"),
        (damaged, {}, "restore"),
        (newer, {}, "Upgrade the bot"),
        (foreign, {}, "another program's database"),
    ],
)
async def test_a_bad_start_gives_one_plain_message(run_bot, tmp_path, prepare, settings, advice):
    path = tmp_path / "blackjack.db"
    if prepare:
        prepare(path)
    before = path.exists() and path.read_bytes()
    done = await run_bot(
        **{name: value() if callable(value) else value for name, value in settings.items()}
    )
    assert done.returncode == 1
    (message,) = (done.stdout + done.stderr).splitlines()
    assert advice in message
    assert "secret" not in message and TOKEN not in message
    assert (path.exists() and path.read_bytes()) == before


@pytest.mark.skipif(sys.platform != "linux", reason="fills the disk with Linux's prlimit")
async def test_a_short_fault_run(tmp_path):
    counts = await FaultRun(tmp_path, seed=1).run(kills=3, other_faults=len(FAULTS))
    assert counts["rounds"] > counts["table rounds"] > 0
    assert counts["gifts"] > 0
