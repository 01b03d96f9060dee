import asyncio
import signal
import sys

import pytest

from bot import sessions
from db.tx import DAY
from tests.support.programs import BotProcess, until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and pipes")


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
