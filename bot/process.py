"""Runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Awaitable, Iterable

from bot import doctor, logs, sessions, trouble
from bot.client import BlackjackBot
from bot.config import Config, ConfigError, home, make_private
from db.errors import StorageError

log = logging.getLogger(__name__)


def run(config: Config) -> None:
    handler = logs.start(config.token)
    try:
        make_private(home())
        with asyncio.Runner(loop_factory=_fastest_loop) as runner:
            try:
                runner.run(_serve(config))
            finally:
                runner.run(_cancel_the_rest())
    except StorageError as error:
        raise _with_findings(error, doctor.on_storage(config, error)) from None
    finally:
        handler.flush()  # or the cause of a failure would come before the log's last lines


async def _cancel_the_rest() -> None:
    """asyncio would cancel each task only once, and wait for ever for one that missed that."""
    while others := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in others:
            task.cancel()
        await asyncio.wait(others, timeout=1)


def _fastest_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # it has no wheel for some systems, Windows among them
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def _with_findings(error: Exception, findings: Iterable[doctor.Finding]) -> ConfigError:
    """Adds what the doctor would say, since a host with no shell cannot ask it."""
    problems = [str(finding) for finding in findings if finding.verdict is doctor.Verdict.PROBLEM]
    return ConfigError("\n".join([str(error), *problems]))


async def until_stopped(work: Awaitable[None]) -> None:
    """Returns when the work ends, or on SIGTERM or Ctrl-C.

    The work is then left running, since an upgrade's thread has to finish under the database's
    lock. It fails on whatever has been closed meanwhile, and that is no error.
    """
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Not loop.add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    working = asyncio.ensure_future(work)
    working.add_done_callback(lambda _: stop.set())
    await stop.wait()
    if working.done():
        working.result()
    working.add_done_callback(lambda _: working.cancelled() or working.exception())


async def _serve(config: Config) -> None:
    async with BlackjackBot(config) as bot:
        try:
            with trouble.explained():
                await until_stopped(_start(bot))
        except ConfigError as error:
            logging.disable(logging.WARNING)  # work that closing cuts short would bury the cause
            portal = doctor.on_portal(bot.application) if bot.application else ()
            raise _with_findings(error, portal) from None
    log.info("Stopped.")


async def _start(bot: BlackjackBot) -> None:
    await bot.login(bot.config.token)
    await sessions.wait_if_few_are_left(bot)
    _tune_the_collector()
    if not bot.services.closing:  # discord.py would try a closed session again and again
        await bot.connect()


def _tune_the_collector() -> None:
    """Keeps the garbage collector from walking the same objects again and again between clicks."""
    gc.collect()
    gc.freeze()  # all that has been loaded so far stays for good
    # By default it runs every few clicks, and finds most of their objects still in use.
    gc.set_threshold(20_000, 1, 1)
