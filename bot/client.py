"""The bot that runs alone: a plain host of the extension, which also syncs the commands."""

import logging
from typing import Any, cast

import discord
from discord.ext import commands

from bot.config import Config
from bot.extension import BlackjackExtension
from bot.sync import sync_commands
from cogs.shared.links import invite_link

log = logging.getLogger(__name__)


class BlackjackBot(commands.AutoShardedBot):
    def __init__(self, config: Config, **parts: Any) -> None:
        """`parts` are passed on to `BlackjackExtension`."""
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it has no voice
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
        )
        self.config = config
        self.blackjack = BlackjackExtension(cast("commands.Bot", self), config, **parts)
        self.services = self.blackjack.services
        self.services.dispatcher.is_alone = True
        self.tree.error(self.services.dispatcher.refuse)

    async def setup_hook(self) -> None:
        """Runs once the token has been accepted, so a wrong one leaves the database untouched."""
        await self.blackjack.load()
        await self._sync()
        log.info("Invite the bot with %s", invite_link(self))

    async def _sync(self) -> None:
        registered = await sync_commands(self.tree, self.services.db, self.config)
        self.services.menu.note(self.config.guild_id, registered)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if guild.id == self.config.guild_id:  # a kick took that server's commands with it
            await self._sync()

    on_guild_available = on_guild_join  # which is how a join during an outage arrives

    async def on_shard_connect(self, shard: int) -> None:
        log.info("Connected to Discord's gateway as %s (shard %d).", self.user, shard)

    async def on_shard_resumed(self, shard: int) -> None:
        log.info("Connected to Discord's gateway again (shard %d).", shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        if not self.services.closing:
            log.info("Lost the connection to Discord's gateway (shard %d).", shard)
