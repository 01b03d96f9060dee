"""Puts the whole casino into any `commands.Bot`, and takes it out again."""

import asyncio
import inspect
import logging
import pkgutil
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import AsyncExitStack
from functools import partial
from importlib import import_module
from types import ModuleType

import discord
from discord.ext import commands

import cogs
from blackjack.lab.coach import SolvedOdds
from bot.chores import ChoresCog
from bot.config import Config, ConfigError
from bot.host import containers, restores
from cogs import scenes, shared
from cogs.shared.clock import Clock
from cogs.shared.cog import CasinoCog
from cogs.shared.commands import casino_group
from cogs.shared.dispatch.delivery import stop_drawing
from cogs.shared.dispatch.dispatcher import Dispatcher
from cogs.shared.dispatch.messages import Messages, Pace
from cogs.shared.loops import logged
from cogs.shared.menu import Menu
from cogs.shared.services import Services
from cogs.shared.workers import jobs
from cogs.shared.workers.solver import Solver
from cogs.shared.workers.worker import Workers
from db import files, notes
from db.connection import Database
from db.tx import Entropy

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_TRIES = 2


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


class BlackjackExtension(commands.Cog):
    """Owns the database and the features. Removing this cog ends them all.

    It is added before the features, so a bot that closes or unloads removes it first, and work in
    flight finishes while they are all still there.
    """

    def __init__(
        self,
        bot: commands.Bot,
        config: Config,
        *,
        clock: Callable[[], float] = _now,
        entropy: Entropy = secrets.token_bytes,
        solved: Iterable[SolvedOdds] = (),
        pace: Pace | None = None,
        is_demo: bool = False,
    ) -> None:
        self._bot, self._config, self._is_demo = bot, config, is_demo
        simulate_hands = jobs.most_hands(config.simulate_hands)
        workers = Workers(seconds=30, save_memory=not jobs.needs_numba(simulate_hands))
        discords_clock = Clock(bot, clock)
        self.services: Services = Services(
            bot,
            Menu(bot.tree),
            discords_clock,
            Database(config.db, discords_clock.now, entropy, config.turn_seconds),
            workers,
            Solver(workers.solver, solved),
            Messages(bot, discords_clock.now, pace or Pace()),
            scenes.draw,
            checks={"gateway": lambda: self.services.is_connected, "workers": workers.are_well},
            verify_url=config.verify_url,
            simulate_hands=simulate_hands,
        )
        self.services.dispatcher = Dispatcher(self.services, config.clicks_per_minute)
        self._on_unload, self._changing = AsyncExitStack(), asyncio.Lock()
        self._is_loaded = self._has_begun = False

    async def load(self) -> None:
        """Works before the bot has logged in, in its `setup_hook`, and once it is ready."""
        if self._bot.user:
            await self.services.clock.ask_discord()
        async with self._changing:
            await self._bot.add_cog(self)
            await self._open()
            await self.add_features()
            await self._add(ChoresCog(self.services, self._config.backups_kept))
        self._is_loaded = True
        if self._bot.is_ready():
            self._begin()

    async def _open(self) -> None:
        config = self._config
        if not self._bot.intents.guilds:
            raise ConfigError("Blackjack needs the guilds intent, which Intents.default() has.")
        self._on_unload.callback(stop_drawing)
        containers.check_volume(config)
        self._on_unload.enter_context(files.exclusively(config.db))
        if not self._is_demo:
            await asyncio.to_thread(restores.restore_if_asked, config.db)
        await asyncio.to_thread(files.check_usable, config.db)
        if config.http_port:
            from bot.health import serving

            await self._on_unload.enter_async_context(serving(self.services, config))
        await self.services.db.open()

    async def add_features(self) -> None:
        menu = self.services.menu
        self._on_unload.enter_context(menu.following_the_tree())
        self._on_unload.callback(menu.remove, "casino")
        menu.add("casino", casino_group())
        for cog in feature_cogs():
            await self._add(cog(self.services))

    async def _add(self, cog: CasinoCog) -> None:
        self._on_unload.push_async_callback(self._remove, cog)
        await self._bot.add_cog(cog)

    async def _remove(self, cog: CasinoCog) -> None:
        if self._bot.get_cog(cog.qualified_name) is cog:
            await self._bot.remove_cog(cog.qualified_name)
        else:  # it failed to load, and may have added some of its commands
            await cog.cog_unload()

    async def cog_unload(self) -> None:
        # discord.py has taken this cog's listeners away, but a click still deserves an answer.
        self._bot.add_listener(self.on_interaction)
        async with self._changing, self._on_unload:
            try:
                await self.services.close()
            finally:
                self._bot.remove_listener(self.on_interaction)

    def _begin(self) -> None:
        if self._is_loaded and not self._has_begun:
            self._has_begun = True
            self._tell_the_host()
            self.services.in_background(self._set_up())
            # The names must be as at the last sync, which may have been before this start.
            self.services.in_background(self.services.menu.make_way_for_translations())

    def _tell_the_host(self) -> None:
        if not self._is_demo and (warning := containers.would_lose(self._config.db)):
            log.warning("%s", warning)
        if not self._config.simulate_hands:
            log.info(
                "/simulate is off. BLACKJACK_SIMULATE_HANDS sets it, or else the host's memory."
            )

    async def _set_up(self) -> None:
        """Does what needs a bot that has logged in, and then lets the loops and the clicks go."""
        services, dispatcher = self.services, self.services.dispatcher
        while not services.closing:
            with logged("Starting blackjack"):
                await services.clock.keep_right()
                if not dispatcher.is_alone:
                    dispatcher.alone_until = await services.db.write(
                        partial(notes.alone_until, application_id=self._bot.application_id)
                    )
                break
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
        services.set_up.set()

    @commands.Cog.listener("on_connect")
    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_resumed")
    async def note_connection(self) -> None:
        self.services.is_cut_off = False
        self._begin()

    @commands.Cog.listener()
    async def on_disconnect(self) -> None:
        self.services.is_cut_off = True

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.services.dispatcher.route(interaction)
