"""The Discord client, with its features."""

import inspect
import logging
import pkgutil
import secrets
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from types import ModuleType

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from blackjack.lab.coach import SolvedOdds
from bot.chores import ChoresCog
from bot.config import Config
from bot.sync import sync_commands
from cogs import scenes, shared
from cogs.shared.clock import Clock
from cogs.shared.cog import CasinoBot, CasinoCog
from cogs.shared.commands import casino_group
from cogs.shared.dispatch.dispatcher import Dispatcher
from cogs.shared.dispatch.messages import Messages, Pace
from cogs.shared.links import invite_link
from cogs.shared.services import Services
from cogs.shared.workers import jobs
from cogs.shared.workers.solver import Solver
from cogs.shared.workers.worker import Workers
from db.connection import Database
from db.tx import Entropy

log = logging.getLogger(__name__)


def feature_cogs() -> Iterator[type[CasinoCog]]:
    """Finds the cogs in each feature's file or folder, so that a new one has only to be written."""
    for module in _modules_in(cogs):
        for feature in (module, *_modules_in(module)) if module is not shared else ():
            for _, found in inspect.getmembers(feature, inspect.isclass):
                if issubclass(found, CasinoCog) and found.__module__ == feature.__name__:
                    yield found


def _modules_in(package: ModuleType) -> Iterator[ModuleType]:
    for listed in pkgutil.iter_modules(getattr(package, "__path__", ()), f"{package.__name__}."):
        if package is cogs or not listed.ispkg:  # a deeper folder loads when it is needed
            yield import_module(listed.name)


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class BlackjackBot(CasinoBot):
    def __init__(
        self,
        config: Config,
        *,
        clock: Callable[[], float] = _now,
        entropy: Entropy = secrets.token_bytes,
        solved: Iterable[SolvedOdds] = (),
        pace: Pace | None = None,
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
        simulate_hands = jobs.most_hands(config.simulate_hands)
        workers = Workers(seconds=30, save_memory=not jobs.needs_numba(simulate_hands))
        discords_clock = Clock(self, clock)
        self.services = Services(
            discords_clock,
            Database(config.db, discords_clock.now, entropy, config.turn_seconds),
            workers,
            Solver(workers.solver, solved),
            Messages(self, discords_clock.now, pace or Pace()),
            scenes.draw,
            checks={"gateway": lambda: self.is_connected, "workers": workers.are_well},
            verify_url=config.verify_url,
            simulate_hands=simulate_hands,
        )
        self.dispatcher = Dispatcher(self.services, config.clicks_per_minute)
        self.tree.error(self.dispatcher.refuse)

    async def setup_hook(self) -> None:
        """Runs once the token has been accepted, so a wrong one leaves the database untouched."""
        await self.services.clock.ask_discord()
        await self.services.db.open()
        await self.add_features()
        await self._sync()
        await self.add_cog(ChoresCog(self, self.config.backups_kept))
        self.services.set_up.set()
        log.info("Invite the bot with %s", invite_link(self))

    async def add_features(self) -> None:
        self.tree.add_command(casino_group())
        for cog in feature_cogs():
            await self.add_cog(cog(self))

    async def _sync(self) -> None:
        registered = await sync_commands(self.tree, self.services.db, self.config)
        self.services.registered = {command.name: command for command in registered}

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

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.route(interaction)

    async def close(self) -> None:
        await self.services.close()
        await super().close()
