import asyncio

import pytest


@pytest.fixture
def tool(command):
    async def run(*arguments, ok=True):
        done = await asyncio.to_thread(command, "blackjack-bot", *arguments)
        assert (done.returncode == 0) == ok, done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout if ok else done.stdout + done.stderr

    return run
