"""`/casino`, the admins' command. Discord's own permission settings decide who may use it."""

import inspect
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from blackjack.errors import AmountError
from blackjack.money import read_amount
from blackjack.rules import RULES, Rule
from casino.admin import orders as admin
from cogs.dispatch.cog import Feature, Handler, Member, about, answers, casino_of, control
from cogs.dispatch.reply import Reply
from cogs.info import PRESET_CHOICES
from cogs.ui import confirm
from cogs.ui import ledger as pages
from cogs.ui import rules as words
from cogs.ui.screen import Attachment, Button, Place, Screen, action, aside, pager
from cogs.ui.text import plain
from cogs.workers import jobs
from db import casinos, ledger
from db.errors import RefusedError
from db.tx import Tx

Reason = Range[str, 1, admin.MAX_REASON]

_MONEY_SETTINGS = ("starting_bankroll", "min_bet", "max_bet", "daily_bonus")
_ORDER_HELP = {"member": "Whose bankroll", "reason": "Kept in the ledger"}


def _an_option_per_rule(command: Handler) -> Handler:
    """Put the declared rules in place of the command's `**changes`."""

    def option(rule: Rule) -> inspect.Parameter:
        kind: Any = bool if rule.kind is bool else Literal[rule.values]
        return inspect.Parameter(
            rule.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind | None
        )

    own = list(inspect.signature(command).parameters.values())[:-1]
    vars(command)["__signature__"] = inspect.Signature([*own, *map(option, RULES)])
    return app_commands.describe(**{rule.name: rule.summary for rule in RULES})(command)


def _server(interaction: Interaction) -> int:
    if (guild_id := casino_of(interaction)) == casinos.PERSONAL:
        raise RefusedError("`/casino` is for servers that have the bot installed.")
    return guild_id


class Casino(Feature):
    casino = app_commands.Group(
        name="casino",
        description="Run this server's casino",
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @casino.command(description="Show or change the house rules")
    @app_commands.describe(preset="Start from these rules")
    @app_commands.choices(preset=PRESET_CHOICES)
    @answers(private=True)
    @_an_option_per_rule
    async def rules(
        self, interaction: Interaction, /, preset: str | None = None, **changes: Any
    ) -> Screen:
        guild_id = _server(interaction)
        changes = {name: value for name, value in changes.items() if value is not None}
        if changed := bool(preset or changes):
            casino = await self.write(interaction, casinos.change_rules, guild_id, preset, changes)
        else:
            casino = await self.read(casinos.load, guild_id)
        return Screen(words.listed(casino.rules, changed=changed), place=Place.PRIVATE)

    @casino.command(description="Show or change the casino's settings")
    @app_commands.describe(
        starting_bankroll="What a new or restarting player gets",
        min_bet="The smallest bet",
        max_bet="The largest bet",
        daily_bonus="What /daily gives (0: nothing)",
        restart_minutes="How long a player who is out waits to restart (0: no wait)",
        daily_hands="Hands per player per UTC day (0: no limit)",
        channels="Where games may start, such as #casino #games, or all",
        hints="Whether hands have a Hint button",
        currency="The symbol before amounts",
        cards="Text only, or a picture of the table too",
    )
    @answers(private=True)
    async def settings(
        self,
        interaction: Interaction,
        starting_bankroll: str | None = None,
        min_bet: str | None = None,
        max_bet: str | None = None,
        daily_bonus: str | None = None,
        restart_minutes: Range[int, 0, 525_600] | None = None,
        daily_hands: Range[int, 0, 1_000_000] | None = None,
        channels: str | None = None,
        hints: bool | None = None,
        currency: str | None = None,
        cards: Literal["text", "picture"] | None = None,
    ) -> Screen:
        guild_id, changes = _server(interaction), dict(iter(interaction.namespace))
        casino = await self.read(casinos.load, guild_id)
        for name in changes.keys() & _MONEY_SETTINGS:
            try:
                changes[name] = read_amount(changes[name], casino.settings.currency)
            except AmountError as error:
                raise AmountError(f"`{name}`: {error} Nothing was changed.") from None
        if channels is not None:
            changes["channels"] = _read_channels(interaction, channels)
        if changes:
            casino = await self.write(interaction, casinos.change_settings, guild_id, changes)
        return Screen(
            words.settings_listed(casino.settings, changed=bool(changes)), place=Place.PRIVATE
        )

    @casino.command(description="Add to a player's bankroll")
    @app_commands.describe(amount="Such as 500 or 1.5k", **_ORDER_HELP)
    @answers(private=True)
    async def give(
        self, interaction: Interaction, member: Member, amount: str, reason: Reason | None = None
    ) -> Screen:
        return await self._order(interaction, admin.give, member, amount, reason)

    @casino.command(description="Take from a player's bankroll")
    @app_commands.describe(amount="Such as 500, 1.5k or all", **_ORDER_HELP)
    @answers(private=True)
    async def take(
        self, interaction: Interaction, member: Member, amount: str, reason: Reason | None = None
    ) -> Screen:
        return await self._order(interaction, admin.take, member, amount, reason)

    @casino.command(description="Settle a player's open round as a Stay, and reset their bankroll")
    @app_commands.describe(amount="Default: the starting bankroll", **_ORDER_HELP)
    @answers(private=True)
    async def reset(
        self,
        interaction: Interaction,
        member: Member,
        amount: str | None = None,
        reason: Reason | None = None,
    ) -> Screen:
        screen = await self._order(interaction, admin.reset, member, amount, reason)
        self.house.client.dispatch("games_changed")
        return screen

    async def _order(
        self,
        interaction: Interaction,
        use_case: Callable[[Tx, admin.Order], admin.Change],
        member: Member,
        amount: str | None,
        reason: str | None,
    ) -> Screen:
        guild_id, name = _server(interaction), about(interaction, member).display_name
        order = admin.Order(guild_id, interaction.user.id, member.id, name, amount, reason)
        change = await self.write(interaction, use_case, order)
        balance, moved = (
            change.settings.money(change.balance),
            change.settings.signed(change.amount),
        )
        return aside(f"**{plain(name)}** now has {balance} ({moved}).")

    @casino.command(name="ledger", description="Page through every change of a bankroll")
    @app_commands.describe(member="Only this player's")
    @answers(private=True)
    async def show_ledger(self, interaction: Interaction, member: Member | None = None) -> Screen:
        now = int(self.house.db.clock())
        return await self.ledger_page(
            interaction, interaction.user.id, now, member.id if member else 0, 0
        )

    @control("ledger")
    async def ledger_page(
        self, interaction: Interaction, owner: int, asked_at: int, user_id: int, page: int
    ) -> Screen:
        confirm.require_recent(asked_at, self.house.db.clock())
        guild_id = _server(interaction)
        entries = await self.read(
            ledger.entries, guild_id, user_id, pages.PAGE + 1, page * pages.PAGE
        )
        settings = (await self.read(casinos.load, guild_id)).settings
        turning = pager(page, len(entries) > pages.PAGE, "ledger", owner, asked_at, user_id)
        download = Button("Download CSV", action("ledger-csv", owner, asked_at, user_id, 0))
        return Screen(
            pages.page(entries[: pages.PAGE], settings),
            ((*turning, download),),
            place=Place.PRIVATE,
        )

    @control("ledger-csv")
    async def ledger_csv(
        self, interaction: Interaction, owner: int, asked_at: int, user_id: int, part: int
    ) -> Screen:
        house = self.house
        confirm.require_recent(asked_at, house.db.clock())
        Reply.to(interaction).defer()
        file, more = await house.lab.long_jobs.run(
            jobs.export_ledger, house.db.path, _server(interaction), user_id, part
        )
        screen = aside(
            f"Newest first, up to {ledger.CSV_ROWS:,} entries a file.", Attachment(*file)
        )
        older = Button("Download older", action("ledger-csv", owner, asked_at, user_id, part + 1))
        return replace(screen, rows=((older,),)) if more else screen

    @casino.command(description="Archive the leaderboard and restart everyone")
    @answers(private=True)
    async def season(self, interaction: Interaction) -> Screen:
        casino = await self.read(casinos.load, _server(interaction))
        text = (
            "Open hands are settled as a Stay, the leaderboard is archived, and everyone restarts "
            f"with {casino.settings.money(casino.settings.starting_bankroll)}. It cannot be undone."
        )
        title, now = f"End season {casino.season}?", self.house.db.clock()
        return confirm.ask(title, text, "season", interaction.user.id, now, casino.season)

    @control("season")
    async def end_season(
        self, interaction: Interaction, owner: int, asked_at: int, season: int
    ) -> Screen:
        confirm.require_recent(asked_at, self.house.db.clock())
        casino = await self.write(
            interaction, admin.end_season, _server(interaction), owner, season
        )
        self.house.client.dispatch("games_changed")
        return confirm.done(
            f"Season {casino.season} has begun", f"`/leaderboard season:{season}` shows the last."
        )


def _read_channels(interaction: Interaction, text: str) -> tuple[int, ...]:
    """Mentions, ids or names of this server's channels. `all` gives none, which allows all."""
    if text.strip().lower() in ("all", "any"):
        return ()
    guild = interaction.guild
    places = [*guild.channels, *guild.threads] if guild else []
    playable = (place for place in places if not isinstance(place, discord.CategoryChannel))
    known = {key: place.id for place in playable for key in (str(place.id), place.name.lower())}
    named = re.findall(r"[^\s,;<>#]+", text.lower()) or [text]
    if unknown := [word for word in named if word not in known]:
        raise RefusedError(
            f"There is no channel **{plain(unknown[0][:50])}** here. Mention some, or type `all`."
        )
    return tuple(dict.fromkeys(known[word] for word in named))
