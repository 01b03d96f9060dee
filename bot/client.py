"""The Discord client, with its cogs."""

import secrets
from collections import OrderedDict
from collections.abc import Callable

import discord
from discord import app_commands
from discord.ext import commands

from blackjack.lab.coach import Odds as SolvedOdds
from blackjack.rules import Rules
from bot.chores import Chores
from bot.config import Config
from bot.sync import sync_commands
from cogs.account import Controls
from cogs.admin import Casino
from cogs.coach import Coach
from cogs.dispatch.cog import Router
from cogs.dispatch.gate import Gate
from cogs.dispatch.services import House
from cogs.fairness import Fairness
from cogs.info import Info
from cogs.odds import Odds
from cogs.play import Play
from cogs.record import Record
from cogs.tables import Tables
from cogs.timeouts import Timeouts
from cogs.ui.screen import Screen
from cogs.workers.worker import Lab
from db.connection import Database
from db.tx import Setup

_FEATURES = (Play, Tables, Info, Coach, Record, Fairness, Odds, Controls, Casino)


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class BlackjackBot(commands.AutoShardedBot):
    """Whoever makes one has to `close` it: the database's threads keep a process alive."""

    def __init__(
        self,
        config: Config,
        *,
        clock: Callable[[], float] = _now,
        entropy: Callable[[int], bytes] = secrets.token_bytes,
        solved: OrderedDict[Rules, SolvedOdds] | None = None,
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
        lab = Lab(OrderedDict() if solved is None else solved)
        db = Database(config.db, clock, Setup(config.turn_seconds, entropy, lab.solved))
        self.house = House(self, db, lab, Gate(config.clicks_per_minute))
        self.timeouts = Timeouts(self.house)
        self._chores = Chores(self.house, config.backups_kept)
        self._features = [feature(self.house) for feature in _FEATURES]
        self._router = Router(self.house, self._features)
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        """Runs once the token has been accepted, so a wrong one leaves the database untouched."""
        await self.house.db.open()
        for cog in (*self._features, self.timeouts, self._chores):
            await self.add_cog(cog)
        await sync_commands(self.tree, self.house.db, self.config.guild_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._router.route(interaction)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """For a command that never reached its cog, such as one from an older version."""

        async def fail() -> Screen:
            raise error

        await self.house.answer(interaction, "a command", fail, private=True)

    async def close(self) -> None:
        for cog in (self.timeouts, self._chores):
            await cog.cog_unload()
        await self.house.close()
        await super().close()
