"""The base of every cog. Its commands and handlers return a screen, or raise a refusal."""

import inspect
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar, TypeVarTuple

from discord.ext import commands, tasks

from blackjack.lab.coach import SolvedOdds
from blackjack.rules import Rules
from casino.entry import Caller
from casino.scenes import Scene
from cogs.shared import menu
from cogs.shared.actions import Action
from cogs.shared.commands import menu_entry, slash_command
from cogs.shared.request import Request
from cogs.shared.screen import Form, Screen, Visibility
from cogs.shared.services import Services
from cogs.shared.workers import jobs
from cogs.shared.workers.child import WorkerError
from db.connection import Event
from db.errors import BusyError
from db.tx import Tx

Arguments = ParamSpec("Arguments")
Given = TypeVarTuple("Given")
Result = TypeVar("Result")
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Screen | Form]])


class CasinoCog(commands.Cog):
    """Its methods that have `@command`, `@handles` or `@every` work while it is loaded."""

    GROUPS: ClassVar[tuple[tuple[str, str], ...]] = ()
    """Each group that this cog's commands are in has its full name and its description here."""

    def __init_subclass__(cls) -> None:
        """Names `ShopCog` BlackjackShop, since the bot may have a cog of that name itself."""
        cls.__cog_name__ = "Blackjack" + cls.__name__.removeprefix("Blackjack").removesuffix("Cog")

    def __init__(self, services: Services) -> None:
        self.bot, self.services = services.bot, services
        self._on_unload = ExitStack()

    async def cog_load(self) -> None:
        for name, description in self.GROUPS:
            self._offer(name, menu.Group(name=name.split()[-1], description=description))
        for _, method in inspect.getmembers(self, inspect.ismethod):
            for kind in getattr(method, "handles", ()):
                self._put(self.services.dispatcher.handlers, kind, method)
            if wording := getattr(method, "wording", None):
                self._offer(wording.name, slash_command(method, wording, self.services))
            if entry_name := getattr(method, "entry_name", None):
                self._offer(entry_name, menu_entry(method, entry_name, self.services))
        for name, _ in inspect.getmembers(
            type(self), lambda member: isinstance(member, tasks.Loop)
        ):
            loop = getattr(self, name)
            loop.start()
            self._on_unload.callback(loop.cancel)

    def _offer(self, full_name: str, offered: menu.Ours) -> None:
        self._on_unload.callback(self.services.menu.remove, full_name)
        self.services.menu.add(full_name, offered)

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

    async def in_worker(
        self, request: Request, use_case: Callable[[Tx, *Given], Result], *given: *Given
    ) -> Result:
        """Runs a read in another process, for one that is so long that it would slow every game."""
        request.defer()
        job = partial(jobs.read, self.services.db.path, use_case, *given)
        return await self.services.workers.long_jobs.run(request.who, job)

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
        return self.services.draw_scene(scene, self.services.solver.at_hand, self.services.emojis)


def handles(*kinds: type[Action]) -> Callable[[Handler], Handler]:
    """Marks a method as the one that answers these actions. It gets a `Request` and the action."""

    def decorate(handler: Handler) -> Handler:
        vars(handler)["handles"] = kinds
        return handler

    return decorate
