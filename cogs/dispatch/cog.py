"""The base of every cog. Its commands and handlers return a screen, or raise a refusal."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from discord import Interaction, app_commands
from discord.ext import commands

from blackjack.lab.coach import SolvedOdds
from blackjack.rules import Rules
from casino.entry import Caller
from casino.scenes import Scene
from cogs.dispatch.actions import Action
from cogs.dispatch.dispatcher import Dispatcher
from cogs.dispatch.request import Request, who_is
from cogs.dispatch.services import Services
from cogs.ui import scenes
from cogs.ui.commands import Help
from cogs.ui.screen import Form, Screen, Visibility
from cogs.workers.child import WorkerError
from db.errors import BusyError
from db.events import Event
from db.tx import Tx

Arguments = ParamSpec("Arguments")
Command = TypeVar("Command")
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Screen | Form]])
SlashCommand = app_commands.Command[Any, ..., None]


class CasinoBot(commands.AutoShardedBot):
    """What an extension's `setup` is given."""

    services: Services
    dispatcher: Dispatcher

    @property
    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())


class CasinoCog(commands.Cog):
    def __init__(self, bot: CasinoBot) -> None:
        self.bot, self.services = bot, bot.services
        self._on_unload = ExitStack()

    async def cog_load(self) -> None:
        for _, method in inspect.getmembers(self, lambda member: hasattr(member, "handles")):
            for kind in method.handles:
                self._put(self.bot.dispatcher.handlers, kind, method)

    async def cog_unload(self) -> None:
        self._on_unload.close()

    def listen(self, kind: type[Event], listener: Callable[[Event], object]) -> None:
        self._on_unload.callback(self.services.db.events.listen(kind, listener))

    def report_health(self, name: str, is_well: Callable[[], bool]) -> None:
        self._put(self.services.checks, name, is_well)

    def _put(self, shared: dict[Any, Any], key: object, value: object) -> None:
        shared[key] = value
        self._on_unload.callback(shared.pop, key)

    async def play(
        self,
        request: Request,
        use_case: Callable[Concatenate[Tx, Caller, Arguments], Scene],
        *args: Arguments.args,
        **kw: Arguments.kwargs,
    ) -> Screen:
        """Runs one of the game's use cases for the caller, and draws the scene that it gives."""
        return self.draw(await request.write(lambda tx: use_case(tx, request.caller, *args, **kw)))

    async def play_below(
        self,
        request: Request,
        use_case: Callable[Concatenate[Tx, Caller, Arguments], Scene],
        *args: Arguments.args,
        **kw: Arguments.kwargs,
    ) -> Screen:
        """Runs and draws a use case as `play` does, but into a new message."""
        caller = request.caller
        request.caller = replace(caller, message=replace(caller.message, message_id=None))
        screen = await self.play(request, use_case, *args, **kw)
        is_private = screen.visibility.is_private
        return replace(screen, visibility=Visibility.ASIDE if is_private else Visibility.NEW)

    async def odds(self, request: Request, rules: Rules) -> SolvedOdds:
        """Returns the solved odds, and defers the answer first if the solver has yet to run."""
        if not self.services.solver.at_hand(rules):
            request.defer()
        return await self.services.solver.odds(rules)

    async def ev_of(self, request: Request, rules: Rules) -> float | None:
        """Returns the rules' expected return, or None if the solver is busy or has failed."""
        with suppress(BusyError, WorkerError):
            return (await self.odds(request, rules)).ev
        return None

    def draw(self, scene: Scene) -> Screen:
        return scenes.draw(scene, self.services.solver.at_hand, self.services.emojis)


def handles(*kinds: type[Action]) -> Callable[[Handler], Handler]:
    """Marks a method as the one that answers these actions. It gets a `Request` and the action."""

    def decorate(handler: Handler) -> Handler:
        vars(handler)["handles"] = kinds
        return handler

    return decorate


def command(
    words: Help, *, private: bool = False, group: app_commands.Group | None = None
) -> Callable[[Callable[..., Awaitable[Screen]]], SlashCommand]:
    """Makes a slash command of a method that takes a `Request` and returns a `Screen`.

    `private` says who sees the answer, should that have to be deferred.
    """

    def decorate(method: Callable[..., Awaitable[Screen]]) -> SlashCommand:
        @wraps(method)
        async def callback(cog: CasinoCog, interaction: Interaction, **options: Any) -> None:
            asked = f"/{made.qualified_name}"
            await cog.bot.dispatcher.answer(
                interaction, asked, lambda request: method(cog, request, **options), private=private
            )

        register = group.command if group else app_commands.command
        made: SlashCommand = register(name=words.name, description=words.description)(callback)
        # discord.py translates only what is marked, and marks nothing that is added afterwards.
        described = {name: app_commands.locale_str(text) for name, text in words.options.items()}
        app_commands.describe(**described)(made)
        return made

    return decorate


def group(words: Help, **options: Any) -> app_commands.Group:
    return app_commands.Group(name=words.name, description=words.description, **options)


def with_options(
    kinds: Mapping[str, Any],
) -> Callable[[Callable[..., Awaitable[Screen]]], Callable[..., Awaitable[Screen]]]:
    """Declares many optional options. The method gets those that were given, as one dictionary."""

    def decorate(method: Callable[..., Awaitable[Screen]]) -> Callable[..., Awaitable[Screen]]:
        @wraps(method)
        async def gather(cog: CasinoCog, request: Request, **options: Any) -> Screen:
            given = {name: value for name, value in options.items() if value is not None}
            required = [given.pop(option.name) for option in own[2:]]
            return await method(cog, request, *required, given)

        *own, _given = inspect.signature(method).parameters.values()
        declared = (
            inspect.Parameter(
                name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind | None
            )
            for name, kind in kinds.items()
        )
        vars(gather)["__signature__"] = inspect.Signature([*own, *declared])
        return gather

    return decorate


def long_job_cooldown(
    seconds: float, would_run: Callable[[Interaction], bool] = lambda interaction: True
) -> Callable[[Command], Command]:
    """Adds a cooldown, which does not start when the command is about to be refused anyway."""

    def cooldown(interaction: Interaction[Any]) -> app_commands.Cooldown | None:
        has_room = interaction.client.services.workers.long_jobs.shares.has_room(
            who_is(interaction)
        )
        return app_commands.Cooldown(1, seconds) if has_room and would_run(interaction) else None

    return app_commands.checks.dynamic_cooldown(cooldown)


def servers_only(command: Command) -> Command:
    """Hides a command outside servers. discord.py would default any flag that is left out."""
    app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(command)
    return app_commands.allowed_installs(guilds=True, users=False)(command)


def choices(names: dict[Any, str]) -> list[app_commands.Choice[str]]:
    """Turns a mapping of values to their names into an option's translatable choices."""
    return [
        app_commands.Choice(name=app_commands.locale_str(name), value=str(value))
        for value, name in names.items()
    ]
