"""The HTTP port's pace, which keeps a flood from slowing play."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest
from aiohttp import web

from bot import port
from bot.config import ConfigError
from tests.support.programs import free_port

CALL = b"GET /nothing HTTP/1.1\r\nHost: here\r\n\r\n"


@asynccontextmanager
async def listening(number):
    async with port.listening(web.Application(), "127.0.0.1", number):
        yield lambda: asyncio.open_connection("127.0.0.1", number)


async def answer(connection, sent):
    reader, writer = connection
    writer.write(sent)
    try:
        return await asyncio.wait_for(reader.read(), 30)
    finally:
        writer.close()


async def test_a_flood_is_let_in_at_the_ports_pace_with_one_call_to_a_connection(monkeypatch):
    monkeypatch.setattr(port, "CONNECTIONS_A_SECOND", 50)
    async with listening(free_port()) as connect:
        began = time.monotonic()
        callers = [await connect() for _ in range(21)]
        answers = await asyncio.gather(*(answer(caller, 5 * CALL) for caller in callers))
        assert time.monotonic() - began > 0.39  # a slow machine only takes longer
    for text in answers:
        assert (text.count(b"HTTP/1.1 404"), text.count(b"Connection: close")) == (1, 1)


async def test_callers_that_say_nothing_make_way_for_the_next(monkeypatch):
    monkeypatch.setattr(port, "MAX_OPEN", 2)
    async with listening(free_port()) as connect:
        oldest, idle, newest = [await connect() for _ in range(3)]
        assert await answer(oldest, b"") == b""
        assert b" 404 " in await answer(newest, CALL)
        assert b" 404 " in await answer(idle, CALL)


async def test_a_port_is_refused_while_it_is_taken_and_free_at_once_afterwards():
    number = free_port()
    for _ in range(2):
        async with listening(number) as connect:
            assert b" 404 " in await answer(await connect(), CALL)
            with pytest.raises(ConfigError, match="Change BLACKJACK_HTTP_PORT"):
                await listening(number).__aenter__()
