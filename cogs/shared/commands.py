"""Declares slash commands. A cog marks a method, and `CasinoCog` offers it while it is loaded."""

import re
from collections.abc import Awaitable, Callable, Mapping
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any, NamedTuple, TypeVar

import discord
from discord import Interaction, app_commands

from cogs.shared import menu
from cogs.shared.language import N_, NP_
from cogs.shared.request import Member, Request
from cogs.shared.screen import Screen
from cogs.shared.services import Services

Method = Callable[..., Awaitable[Screen]]
Command = TypeVar("Command", bound=Method)

LOCAL_NAMES = (
    NP_("command", "table"),
    NP_("command", "balance"),
    NP_("command", "daily"),
    NP_("command", "rules"),
    NP_("command", "help"),
    NP_("command", "practice"),
    NP_("command", "strategy"),
    NP_("command", "stats"),
    NP_("command", "history"),
    NP_("command", "leaderboard"),
    NP_("command", "tournament"),
    NP_("command", "shop"),
    NP_("command", "break"),
)
"""These commands have a name in each language. Sentences get it from `language.py`."""


class Wording(NamedTuple):
    name: str
    description: str
    private: bool


def command(
    name: str, description: str, /, *, private: bool = False, **options: str
) -> Callable[[Command], Command]:
    """Marks a method as a slash command. It takes a `Request` and returns a `Screen`.

    `name` is the full name, such as "casino give". `private` says who sees the answer, should
    that have to be deferred, and admins' answers always are. Each other keyword describes the
    method's parameter of that name.
    """

    def decorate(method: Command) -> Command:
        vars(method)["wording"] = Wording(name, description, private or name.startswith("casino "))
        return app_commands.describe(**options)(method)

    return decorate


def slash_command(method: Method, wording: Wording, services: Services) -> menu.Command:
    """Makes discord.py's command of a cog's marked method."""

    async def callback(interaction: Interaction, **options: Any) -> None:
        await services.dispatcher.answer(
            interaction,
            f"/{wording.name}",
            lambda request: method(request, **options),
            private=wording.private,
        )

    # discord.py reads the options from the signature, and its decorators' marks from attributes.
    vars(callback).update(vars(method), __signature__=signature(method))
    made = menu.Command(
        name=wording.name.split()[-1],
        description=wording.description,
        callback=callback,
        extras={"db": services.db},  # for autocomplete, which is given only the interaction
    )
    made.error(services.dispatcher.refuse)
    return made


def member_command(name: str) -> Callable[[Command], Command]:
    """Marks a method as an entry in members' context menus. It takes a `Request` and the member."""

    def decorate(method: Command) -> Command:
        vars(method)["entry_name"] = name
        return method

    return decorate


def menu_entry(method: Method, name: str, services: Services) -> menu.MemberCommand:
    """Makes discord.py's context menu of a cog's marked method. Its answers are private."""

    @servers_only  # type: ignore[type-var]
    async def callback(interaction: Interaction, member: Member) -> None:
        await services.dispatcher.answer(
            interaction, name, lambda request: method(request, member), private=True
        )

    made = menu.MemberCommand(name=name, callback=callback)
    made.error(services.dispatcher.refuse)
    return made


def casino_group() -> menu.Group:
    """Returns `/casino`, under which features put their admins' commands.

    Discord's own permission settings decide who may use it.
    """
    return menu.Group(
        name="casino",
        description=N_("Run this server's casino"),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        default_permissions=discord.Permissions(manage_guild=True),
    )


class Option(NamedTuple):
    kind: Any
    description: str


def with_options(**table: Option) -> Callable[[Method], Method]:
    """Gives a command these options, each of which may be left out.

    The method's last parameter gets those that the user filled in, as one dictionary.
    """

    def decorate(method: Method) -> Method:
        @wraps(method)
        async def gather(cog: object, request: Request, **options: Any) -> Screen:
            given = {name: value for name in table if (value := options.pop(name)) is not None}
            return await method(cog, request, **options, **{last.name: given})

        *others, last = signature(method).parameters.values()
        optional = (
            Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=option.kind | None)
            for name, option in table.items()
        )
        vars(gather)["__signature__"] = Signature([*others, *optional])
        descriptions = {name: option.description for name, option in table.items()}
        return app_commands.describe(**descriptions)(gather)

    return decorate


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


def clickable(text: str, command_ids: Mapping[str, int]) -> str:
    """Turns each `/command` into a link that opens it.

    Discord cannot link a translated name, so that stays as text, spelled as in the reader's menu.
    """

    def mention(command: re.Match[str]) -> str:
        command_id = command_ids.get(command[1].split()[0])
        return f"</{command[1]}:{command_id}>" if command_id else command[0]

    return re.sub(r"`/([a-z0-9 -]+)`", mention, text)
