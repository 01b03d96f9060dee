"""Opens the HTTP port, at a pace that leaves the event loop to the players.

Even a refusal costs time, so refusing a flood is not enough. Each connection carries one call, and
those that come too fast wait in the system's queue, where they cost the bot nothing.
"""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import Context
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError

from bot.config import ConfigError

log = logging.getLogger(__name__)

CONNECTIONS_A_SECOND = 100
MAX_OPEN = 200
"""Past this the oldest is closed, so idle callers neither lock others out nor use up open files."""


class _ServerLog(logging.LoggerAdapter[logging.Logger]):
    def log(self, *args: Any, **options: Any) -> None:
        """Leaves out a malformed request, whose error quotes the bad line with any token in it."""
        if not isinstance(options.get("exc_info"), HttpProcessingError | web.RequestPayloadError):
            super().log(*args, **options)


@asynccontextmanager
async def listening(app: web.Application, host: str, port: int | None) -> AsyncIterator[None]:
    app.on_response_prepare.append(_hang_up_after)
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=_ServerLog(log),
        shutdown_timeout=1,
        lingering_time=1,  # for how long the rest of a refused body is read
        auto_decompress=False,
    )
    with await asyncio.to_thread(_bind, host, port) as listener:
        await runner.setup()
        assert runner.server
        # Made in a context of its own, or simcord would wait for this endless task to finish.
        letting_in = Context().run(asyncio.create_task, _let_in(listener, runner.server))
        try:
            yield
        finally:
            letting_in.cancel()
            await asyncio.wait([letting_in])
            await runner.cleanup()


def _bind(host: str, port: int | None) -> socket.socket:
    try:
        family, *_, address = min(socket.getaddrinfo(host, port))  # IPv4, if the name has both
        listener = socket.create_server(address, family=family)
    except OSError as error:
        raise ConfigError(
            f"Cannot listen on {host}:{port} ({error.strerror}). "
            "Change BLACKJACK_HTTP_PORT or BLACKJACK_HTTP_HOST."
        ) from None
    listener.setblocking(False)
    return listener


async def _let_in(listener: socket.socket, server: web.Server) -> None:
    loop = asyncio.get_running_loop()
    while True:
        with suppress(OSError):  # the caller has gone already
            caller, _ = await loop.sock_accept(listener)
            await loop.connect_accepted_socket(server, caller)
        for oldest in server.connections[:-MAX_OPEN]:
            oldest.force_close()
        await asyncio.sleep(1 / CONNECTIONS_A_SECOND)


async def _hang_up_after(_request: web.Request, response: web.StreamResponse) -> None:
    response.force_close()
    response.headers["Connection"] = "close"
