import asyncio

import pytest

from tests.support.programs import aimed_at
from tests.support.standin import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def run_bot(command, discord):
    async def run(*arguments, **settings):
        settings = aimed_at(discord.port) | settings
        return await asyncio.to_thread(command, "blackjack-bot", *arguments, **settings)

    return run
