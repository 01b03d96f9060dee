import asyncio

import pytest


@pytest.fixture
def tool(blackjack_bot):
    async def run(*arguments, ok=True):
        done = await asyncio.to_thread(blackjack_bot, *arguments)
        assert (done.returncode == 0) == ok, done.stderr
        return done.stdout if ok else done.stdout + done.stderr

    return run
