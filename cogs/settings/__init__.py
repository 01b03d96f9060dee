"""`/casino settings`. The house rules and the menus of `/casino setup` have a file each."""

import asyncio
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from casino import entry, settings, zones
from cogs.settings import screens
from cogs.settings.channels import read_channels
from cogs.shared import language
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import choices, command, with_options
from cogs.shared.language import N_
from cogs.shared.request import Request
from cogs.shared.screen import Screen
from db.casinos import AUTO

_SETTINGS = {
    "starting_bankroll": str,
    "min_bet": str,
    "max_bet": str,
    "daily_bonus": str,
    "daily_streak": bool,
    "restart_minutes": Range[int, 0, 525_600],
    "daily_hands": Range[int, 0, 1_000_000],
    "channels": str,
    "hints": bool,
    "currency": str,
    "cards": str,
    "language": str,
    "suspense": bool,
    "time_zone": str,
}
_LANGUAGES = {AUTO: screens.OWN_LANGUAGE, **language.names()}


async def _suggest_zones(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    names = await asyncio.to_thread(zones.suggest, typed)  # the first call reads the disk
    return [app_commands.Choice(name=name, value=name) for name in names[:25]]


class SettingsCog(CasinoCog):
    @app_commands.autocomplete(time_zone=_suggest_zones)
    @app_commands.choices(cards=choices(screens.LOOK_NAMES), language=choices(_LANGUAGES)[:25])
    @command(
        "casino settings",
        N_("Show or change the casino's settings"),
        private=True,
        starting_bankroll=N_("What a new or restarting player gets"),
        min_bet=N_("The smallest bet"),
        max_bet=N_("The largest bet"),
        daily_bonus=N_("What /daily gives (0: nothing)"),
        daily_streak=N_("Whether /daily grows with each day in a row"),
        restart_minutes=N_("How long a player who is out waits to restart (0: no wait)"),
        daily_hands=N_("Hands per player per day (0: no limit)"),
        channels=N_(
            "Where games may start: #casino #games, or all. Leave it out to pick from a list"
        ),
        hints=N_("Whether hands have a Hint button"),
        currency=N_("A sign, a word or an emoji, such as € or chips"),
        language=N_("The language of public messages"),
        cards=N_("Cards as text, as emojis, or as a picture of the table"),
        suspense=N_("Whether the dealer shows one card at a time on big hands and at tables"),
        time_zone=N_("Whose midnight starts a new day, such as Europe/Berlin (default: UTC)"),
    )
    @with_options(_SETTINGS)
    async def change_settings(self, request: Request, changes: dict[str, Any]) -> Screen:
        changes = await request.amounts(changes, settings.AMOUNTS)
        if "channels" in changes:
            changes["channels"] = read_channels(request.interaction.guild, changes["channels"])
        return await self._settings(request, changes)

    @handles(screens.PickChannels)
    async def pick_channels(self, request: Request, picked: screens.PickChannels) -> Screen:
        channels = tuple(map(int, filter(str.isdecimal, picked.ids.split(","))))
        return await self._settings(request, {"channels": channels}, picked.asked_at)

    async def _settings(self, request: Request, changes: dict[str, Any], at: int = 0) -> Screen:
        if changes:
            casino = await request.write(settings.change_settings, request.guild_id, changes)
        else:
            casino = await request.read(entry.server_casino, request.guild_id)
        pick = screens.PickChannels(request.user_id, at or int(request.now))
        return screens.overview(casino.settings, pick, request.now, changed=bool(changes))
