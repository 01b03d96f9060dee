"""`/casino settings`. The house rules, the ready set-ups and their menus have a file each."""

import asyncio
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from casino import entry, settings, zones
from cogs.settings import screens
from cogs.settings.channels import read_channels
from cogs.settings.screens import PickChannels
from cogs.shared import language
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import Option, choices, command, with_options
from cogs.shared.language import N_
from cogs.shared.request import Request
from cogs.shared.screen import Screen
from db.casinos import AUTO, NOT_CHOSEN

_LANGUAGES = {AUTO: screens.OWN_LANGUAGE, **language.names()}


async def _suggest_zones(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    locale, now = interaction.locale.value, interaction.created_at.timestamp()
    # The first search reads the disk.
    places = await asyncio.to_thread(zones.suggest, typed, locale, now, most=25)
    return [
        app_commands.Choice(name=screens.suggestion(place, now), value=place.zone)
        for place in places
    ]


class SettingsCog(CasinoCog):
    @app_commands.autocomplete(time_zone=_suggest_zones)
    @app_commands.choices(cards=choices(screens.LOOK_NAMES), language=choices(_LANGUAGES)[:25])
    @command("casino settings", N_("Show or change the casino's settings"))
    @with_options(
        starting_bankroll=Option(str, N_("What a new or restarting player gets")),
        min_bet=Option(str, N_("The smallest bet")),
        max_bet=Option(str, N_("The largest bet")),
        daily_bonus=Option(str, N_("What /daily gives (0: nothing)")),
        daily_streak=Option(bool, N_("Whether /daily grows with each day in a row")),
        restart_minutes=Option(
            Range[int, NOT_CHOSEN, 525_600],
            N_("The wait before a restart (0: none; -1, the default: a day if chips buy things)"),
        ),
        gift_limit=Option(
            str, N_("The most that a member may give, and receive, in a day (0: no gifts)")
        ),
        daily_hands=Option(Range[int, 0, 1_000_000], N_("Hands per player per day (0: no limit)")),
        channels=Option(
            str,
            N_("Where games may start: #casino #games, or all. Leave it out to pick from a list"),
        ),
        hints=Option(bool, N_("Whether hands have a Hint button")),
        currency=Option(
            str, N_("A sign, an emoji, or a word with its plural, such as € or coin/coins")
        ),
        cards=Option(str, N_("Cards as text, as emojis, or as a picture of the table")),
        language=Option(str, N_("The language of public messages")),
        suspense=Option(
            bool, N_("Whether the dealer shows one card at a time on big hands and at tables")
        ),
        time_zone=Option(
            str, N_("Whose midnight starts a new day: a country, a city or UTC+2 (default: UTC)")
        ),
    )
    async def change_settings(self, request: Request, changes: dict[str, Any]) -> Screen:
        changes = await request.amounts(changes, settings.AMOUNTS)
        if "channels" in changes:
            changes["channels"] = read_channels(request.interaction.guild, changes["channels"])
        if "time_zone" in changes:
            asked = changes["time_zone"], request.interaction.locale.value, request.now
            changes["time_zone"] = await asyncio.to_thread(zones.read, *asked)
        return await _apply(request, changes, asked_at=int(request.now))

    @handles(PickChannels)
    async def pick_channels(self, request: Request, picked: PickChannels) -> Screen:
        channels = tuple(map(int, filter(str.isdecimal, picked.ids.split(","))))
        # The redrawn picker keeps the command's time, so that using it never puts off its expiry.
        return await _apply(request, {"channels": channels}, picked.asked_at)


async def _apply(request: Request, changes: dict[str, Any], asked_at: int) -> Screen:
    """Saves any changes, and shows the settings as they then are."""
    if changes:
        casino = await request.write(settings.change_settings, request.guild_id, changes)
    else:
        casino = await request.read(entry.server_casino, request.guild_id)
    pick = PickChannels(request.user_id, asked_at)
    return screens.overview(casino.settings, pick, request.now, changed=bool(changes))
