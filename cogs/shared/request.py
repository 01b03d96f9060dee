"""One interaction as a cog sees it: who is asking, and the way to the database."""

from collections.abc import Callable, Collection
from contextlib import ExitStack
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from casino import confirmations
from casino.entry import Caller
from casino.play import homes
from cogs.shared import typed
from cogs.shared.dispatch.reply import Reply
from cogs.shared.language import Language, publicly, spoken
from cogs.shared.refusals import BotsDoNotPlay, PersonalBankroll
from db.casinos import PERSONAL
from db.connection import Database
from db.live import Message
from db.shares import Who
from db.tx import Tx

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
UseCase = Callable[Concatenate[Tx, Arguments], Result]
Member = discord.Member | discord.User


class Request:
    def __init__(self, interaction: discord.Interaction, reply: Reply, db: Database) -> None:
        self.interaction, self._reply, self._db = interaction, reply, db
        self.now = db.clock()
        self.caller = caller_of(interaction, self.now)
        self.guild_id, self.user_id = self.caller.guild_id, self.caller.user_id
        self.who = Who(self.guild_id, self.user_id)
        self.until_answered = ExitStack()
        """It keeps open what the answer needs, such as the folder with its files."""

    def defer(self) -> None:
        """Call this before work that is known to be slow."""
        self._reply.defer()

    def about(self, member: Member | None) -> Member:
        """Returns whom a command is about: the member named, or else the caller."""
        if member is None or member.id == self.user_id:
            return self.interaction.user
        if member.bot:
            raise BotsDoNotPlay
        if self.guild_id == PERSONAL:
            raise PersonalBankroll
        return member

    async def amount(self, text: str, table_id: int | None = None) -> str:
        """Rewrites an amount from the player's language into the form that use cases read."""
        if text.isascii() and text.isdigit():
            return text
        settings, opener = await self.read(homes.shown_with, self.guild_id, table_id)
        with publicly(settings, opener):
            shown_in = spoken()
        return typed.amount(text, settings.currency, shown_in)

    async def amounts(self, given: dict[str, Any], names: Collection[str]) -> dict[str, Any]:
        return given | {name: await self.amount(given[name]) for name in names if given.get(name)}

    async def write(
        self, use_case: UseCase[Arguments, Result], *args: Arguments.args, **kw: Arguments.kwargs
    ) -> Result:
        since = await self._reply.require_in_time()
        return await self._db.write(lambda tx: use_case(tx, *args, **kw), self.who, since)

    async def confirm(
        self, use_case: UseCase[Arguments, Result], *args: Arguments.args, **kw: Arguments.kwargs
    ) -> Result:
        """Runs the write that Confirm asks for, unless Confirm or Cancel was pressed before."""

        def once(tx: Tx) -> Result:
            confirmations.answer(tx, self.caller, confirmed=True)
            return use_case(tx, *args, **kw)

        return await self.write(once)

    async def read(
        self, use_case: UseCase[Arguments, Result], *args: Arguments.args, **kw: Arguments.kwargs
    ) -> Result:
        return await self._db.read(lambda tx: use_case(tx, *args, **kw), self.who)

    async def scan(
        self, use_case: UseCase[Arguments, Result], *args: Arguments.args, **kw: Arguments.kwargs
    ) -> Result:
        return await self._db.scan(lambda tx: use_case(tx, *args, **kw), self.who)


def avatar_of(member: Member) -> str:
    return member.display_avatar.url.replace("?size=1024", "?size=64")


def who_is(interaction: discord.Interaction) -> Who:
    """A server's bankrolls are used only where the server itself has installed the bot."""
    guild_id = interaction.guild_id if interaction.is_guild_integration() else None
    return Who(guild_id or PERSONAL, interaction.user.id)


def caller_of(interaction: discord.Interaction, now: float) -> Caller:
    channel_id = interaction.channel_id or 0
    parent_id = getattr(interaction.channel, "parent_id", None)
    clicked = interaction.message.id if interaction.message else None
    return Caller(
        *who_is(interaction),
        interaction.user.display_name,
        (channel_id, parent_id) if parent_id else (channel_id,),
        Message(
            channel_id,
            clicked,
            interaction.token,
            now,
            interaction.guild_id or 0,
            Language.of(interaction.locale.value).code,
            interaction.id,
        ),
        avatar_of(interaction.user),
    )
