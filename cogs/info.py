"""Looking things up: a bankroll, the rules, the commands."""

from concurrent.futures import BrokenExecutor
from contextlib import suppress

from discord import Interaction, app_commands

from blackjack.rules import PRESETS
from casino.players import account as players
from cogs.dispatch.cog import Feature, Member, about, answers, casino_of
from cogs.ui import rules as words
from cogs.ui.screen import Place, Screen, card
from cogs.ui.text import one_line
from db.errors import BusyError

PRESET_CHOICES = [app_commands.Choice(name=name, value=name) for name in PRESETS]


def purse_screen(title: str, name: str, purse: players.Purse) -> Screen:
    embed = card(title).set_author(name=one_line(name))
    embed.add_field(name="Bankroll", value=purse.settings.money(purse.balance))
    if purse.on_table:
        embed.add_field(name="On the table", value=purse.settings.money(purse.on_table))
    return Screen(embed)


class Info(Feature):
    @app_commands.command(description="Show a bankroll")
    @app_commands.describe(member="Whose, if not yours")
    @answers()
    async def balance(self, interaction: Interaction, member: Member | None = None) -> Screen:
        member = about(interaction, member)
        purse = await self.read(players.purse, casino_of(interaction), member.id)
        return purse_screen("Balance", member.display_name, purse)

    @app_commands.command(description="Explain the rules in force")
    @app_commands.describe(preset="Choose the rules for your personal bankroll")
    @app_commands.choices(preset=PRESET_CHOICES)
    @answers(private=True)
    async def rules(self, interaction: Interaction, preset: str | None = None) -> Screen:
        visit, ev = self.visit(interaction), None
        if preset:
            await self.write(interaction, players.choose_preset, visit, preset)
        rules, settings = await self.read(players.rules_for, visit)
        with suppress(BusyError, BrokenExecutor):  # the rules are worth showing without their odds
            ev = (await self.house.lab.odds(rules)).ev
        embed = words.explained(rules, settings, self.house.db.setup.turn_seconds, ev)
        return Screen(embed, place=Place.PRIVATE)

    @app_commands.command(description="List what this bot can do")
    @answers(private=True)
    async def help(self, interaction: Interaction) -> Screen:
        return Screen(words.help_card(), place=Place.PRIVATE)
