"""The admins' commands for rules, settings and seasons."""

import asyncio
import re
from collections import defaultdict
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from blackjack.rules import RULES
from casino import entry, refusals, seasons, settings, zones
from cogs.dispatch import actions, posts
from cogs.dispatch.cog import CasinoCog, handles
from cogs.dispatch.commands import choices, command, with_options
from cogs.dispatch.request import Request
from cogs.ui import admin, commands, language, season
from cogs.ui.language import N_
from cogs.ui.screen import Screen
from cogs.ui.setup import setup_screen
from db.casinos import AUTO, Casino

_RULES = {rule.name: bool if rule.kind is bool else Literal[rule.values] for rule in RULES}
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


_TOTALS = {"any": commands.ANY_TOTAL, "9-11": "9–11", "10-11": "10–11"}
_LANGUAGES = {AUTO: commands.OWN_LANGUAGE, **language.names()}


async def _suggest_zones(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    names = await asyncio.to_thread(zones.suggest, typed)  # the first call reads the disk
    return [app_commands.Choice(name=name, value=name) for name in names[:25]]


class SettingsCog(CasinoCog):
    @app_commands.autocomplete(time_zone=_suggest_zones)
    @app_commands.choices(cards=choices(commands.LOOKS), language=choices(_LANGUAGES)[:25])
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
            changes["channels"] = _read_channels(request.interaction.guild, changes["channels"])
        return await self._settings(request, changes)

    @handles(actions.PickChannels)
    async def pick_channels(self, request: Request, picked: actions.PickChannels) -> Screen:
        channels = tuple(map(int, filter(str.isdecimal, picked.ids.split(","))))
        return await self._settings(request, {"channels": channels}, picked.asked_at)

    async def _settings(self, request: Request, changes: dict[str, Any], at: int = 0) -> Screen:
        if changes:
            casino = await request.write(settings.change_settings, request.guild_id, changes)
        else:
            casino = await request.read(entry.server_casino, request.guild_id)
        pick = actions.PickChannels(request.user_id, at or int(request.now))
        return admin.settings(casino.settings, pick, request.now, changed=bool(changes))


class SetupCog(CasinoCog):
    @command(
        "casino setup", N_("Choose the rules, look, language and channels from menus"), private=True
    )
    async def show_setup(self, request: Request) -> Screen:
        casino = await request.read(entry.server_casino, request.guild_id)
        return self._setup_screen(casino, request.user_id, int(request.now), saved=False)

    @handles(actions.SetUp)
    async def set_up(self, request: Request, menu: actions.SetUp) -> Screen:
        picked = list(filter(None, menu.picked.split(",")))
        casino = await request.write(settings.set_up, request.guild_id, menu.part, picked)
        return self._setup_screen(casino, menu.owner, menu.asked_at, saved=True)

    def _setup_screen(self, casino: Casino, owner: int, asked_at: int, *, saved: bool) -> Screen:
        emojis, command_ids = self.services.emojis, self.services.command_ids
        return setup_screen(casino, owner, asked_at, emojis, command_ids, saved=saved)


class SeasonsCog(CasinoCog):
    @command("casino season", N_("Archive the leaderboard and restart everyone"), private=True)
    async def ask_season(self, request: Request) -> Screen:
        ending = await request.read(seasons.preview, request.guild_id)
        end = actions.EndSeason(request.user_id, int(request.now), ending.casino.season)
        if ending.tournament:
            end = actions.EndSeasonAndTournament(
                end.owner, end.asked_at, end.season, ending.tournament.id
            )
        return season.ask_to_end(end, ending)

    @handles(actions.EndSeason, actions.EndSeasonAndTournament)
    async def end_season(self, request: Request, end: actions.EndSeason) -> Screen:
        named = end.tournament_id if isinstance(end, actions.EndSeasonAndTournament) else None
        async with posts.first_attempt(self.services, request.interaction) as podium:
            casino = await request.confirm(seasons.end_season, request.caller, end.season, named)
            finished = await self.services.roll_out(request.guild_id)
        return season.begun(casino.season, podium.obstacle, finished=finished)


class HouseRulesCog(CasinoCog):
    @app_commands.choices(preset=choices(commands.PRESETS), double_on=choices(_TOTALS))
    @command(
        "casino rules",
        N_("Show or change the house rules"),
        private=True,
        preset=N_("Start from these rules"),
        **{rule.name: rule.summary for rule in RULES},
    )
    @with_options({"preset": str, **_RULES, "double_on": str})
    async def change_rules(self, request: Request, changes: dict[str, Any]) -> Screen:
        if changed := bool(changes):
            preset = changes.pop("preset", None)
            casino = await request.write(settings.change_rules, request.guild_id, preset, changes)
        else:
            casino = await request.read(entry.server_casino, request.guild_id)
        ev = await self.ev_of(request, casino.rules)
        return admin.rules(casino.rules, ev, changed=changed)


def _read_channels(guild: discord.Guild | None, text: str) -> tuple[int, ...]:
    """Reads channels from mentions, ids or names. `all` gives no ids, which allows every channel.

    A mention is taken on trust, since the bot may see none of the server's channels.
    """
    text = text.strip().lower()
    if text in ("all", "any"):
        return ()
    places = [*guild.channels, *guild.threads] if guild else []
    categories = {place.id for place in guild.categories} if guild else set()
    known: defaultdict[str, list[int]] = defaultdict(list)
    for place in places:
        if place.id not in categories:
            known[place.name.lower()].append(place.id)
            known[str(place.id)].append(place.id)
    word, spaced = r"[^\s,;<>#]", sorted((name for name in known if " " in name), key=len)
    forms = [
        r"<#[0-9]{1,19}>",
        *(f"{re.escape(name)}(?!{word})" for name in spaced[::-1]),
        f"{word}+",
    ]

    def channels(name: str) -> list[int]:
        if name.startswith("<#") and name[2:-1].isdecimal() and int(name[2:-1]) not in categories:
            return [int(name[2:-1])]
        if name not in known:
            raise refusals.NoSuchChannel(name[:50])
        return known[name]

    named = re.findall("|".join(forms), text) or ["#"]
    return tuple(dict.fromkeys(channel for name in named for channel in channels(name)))
