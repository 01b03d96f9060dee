"""The real bot on a real database, behind simcord's browser preview in place of Discord."""

import asyncio
import logging
import math
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import discord
import simcord

from bot import logs
from bot.client import BlackjackBot
from bot.config import Config
from bot.demo import welcome
from bot.demo.previews import Previews, complete_interactions
from bot.process import until_stopped
from cogs.shared.dispatch.messages import Pace
from db import copies, files

PLAYERS = ("Player One", "Player Two", "Player Three")
ROLES = ("High Roller", "Champion")
CHANNELS = ("casino", "lounge")


@dataclass(frozen=True)
class Demo:
    bot: BlackjackBot
    environment: simcord.Env
    guild: simcord.GuildHandle
    channels: list[simcord.ChannelHandle]
    members: list[simcord.MemberActor]
    previews: Previews


def run(config: Config, db: Path, *, browser: bool) -> None:
    config = replace(
        config, db=db, guild_id=None, backups_kept=0, http_port=None, require_volume=False
    )
    with files.exclusively(db):
        begin_anew_if_deleted(db)
    logs.start(config.token, logging.WARNING)
    asyncio.run(_serve(config, browser=browser))


def begin_anew_if_deleted(db: Path) -> None:
    """Lets deleting `demo.db` reset the demo. Any other name may be a real casino's."""
    if db.name == "demo.db" and not db.exists() and not copies.dailies(db):
        for file in copies.every(db):
            copies.remove(file)


async def _serve(config: Config, *, browser: bool) -> None:
    async with opened(config) as demo:
        first, second = demo.previews.urls
        print(
            f"The demo is at {first}\nIts other channel, #{CHANNELS[1]}, is at {second}\n"
            "Type /blackjack, pick the command and click the send arrow. The menu at the top "
            f"switches player; {PLAYERS[0]} is the admin. Ctrl-C ends it.",
            flush=True,
        )
        if browser:
            with suppress(webbrowser.Error):
                webbrowser.open(first)
        clock = asyncio.create_task(demo.previews.keep_time())
        await until_stopped(demo.previews.wait_closed())
        clock.cancel()
        await asyncio.wait([clock])


@asynccontextmanager
async def opened(config: Config) -> AsyncIterator[Demo]:
    # simcord has no rate limit, and its clock stops for good while requests queue for their turn.
    bot = BlackjackBot(config, pace=Pace(math.inf), is_demo=True)
    environment = simcord.Env(bot, shard_count=1, settle_timeout=120)
    try:
        guild, channels, members = _create_server(environment)
        complete_interactions(
            environment, lambda user: "es-ES" if user == members[2].id else "en-US"
        )
        await environment.start()
        await welcome.show_looks(bot, environment, channels[1].id)
        async with Previews(environment, bot).showing(channels, members) as previews:
            await welcome.introduce(bot, environment, channels[0].id, previews.urls[1])
            await previews.refresh()
            # The introduction names `/casino setup`, so no offer of it need follow the first game.
            bot.services.servers_past_setup_offer.add(guild.id)
            yield Demo(bot, environment, guild, channels, members, previews)
    finally:
        await bot.close()
        await environment.shutdown()


def _create_server(
    environment: simcord.Env,
) -> tuple[simcord.GuildHandle, list[simcord.ChannelHandle], list[simcord.MemberActor]]:
    """Runs before the bot starts, so that each player has the same id and bankroll every time."""
    environment.backend.bot_user.name = "Blackjack"
    guild = environment.create_guild("Demo casino")
    admins = guild.create_role(
        "Admins", permissions=discord.Permissions(manage_guild=True, manage_roles=True)
    )
    members: list[simcord.MemberActor] = []
    for name in PLAYERS:
        user = environment.create_user(name.lower().replace(" ", "_"), global_name=name)
        members.append(guild.add_member(user, roles=[] if members else [admins]))
    channels = [guild.create_text_channel(name) for name in CHANNELS]
    for name in ROLES:  # making these earlier would change the ids in an existing demo.db
        guild.create_role(name)
    # simcord's clock starts on a fixed day. Ids and daily limits need it to go forwards.
    environment.backend.advance_clock(max(0, time.time() - environment.now().timestamp()))
    return guild, channels, members
