"""The Discord client, with its extensions."""

import pkgutil
import secrets
from collections.abc import Callable, Iterable

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from blackjack.lab.coach import Odds
from bot.chores import ChoresCog
from bot.config import Config
from bot.sync import sync_commands
from cogs.dispatch.cog import CasinoBot
from cogs.dispatch.dispatcher import Dispatcher
from cogs.dispatch.messages import Messages
from cogs.dispatch.services import Services
from cogs.workers.solver import Solver
from cogs.workers.worker import Workers
from db.connection import Database
from db.tx import Entropy

EXTENSIONS = [f"cogs.{one.name}" for one in pkgutil.iter_modules(cogs.__path__) if not one.ispkg]


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class BlackjackBot(CasinoBot):
    def __init__(
        self,
        config: Config,
        *,
        clock: Callable[[], float] = _now,
        entropy: Entropy = secrets.token_bytes,
        solved: Iterable[Odds] = (),
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it has no voice
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        self.config = config
        workers = Workers(seconds=30)
        self.services = Services(
            Database(config.db, clock, entropy, config.turn_seconds),
            workers,
            Solver(workers.solver, solved),
            Messages(self, clock),
            checks={"gateway": lambda: self.is_connected},
        )
        self.dispatcher = Dispatcher(self.services, config.clicks_per_minute)
        self.tree.error(self.dispatcher.refuse)

    async def setup_hook(self) -> None:
        """Runs once the token has been accepted, so a wrong one leaves the database untouched."""
        await self.services.db.open()
        for extension in EXTENSIONS:
            await self.load_extension(extension)
        await self.add_cog(ChoresCog(self, self.config.backups_kept))
        await sync_commands(self.tree, self.services.db, self.config.guild_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.route(interaction)

    async def close(self) -> None:
        await self.services.close()
        await super().close()
