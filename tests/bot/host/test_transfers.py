"""The host's imports and exports, beside a bot that is running."""

import asyncio
import sys

import pytest

from tests.support.hosts import sql, write_crowd
from tests.support.programs import BOT, BotProcess, clean_environment, until
from tests.support.standin import GUILD, open_hand


@pytest.mark.skipif(sys.platform != "linux", reason="breaks things in Linux's ways")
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


@pytest.mark.skipif(sys.platform != "linux", reason="breaks things in Linux's ways")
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
