"""Follows which channels Discord hides from the bot, which then cannot see their permissions."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import discord

from cogs.shared.wrapping import replacing

_IS_HIDDEN = 1 << 17
_EVENTS = ("GUILD_CREATE", "CHANNEL_CREATE", "CHANNEL_UPDATE")


def following_hidden_channels(
    client: discord.Client, hidden: set[int]
) -> AbstractContextManager[None]:
    """Keeps their ids in `hidden`.

    Only the gateway lists them, and discord.py drops their flag, so this reads the events on their
    way to its private parsers. pyproject.toml bounds its version, and a test covers it.
    """
    hidden.update(channel.id for channel in client.get_all_channels() if _may_be_hidden(channel))
    parsers = client._connection.parsers
    return replacing(parsers, **{name: partial(_note, hidden, parsers[name]) for name in _EVENTS})


def _may_be_hidden(channel: discord.abc.GuildChannel) -> bool:
    """Judges a channel that came before the extension was loaded, and so has lost its flag."""
    me = channel.guild.me
    return channel.name == "___hidden___" or not (me and channel.permissions_for(me).view_channel)


def _note(hidden: set[int], parse: Callable[[Any], None], server_or_channel: Any) -> None:
    for channel in server_or_channel.get("channels", [server_or_channel]):
        change = hidden.add if (channel.get("flags") or 0) & _IS_HIDDEN else hidden.discard
        change(int(channel["id"]))
    parse(server_or_channel)
