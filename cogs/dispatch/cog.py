"""The base of every cog. Its commands and controls return a screen, or raise a refusal."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from casino.scenes import Scene
from cogs.dispatch.reply import Reply
from cogs.dispatch.services import House
from cogs.ui.screen import Form, Screen
from db.bankrolls import Visit
from db.casinos import PERSONAL
from db.errors import RefusedError
from db.live import Message
from db.tx import Tx, label

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Command = TypeVar("Command")
Cog = TypeVar("Cog", bound="Feature")
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Screen | Form]])
Member = discord.Member | discord.User


class Feature(commands.Cog):
    def __init__(self, house: House) -> None:
        self.house = house

    async def write(
        self,
        interaction: Interaction,
        use_case: Callable[Concatenate[Tx, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        arrived = Reply.to(interaction).arrived
        return await self.house.db.write(lambda tx: use_case(tx, *args, **kwargs), arrived)

    async def read(
        self,
        use_case: Callable[Concatenate[Tx, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        return await self.house.db.read(lambda tx: use_case(tx, *args, **kwargs))

    async def play(
        self,
        interaction: Interaction,
        use_case: Callable[Concatenate[Tx, Visit, Arguments], Scene],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Screen:
        """Run one of the game's use cases for this visitor, and show the scene that it gives."""
        visit = self.visit(interaction)
        scene = await self.write(interaction, lambda tx: use_case(tx, visit, *args, **kwargs))
        return self.house.show(scene)

    def visit(self, interaction: Interaction) -> Visit:
        channel_id = interaction.channel_id or 0
        parent_id = getattr(interaction.channel, "parent_id", None)
        clicked = interaction.message.id if interaction.message else None
        return Visit(
            casino_of(interaction),
            interaction.user.id,
            interaction.user.display_name,
            (channel_id, parent_id) if parent_id else (channel_id,),
            Message(channel_id, clicked, interaction.token, self.house.db.clock()),
        )


def casino_of(interaction: Interaction) -> int:
    only_for_user = interaction.is_user_integration() and not interaction.is_guild_integration()
    return PERSONAL if only_for_user else interaction.guild_id or PERSONAL


def about(interaction: Interaction, member: Member | None) -> Member:
    """Whom a command is about: the member named, or else the caller."""
    if member is None or member.id == interaction.user.id:
        return interaction.user
    if member.bot:
        raise RefusedError("Bots have no bankroll.")
    if casino_of(interaction) == PERSONAL:
        raise RefusedError("A personal bankroll is private. Here you can see only your own.")
    return member


def answers(
    *, private: bool = False
) -> Callable[
    [Callable[Concatenate[Cog, Interaction, Arguments], Awaitable[Screen]]],
    Callable[Concatenate[Cog, Interaction, Arguments], Coroutine[Any, Any, None]],
]:
    """For a slash command. `private` says who sees its answer, should that have to be deferred."""

    def decorate(
        command: Callable[..., Awaitable[Screen]],
    ) -> Callable[..., Coroutine[Any, Any, None]]:
        @wraps(command)
        async def callback(cog: Feature, interaction: Interaction, **options: Any) -> None:
            asked = f"/{interaction.command.qualified_name if interaction.command else '?'}"
            await cog.house.answer(
                interaction, asked, lambda: command(cog, interaction, **options), private=private
            )

        return callback

    return decorate


def servers_only(command: Command) -> Command:
    """Each flag is given, since discord.py fills in the rest from the bot's defaults."""
    app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(command)
    return app_commands.allowed_installs(guilds=True, users=False)(command)


def control(action: str) -> Callable[[Handler], Handler]:
    """For a button, menu or form. The method's annotations convert the arguments in its id.

    A first argument named `owner` is the only user who may use it.
    """

    def decorate(handler: Handler) -> Handler:
        vars(handler)["action"] = action
        return handler

    return decorate


@dataclass(frozen=True, slots=True)
class _Route:
    handler: Callable[..., Awaitable[Screen | Form]]
    parameters: tuple[inspect.Parameter, ...]


class Router:
    """Sends clicks to controls by their id alone, so they work across restarts."""

    def __init__(self, house: House, features: Iterable[Feature]) -> None:
        self._house = house
        self._routes = {
            method.action: _Route(method, tuple(inspect.signature(method).parameters.values())[1:])
            for feature in features
            for name, member in vars(type(feature)).items()
            if hasattr(member, "action") and (method := getattr(feature, name))
        }

    async def route(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        if data and "custom_id" in data:
            action, *words = data["custom_id"].split(":")
            words += _typed(data)
            await self._house.answer(
                interaction,
                _for_log(action, words),
                lambda: self._call(interaction, action, words),
                private=True,
            )

    async def _call(self, interaction: Interaction, action: str, words: list[str]) -> Screen | Form:
        try:
            route = self._routes[action]
            pairs = zip(route.parameters, words, strict=True)
            arguments = {parameter.name: parameter.annotation(word) for parameter, word in pairs}
            if any(
                isinstance(value, int) and not -1 <= value < 2**63 for value in arguments.values()
            ):
                raise ValueError
        except (KeyError, ValueError):
            raise RefusedError("I don't know that button. `/help` lists what I can do.") from None
        if arguments.get("owner", interaction.user.id) != interaction.user.id:
            raise RefusedError("That's not your hand. `/blackjack` deals you one.")
        return await route.handler(interaction, **arguments)


def _typed(data: Any) -> Iterator[str]:
    """What was chosen in a menu or typed into a form."""
    yield from data.get("values", ())
    for part in data.get("components", ()):
        for field in part.get("components") or [part.get("component", {})]:
            yield field.get("value", "")


def _for_log(action: str, words: list[str]) -> str:
    """The control and, for a round's or table's, its id. Never what a user typed."""
    about_game = action.startswith(("move", "hint", "table")) and words and words[0].isdecimal()
    return f"{action[:30]!r}" + (f" of {label(int(words[0][:19]))}" if about_game else "")
