"""Makes the commands that Discord has the same as the bot's own."""

import hashlib
import json
import logging
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.config import ConfigError
from cogs.dispatch.links import invite_link
from cogs.ui import language
from db import notes
from db.connection import Database

log = logging.getLogger(__name__)

_Where = app_commands.TranslationContextLocation
_ENTRY_POINT = 4
Tree = app_commands.CommandTree[Any]


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        catalogue, english = language.Language.of(locale.value).catalogue, string.message
        if context.location.name.endswith("_description") or context.location is _Where.choice_name:
            local = catalogue.gettext(english)
        elif (
            context.location is _Where.command_name
            and getattr(context.data, "parent", None) is None
        ):
            local = catalogue.pgettext("command", english)
        else:
            return None
        return local if local != english else None


def is_current(tree: Tree, registered: Iterable[app_commands.AppCommand]) -> bool:
    return _outline(command.to_dict() for command in registered) == _outline(_payload(tree))


def _payload(tree: Tree) -> list[dict[str, Any]]:
    return [command.to_dict(tree) for command in tree.get_commands()]


def _outline(commands: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    """Returns the parts that Discord gives back as they were sent, less the U+FE0F it drops."""
    return {
        command["name"]: (
            command["type"],
            command["description"].replace("\ufe0f", ""),
            bool(command.get("required")),
            [choice["value"] for choice in command.get("choices", ())],
            _outline(command.get("options", ())),
        )
        for command in commands
    }


def _ours(commands: list[app_commands.AppCommand]) -> list[app_commands.AppCommand]:
    return [command for command in commands if command.type.value != _ENTRY_POINT]


async def _upload(tree: Tree, guild: discord.Object | None) -> None:
    """Syncs the tree. Discord refuses a sync that would remove an Activity's Entry Point command.

    discord.py knows nothing of those, so keeping one takes its undocumented `http` calls.
    pyproject.toml bounds its version, and tests/bot/test_first_day.py covers them.
    """
    client, translator = tree.client, tree.translator or Translator()
    listed = [] if guild else await client.http.get_global_commands(client.application_id)
    if entry_points := [command for command in listed if command["type"] == _ENTRY_POINT]:
        ours = [await own.get_translated_payload(tree, translator) for own in tree.get_commands()]
        await client.http.bulk_upsert_global_commands(client.application_id, ours + entry_points)
    else:
        await tree.sync(guild=guild)


async def registered_in(tree: Tree, guild_id: int | None) -> list[app_commands.AppCommand]:
    try:
        return _ours(
            await tree.fetch_commands(guild=discord.Object(guild_id) if guild_id else None)
        )
    except (discord.Forbidden, discord.NotFound):
        if not guild_id:
            raise
        raise ConfigError(
            f"The bot is not in server {guild_id}. Invite it with {invite_link(tree.client)} "
            "and start again, or correct BLACKJACK_GUILD_ID."
        ) from None


async def sync_commands(
    tree: Tree, db: Database, guild_id: int | None
) -> list[app_commands.AppCommand]:
    """A stored digest covers what the outline leaves out, such as translations."""
    described = json.dumps([_payload(tree), language.digest()], sort_keys=True)
    digest = hashlib.sha256(described.encode()).hexdigest()
    note, wanted = (
        f"commands of {tree.client.application_id}",
        {"guild_id": guild_id, "digest": digest},
    )
    stored = await db.read(partial(notes.read, name=note))
    synced = json.loads(stored or "{}")
    guild = discord.Object(guild_id) if guild_id else None
    if guild:
        tree.copy_global_to(guild=guild)
    registered = await registered_in(tree, guild_id)
    if not is_current(tree, registered) or synced != wanted:
        await tree.set_translator(Translator())
        await _upload(tree, guild)
        registered = await registered_in(tree, guild_id)
        log.info("Synced the commands %s.", f"to server {guild_id}" if guild else "everywhere")
    for other in {None, synced.get("guild_id")} - {guild_id}:
        await _withdraw(tree, other)
    if synced != wanted:
        await db.write(partial(notes.write, name=note, value=json.dumps(wanted)))
    return registered


async def _withdraw(tree: Tree, guild_id: int | None) -> None:
    """Removes the commands from where they were synced before, so that none is listed twice."""
    where = f"of server {guild_id}" if guild_id else "that were synced everywhere"
    guild, own = discord.Object(guild_id) if guild_id else None, tree.get_commands()
    try:
        if _ours(await tree.fetch_commands(guild=guild)):
            tree.clear_commands(guild=guild)
            await _upload(tree, guild)
            log.info("Removed the commands %s.", where)
    except discord.HTTPException:
        log.warning("Could not remove the commands %s.", where)
    finally:
        for command in own:
            tree.add_command(command, override=True)
