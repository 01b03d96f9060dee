"""`/casino`, the admins' command. Discord's own permission settings decide who may use it."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from blackjack.rules import RULES
from casino import entry, refusals
from casino.admin import orders, seasons, settings
from cogs.dispatch import actions, names
from cogs.dispatch.cog import CasinoBot, CasinoCog, choices, command, handles, with_options
from cogs.dispatch.request import Member, Request
from cogs.ui import admin, commands, ledger
from cogs.ui.screen import Attachment, Screen
from cogs.ui.setup import setup_screen
from cogs.workers import exports
from db.casinos import LOOKS
from db.ledger import Admin
from db.tx import Tx

Reason = Range[str, 1, orders.MAX_REASON]

_RULES = {rule.name: bool if rule.kind is bool else Literal[rule.values] for rule in RULES}
_SETTINGS = {
    "starting_bankroll": str,
    "min_bet": str,
    "max_bet": str,
    "daily_bonus": str,
    "restart_minutes": Range[int, 0, 525_600],
    "daily_hands": Range[int, 0, 1_000_000],
    "channels": str,
    "hints": bool,
    "currency": str,
    "cards": Literal[LOOKS],
}


class AdminCog(CasinoCog):
    casino = app_commands.Group(
        name=commands.CASINO.name,
        description=commands.CASINO.description,
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @app_commands.choices(preset=choices(commands.PRESETS))
    @command(commands.CASINO_RULES, private=True, group=casino)
    @with_options({"preset": str, **_RULES})
    async def change_rules(self, request: Request, changes: dict[str, Any]) -> Screen:
        if changed := bool(changes):
            preset = changes.pop("preset", None)
            casino = await request.write(settings.change_rules, request.guild_id, preset, changes)
        else:
            casino = await request.read(entry.server_casino, request.guild_id)
        return admin.rules(casino.rules, changed=changed)

    @command(commands.CASINO_SETTINGS, private=True, group=casino)
    @with_options(_SETTINGS)
    async def change_settings(self, request: Request, changes: dict[str, Any]) -> Screen:
        if "channels" in changes:
            changes["channels"] = _read_channels(request.interaction.guild, changes["channels"])
        return await self._settings(request, changes)

    @handles(actions.PickChannels)
    async def pick_channels(self, request: Request, picked: actions.PickChannels) -> Screen:
        channels = tuple(int(one) for one in picked.ids.split(",") if one.isdecimal())
        return await self._settings(request, {"channels": channels}, picked.asked_at)

    async def _settings(self, request: Request, changes: dict[str, Any], at: int = 0) -> Screen:
        if changes:
            casino = await request.write(settings.change_settings, request.guild_id, changes)
        else:
            casino = await request.read(entry.server_casino, request.guild_id)
        pick = actions.PickChannels(request.user_id, at or int(request.now))
        return admin.settings(casino.settings, pick, changed=bool(changes))

    @command(commands.CASINO_SETUP, private=True, group=casino)
    async def show_setup(self, request: Request) -> Screen:
        casino = await request.read(entry.server_casino, request.guild_id)
        return setup_screen(casino, request.user_id, int(request.now), self.services.emojis)

    @handles(actions.SetUp)
    async def set_up(self, request: Request, menu: actions.SetUp) -> Screen:
        picked = list(filter(None, menu.picked.split(",")))
        casino = await request.write(settings.set_up, request.guild_id, menu.part, picked)
        return setup_screen(casino, menu.owner, menu.asked_at, self.services.emojis, saved=True)

    @command(commands.CASINO_GIVE, private=True, group=casino)
    async def give(
        self, request: Request, member: Member, amount: str, reason: Reason | None = None
    ) -> Screen:
        return await _order(request, orders.give, member, amount, reason)

    @command(commands.CASINO_TAKE, private=True, group=casino)
    async def take(
        self, request: Request, member: Member, amount: str, reason: Reason | None = None
    ) -> Screen:
        return await _order(request, orders.take, member, amount, reason)

    @command(commands.CASINO_RESET, private=True, group=casino)
    async def reset(
        self,
        request: Request,
        member: Member,
        amount: str | None = None,
        reason: Reason | None = None,
    ) -> Screen:
        return await _order(request, orders.reset, member, amount, reason)

    @command(commands.CASINO_LEDGER, private=True, group=casino)
    async def show_ledger(
        self, request: Request, member: Member | None = None, admins: bool = False
    ) -> Screen:
        turn = actions.TurnAdminsLedger if admins else actions.TurnLedger
        first = turn(request.user_id, int(request.now), member.id if member else 0, 0)
        return await self.turn_ledger(request, first)

    @handles(actions.TurnLedger, actions.TurnAdminsLedger)
    async def turn_ledger(self, request: Request, to: actions.TurnLedger) -> Screen:
        def read(tx: Tx) -> orders.LedgerPage:
            return orders.ledger_page(tx, request.guild_id, to.only, to.page, ledger.PAGE)

        found = await request.scan(read)
        if await names.look_up(self.bot, request, found.entries):
            found = await request.scan(read)
        return ledger.page(to, found)

    @handles(actions.DownloadLedger, actions.DownloadAdminsLedger)
    async def download_ledger(self, request: Request, get: actions.DownloadLedger) -> Screen:
        await request.read(entry.server_casino, request.guild_id)
        request.defer()
        path = self.services.db.path
        file, more = await self.services.workers.long_jobs.run(
            request.who, exports.ledger, path, request.guild_id, get.only, get.part
        )
        return ledger.download(get, Attachment(*file), exports.LEDGER_ROWS, more=more)

    @command(commands.CASINO_SEASON, private=True, group=casino)
    async def ask_season(self, request: Request) -> Screen:
        casino = await request.read(entry.server_casino, request.guild_id)
        end = actions.EndSeason(request.user_id, int(request.now), casino.season)
        return admin.ask_season(end, casino.settings)

    @handles(actions.EndSeason)
    async def end_season(self, request: Request, end: actions.EndSeason) -> Screen:
        casino = await request.confirm(
            seasons.end_season, request.guild_id, _admin(request), end.season
        )
        finished = await self.services.roll_out(request.guild_id)
        return admin.season_begun(casino.season, finished=finished)


def _admin(request: Request) -> Admin:
    return Admin(request.user_id, request.caller.name)


async def _order(
    request: Request,
    use_case: Callable[[Tx, orders.Order], orders.Change],
    member: Member,
    amount: str | None,
    reason: str | None,
) -> Screen:
    name = request.about(member).display_name
    order = orders.Order(request.guild_id, _admin(request), member.id, name, amount, reason)
    return admin.changed(await request.write(use_case, order))


def _read_channels(guild: discord.Guild | None, text: str) -> tuple[int, ...]:
    """Mentions, ids or names. `all` gives none, which allows all.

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


async def setup(bot: CasinoBot) -> None:
    await bot.add_cog(AdminCog(bot))
