"""A bot that is told to stop before it has finished starting."""

import signal
import sys

import pytest

from tests.support.programs import BotProcess

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")


async def test_a_signal_during_the_command_sync_logs_no_error(discord, tmp_path):
    bot = BotProcess(discord, tmp_path)
    discord.front = lambda request: (
        bot.process.send_signal(signal.SIGTERM) if request.path.endswith("/@me/guilds") else None
    )
    with pytest.raises(AssertionError):  # which says that it ended before it had connected
        await bot.start()
    assert await bot.stop(signal.SIGTERM) == 0
    assert bot.errors == [], bot.log
    assert "Stopped." in bot.log
