"""Keeps our commands in a bot's tree, beside any that the bot has of its own."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from functools import partial
from itertools import chain, count
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import AppCommand

from cogs.shared import language
from cogs.shared.dispatch.delivery import UNDELIVERED
from cogs.shared.language import _, pgettext, speaking
from cogs.shared.wrapping import replacing

Tree = app_commands.CommandTree[Any]
Payload = dict[str, Any]


class Translated:
    """A command or group that brings its own translations, since a tree has only one translator."""

    parent: app_commands.Group | None

    def in_english(self, tree: Tree) -> Payload:
        """Describes it for Discord without loading any catalogue."""
        payload: Payload = super().to_dict(tree)  # type: ignore[misc]
        app = tree.client.application
        lacks_user_install = (
            app and app.guild_integration_config and not app.user_integration_config
        )
        if lacks_user_install and not self.parent:
            payload["integration_types"] = [0]  # or Discord would refuse the bot's whole sync
        return payload

    def to_dict(self, tree: Tree) -> Payload:
        payload = self.in_english(tree)
        if not self.parent:
            _translate(payload, "name", partial(pgettext, "command"))
            _translate_descriptions(payload)
        return payload

    async def get_translated_payload(self, tree: Tree, translator: object) -> Payload:
        return self.to_dict(tree)


class Command(Translated, app_commands.Command[Any, ..., None]): ...


class Group(Translated, app_commands.Group): ...


class MemberCommand(Translated, app_commands.ContextMenu):
    """An entry under Apps in a member's context menu."""

    parent = None


Ours = Command | Group | MemberCommand


def _translate_descriptions(payload: Payload) -> None:
    if "description" in payload:
        _translate(payload, "description", _)
    for choice in payload.get("choices", ()):
        _translate(choice, "name", _)
    for option in payload.get("options", ()):
        _translate_descriptions(option)


def _translate(payload: Payload, part: str, translate: Callable[[str], str]) -> None:
    def text_in(locale: str) -> str:
        with speaking(locale):
            return translate(payload[part])

    english, texts = text_in("en"), {one.value: text_in(one.value) for one in discord.Locale}
    payload[part] = english  # it may name a command that has been renamed
    if local := {locale: text for locale, text in texts.items() if text != english}:
        payload[f"{part}_localizations"] = local


class Menu:
    """A command of the bot's own wins its name, and ours is then `/bj-balance` or the like."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._ours: dict[str, Ours] = {}
        """The top-level commands, by their usual names."""
        self._registered: dict[int | None, list[AppCommand]] = {}
        """What Discord has, by server. Those under None are global."""

    def add(self, full_name: str, command: Ours) -> None:
        """Adds a command or a group, under the groups that its name begins with.

        discord.py's own cogs could not do this, since they keep a whole group to one cog.
        """
        if " " in full_name:
            self._parent_of(full_name).add_command(command)
            return
        _default_to_everywhere(command)
        if _clashes(command, theirs := self._their_names(command)):
            _rename(command, full_name, theirs)
        self._ours[full_name] = command
        try:
            self._tree.add_command(command)
        except app_commands.CommandLimitReached:
            if not isinstance(command, MemberCommand):  # that is only a short cut, so it can go
                raise

    def remove(self, full_name: str) -> None:
        if " " in full_name:
            self._parent_of(full_name).remove_command(full_name.split()[-1])
        else:
            self._take_out(self._ours.pop(full_name))
            language.renamed.pop(full_name, None)

    def _parent_of(self, full_name: str) -> Any:
        top, *groups, _last = full_name.split()
        parent: Any = self._ours[top]
        for group in groups:
            parent = parent.get_command(group)
        return parent

    def _places(self) -> list[discord.Object | None]:
        """Returns None, for the global commands, and each server that has commands of its own.

        No public call lists those servers, so pyproject.toml bounds discord.py's version.
        """
        with_menus = (guild_id for _name, guild_id, _type in self._tree._context_menus if guild_id)
        return [None, *map(discord.Object, {*self._tree._guild_commands, *with_menus})]

    def _their_names(self, like: Ours) -> set[str]:
        return {
            command.name
            for place in self._places()
            for command in self._tree.get_commands(guild=place, type=_type_of(like))
            if _is_theirs(command)
        }

    def _take_out(self, command: Ours) -> list[discord.Object | None]:
        """Returns where it was. `copy_global_to` may have put it into servers."""
        tree, name, kind = self._tree, command.name, _type_of(command)
        places = [
            one for one in self._places() if command in tree.get_commands(guild=one, type=kind)
        ]
        for place in places:
            tree.remove_command(name, guild=place, type=kind)
        return places

    def _make_way_for(self, theirs: Any, *translated_names: str) -> None:
        names = {(getattr(theirs, "root_parent", None) or theirs).name, *translated_names}
        for usual_name, command in self._ours.items():
            if _type_of(command) is _type_of(theirs) and _clashes(command, names):
                places = self._take_out(command)
                _rename(command, usual_name, names | self._their_names(command))
                for place in places:
                    self._tree.add_command(command, guild=place)

    async def make_way_for_translations(self) -> None:
        """The names that the bot's translator gives its commands win too."""
        if translator := self._tree.translator:
            listed = [self._tree.get_commands(guild=place) for place in self._places()]
            for theirs in filter(_is_theirs, dict.fromkeys(chain(*listed))):
                with suppress(Exception):  # the bot's own sync reports a translator that fails
                    self._make_way_for(theirs, *await _translated_names(theirs, translator))

    def following_the_tree(self) -> AbstractContextManager[None]:
        """Hears of the bot's later commands and of its syncs, for which there are no events."""
        add_command, sync = self._tree.add_command, self._tree.sync

        def add_theirs_first(command: Any, /, **options: Any) -> None:
            if _is_theirs(command):
                self._make_way_for(command)
            try:
                add_command(command, **options)
            except app_commands.CommandLimitReached as full:
                if not (_is_theirs(command) and full.type is discord.AppCommandType.user):
                    raise
                for ours in self._ours.values():
                    if isinstance(ours, MemberCommand):
                        self._take_out(ours)
                add_command(command, **options)

        async def sync_and_note(*, guild: discord.abc.Snowflake | None = None) -> list[AppCommand]:
            await self.make_way_for_translations()
            registered = await sync(guild=guild)
            self.note(guild.id if guild else None, registered)
            return registered

        return replacing(vars(self._tree), add_command=add_theirs_first, sync=sync_and_note)

    def note(self, guild_id: int | None, registered: Iterable[AppCommand]) -> None:
        self._registered[guild_id] = [
            one for one in registered if one.type is discord.AppCommandType.chat_input
        ]

    def forget(self, guild_id: int) -> None:
        """Has Discord asked again, since another program may have synced the commands."""
        for place in (None, guild_id):
            self._registered.pop(place, None)

    async def _registered_in(self, guild_id: int | None) -> list[AppCommand]:
        if guild_id not in self._registered:
            guild = discord.Object(guild_id) if guild_id else None
            try:
                self.note(guild_id, await self._tree.fetch_commands(guild=guild))
            except discord.Forbidden:  # the server has not allowed the bot any commands
                self.note(guild_id, ())
        return self._registered[guild_id]

    async def copies_of(self, usual_name: str, guild_id: int) -> list[AppCommand]:
        """Returns a command as Discord has it: globally, in this server, or both."""
        listed = [*await self._registered_in(None), *await self._registered_in(guild_id)]
        return [one for one in listed if one.name == self._ours[usual_name].name]

    async def ids(self, guild_id: int) -> dict[str, int]:
        """Returns our commands' ids by their real names, or none if Discord does not answer."""
        names = {command.name for command in self._ours.values()}
        with suppress(*UNDELIVERED):
            for place in (None, guild_id or None):
                listed = await self._registered_in(place)
                if ids := {one.name: one.id for one in listed if one.name in names}:
                    return ids
        return {}


def _is_theirs(command: object) -> bool:
    kinds = (app_commands.Command, app_commands.Group, app_commands.ContextMenu)
    return isinstance(command, kinds) and not isinstance(command, Translated)


async def _translated_names(theirs: Any, translator: app_commands.Translator) -> set[str]:
    """No public attribute has the string to translate, so pyproject.toml bounds discord.py."""
    if (name := theirs._locale_name) is None:
        return set()
    at: Any = app_commands.TranslationContextLocation
    location = at.group_name if isinstance(theirs, app_commands.Group) else at.command_name
    context: Any = app_commands.TranslationContext(location, theirs)
    names = [await translator.translate(name, locale, context) for locale in discord.Locale]
    return set(filter(None, names))


def _type_of(command: object) -> discord.AppCommandType:
    if isinstance(command, app_commands.ContextMenu):
        return command.type
    return discord.AppCommandType.chat_input


def _clashes(command: Ours, names: set[str]) -> bool:
    """A translated name counts too, since Discord refuses one that is another command's name."""
    return bool(names) and not names.isdisjoint(language.names_of_command(command.name))


def _rename(command: Ours, usual_name: str, taken: set[str]) -> None:
    names = (f"bj{number if number > 1 else ''}-{usual_name}" for number in count(1))
    command.name = language.renamed[usual_name] = next(one for one in names if one not in taken)


def _default_to_everywhere(command: Ours) -> None:
    """Says so outright, since the tree's defaults are the bot's own."""
    command.allowed_contexts = command.allowed_contexts or app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=True
    )
    command.allowed_installs = command.allowed_installs or app_commands.AppInstallationType(
        guild=True, user=True
    )
