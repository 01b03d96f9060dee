"""Tells Discord about the commands, only when they have changed."""

import hashlib
import json
import logging
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.config import ConfigError
from db import notes
from db.connection import Database

log = logging.getLogger(__name__)


def invite_link(application_id: int) -> str:
    # Answers need no permission. These let the bot update a message after its token has expired.
    wanted = discord.Permissions(
        view_channel=True, send_messages=True, embed_links=True, attach_files=True
    )
    return discord.utils.oauth_url(application_id, permissions=wanted)


async def sync_commands(
    tree: app_commands.CommandTree[Any], db: Database, guild_id: int | None
) -> None:
    application_id = tree.client.application_id
    log.info("Invite the bot with %s", invite_link(application_id))
    payload = json.dumps([command.to_dict(tree) for command in tree.get_commands()], sort_keys=True)
    wanted = {"guild_id": guild_id, "digest": hashlib.sha256(payload.encode()).hexdigest()}
    note = f"commands of {application_id}"
    stored = await db.read(partial(notes.read, name=note))
    synced = json.loads(stored or "{}")
    guild = discord.Object(guild_id) if guild_id else None
    if guild:
        tree.copy_global_to(guild=guild)
    if synced == wanted:
        return
    try:
        await tree.sync(guild=guild)
    except discord.Forbidden:
        if not guild:
            raise
        raise ConfigError(
            f"The bot is not in server {guild_id}. Invite it with {invite_link(application_id)} "
            "and start again, or correct BLACKJACK_GUILD_ID."
        ) from None
    if synced.get("guild_id") not in (None, guild_id):
        try:  # or that server would list every command twice
            await tree.sync(guild=discord.Object(synced["guild_id"]))
        except discord.HTTPException:
            log.warning("Could not take the old commands out of server %s.", synced["guild_id"])
    if guild and synced and not synced["guild_id"]:
        log.warning("The commands are also synced everywhere, so that server lists them twice.")
    await db.write(partial(notes.write, name=note, value=json.dumps(wanted)))
    log.info("Synced the commands %s.", f"to server {guild_id}" if guild else "everywhere")
