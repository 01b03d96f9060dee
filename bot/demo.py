"""The real bot on a real database, behind simcord's browser preview in place of Discord."""

import asyncio
import logging
import time
import webbrowser
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import discord
import simcord

from bot import logs
from bot.client import BlackjackBot
from bot.config import Config
from bot.process import until_stopped
from db import files

PLAYERS = ("Player One", "Player Two", "Player Three")


def run(config: Config, db: Path, *, browser: bool) -> None:
    config = replace(config, db=db, guild_id=None, backups_kept=0)
    with files.exclusively(db):
        files.check_usable(db)
        logs.start(config.token, logging.WARNING)
        asyncio.run(_serve(config, browser=browser))


async def _serve(config: Config, *, browser: bool) -> None:
    bot = BlackjackBot(config)
    environment = simcord.Env(bot, shard_count=1, settle_timeout=120)
    try:
        channel, members = _furnish(environment)
        await environment.start()
        async with environment.preview(channel, viewers=members, layout="channel") as preview:
            print(
                f"The demo is at {preview.url}\n"
                "Type /blackjack, pick the command and click the send arrow. The menu at the top "
                f"switches player; {PLAYERS[0]} is the admin. Ctrl-C ends it.",
                flush=True,
            )
            if browser:
                with suppress(webbrowser.Error):
                    webbrowser.open(preview.url)
            clock = asyncio.create_task(_keep_time(environment, preview))
            await until_stopped(preview.wait_closed())
            clock.cancel()
            await asyncio.wait([clock])
    finally:
        await bot.close()
        await environment.shutdown()


def _furnish(environment: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Done before the bot starts, so that everyone has the same id, and bankroll, each time."""
    guild = environment.create_guild("Demo casino")
    admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    members: list[simcord.MemberActor] = []
    for name in PLAYERS:
        user = environment.create_user(name.lower().replace(" ", "_"), global_name=name)
        members.append(guild.add_member(user, roles=[] if members else [admins]))
    channel = guild.create_text_channel("casino")
    # simcord's clock starts on a fixed day. Ids and daily limits need it to go forwards.
    environment.backend.advance_clock(max(0, time.time() - environment.now().timestamp()))
    return channel, members


async def _keep_time(environment: simcord.Env, preview: Any) -> None:
    """simcord's clock stands still unless moved, and moving it during a click freezes the page."""
    lock, act = asyncio.Lock(), preview._action

    async def act_alone(*arguments: Any) -> Any:
        async with lock:
            return await act(*arguments)

    preview._action = act_alone
    while True:
        await asyncio.sleep(1)
        async with lock:
            requests = len(environment.http_requests)
            await environment.advance_time(1)
            if len(environment.http_requests) > requests:
                await preview.refresh()
