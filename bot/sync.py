"""Makes Discord's commands the same as the bot's own, unless they are another bot's."""

import hashlib
import json
import logging
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.config import Config, ConfigError
from bot.trouble import PORTAL
from cogs.shared import language
from cogs.shared.links import invite_link
from cogs.shared.menu import Translated, Tree
from db import notes
from db.connection import Database

log = logging.getLogger(__name__)

_ENTRY_POINT = 4
_IN_EVERY_RELEASE = {"/blackjack", "/fairness", "/mydata"}
"""A list with all of these was synced by this bot. Other bots have a /help or a /balance too."""
_MAY_BE_OFF = "/simulate"
SERVERS_CHECKED = 10
Lists = dict[int | None, list[app_commands.AppCommand]]
"""The commands that Discord has, by server. Those under None are global."""


def is_current(tree: Tree, registered: Iterable[app_commands.AppCommand]) -> bool:
    return _outline(command.to_dict() for command in registered) == _outline(_payload(tree))


def _payload(tree: Tree) -> list[dict[str, Any]]:
    return [one.in_english(tree) for one in tree.get_commands() if isinstance(one, Translated)]


def _outline(commands: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    """Returns the parts that Discord gives back as they were sent, less the U+FE0F it drops."""
    return {
        command["name"]: (
            command["type"],
            command.get("description", "").replace("\ufe0f", ""),
            bool(command.get("required")),
            [choice["value"] for choice in command.get("choices", ())],
            _outline(command.get("options", ())),
        )
        for command in commands
    }


async def _upload(client: discord.Client, guild_id: int | None, commands: list[Any]) -> None:
    """Replaces the commands in one place, and keeps an Activity's Entry Point command.

    Discord refuses to remove that, and `tree.sync` knows nothing of it, so this uses discord.py's
    undocumented `http`. pyproject.toml bounds its version, and tests cover the calls.
    """
    assert client.application_id
    if guild_id:
        await client.http.bulk_upsert_guild_commands(client.application_id, guild_id, commands)
    else:
        listed = await client.http.get_global_commands(client.application_id)
        kept = [command for command in listed if int(command["type"]) == _ENTRY_POINT]
        await client.http.bulk_upsert_global_commands(client.application_id, commands + kept)


async def _registered_in(tree: Tree, guild_id: int | None) -> list[app_commands.AppCommand]:
    try:
        listed = await tree.fetch_commands(guild=discord.Object(guild_id) if guild_id else None)
        return [command for command in listed if command.type.value != _ENTRY_POINT]
    except (discord.Forbidden, discord.NotFound):
        if not guild_id:
            raise
        raise ConfigError(
            f"The bot is not in server {guild_id}. Invite it with {invite_link(tree.client)} "
            "and start again, or correct BLACKJACK_GUILD_ID."
        ) from None


def _names(commands: Iterable[Mapping[str, Any]]) -> set[str]:
    """Returns the names as users see them, with a slash unless they are in a context menu."""
    return {f"/{one['name']}" if one["type"] == 1 else one["name"] for one in commands}


def require_ours(
    tree: Tree, config: Config, lists: Lists, synced_before: Collection[str] = ()
) -> None:
    """Refuses to go on if any of these lists has a command that was never this bot's."""
    ours, foreign = {*_names(_payload(tree)), _MAY_BE_OFF, *synced_before}, set()
    for registered in lists.values():
        names = _names(command.to_dict() for command in registered)
        foreign |= names - ours if names >= _IN_EVERY_RELEASE else names
    application_id = tree.client.application_id
    if foreign and config.replace_commands != application_id:
        raise ConfigError(
            f"DISCORD_TOKEN is that of {tree.client.user}, which has another bot's commands: "
            f"{', '.join(sorted(foreign))}. They were left as they are. Create an application for "
            f"this bot at {PORTAL} and use its token. Or, to delete those commands, set "
            f"BLACKJACK_REPLACE_COMMANDS={application_id}."
        )


async def lists_in(tree: Tree, home: int | None, others: Iterable[int | None]) -> Lists:
    """Fetches the commands in the bot's home, and in those other places that it can still see."""
    lists = {home: await _registered_in(tree, home)}
    for other in {None, *others} - {home}:
        with suppress(ConfigError):
            lists[other] = await _registered_in(tree, other)
    return lists


async def sync_commands(tree: Tree, db: Database, config: Config) -> list[app_commands.AppCommand]:
    """Syncs the commands if they have changed, and returns them as Discord has them."""
    # The digest covers what the outline leaves out, such as translations.
    described = json.dumps([_payload(tree), language.digest()], sort_keys=True)
    home, note = config.guild_id, notes.of_commands(tree.client.application_id)
    wanted = {
        "guild_id": home,
        "digest": hashlib.sha256(described.encode()).hexdigest(),
        "names": sorted(_names(_payload(tree))),
    }
    stored = await db.read(partial(notes.read, name=note))
    if synced := json.loads(stored or "{}"):
        others = [synced["guild_id"]]
    else:  # the application is new to this database, and may serve a bot with no global command
        others = [server.id async for server in tree.client.fetch_guilds(limit=SERVERS_CHECKED)]
    lists = await lists_in(tree, home, others)
    require_ours(tree, config, lists, synced.get("names", ()))
    registered = lists.pop(home)
    if not is_current(tree, registered) or synced != wanted:
        await _upload(tree.client, home, [own.to_dict(tree) for own in tree.get_commands()])
        registered = await _registered_in(tree, home)
        log.info("Synced the commands %s.", _where(home))
    for other in filter(lists.get, lists):  # or each command would be listed twice there
        try:
            await _upload(tree.client, other, [])
            log.info("Removed the commands that were synced %s.", _where(other))
        except discord.HTTPException:
            log.warning("Could not remove the commands that were synced %s.", _where(other))
    if synced != wanted:
        await db.write(partial(notes.write, name=note, value=json.dumps(wanted)))
    return registered


def _where(guild_id: int | None) -> str:
    return f"to server {guild_id}" if guild_id else "everywhere"
