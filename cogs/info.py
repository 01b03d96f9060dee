"""Looking up the rules and the commands."""

from discord import app_commands

from casino import account
from cogs.dispatch.cog import CasinoBot, CasinoCog
from cogs.dispatch.commands import choices, command
from cogs.dispatch.request import Request
from cogs.ui import commands, hand, help, rules
from cogs.ui.language import N_
from cogs.ui.screen import Screen


class RulesCog(CasinoCog):
    @app_commands.choices(preset=choices(commands.PRESETS))
    @command(
        "rules",
        N_("Explain the rules in force"),
        private=True,
        preset=N_("Choose the rules for your personal bankroll"),
    )
    async def explain(self, request: Request, preset: str | None = None) -> Screen:
        if preset:
            await request.write(account.choose_preset, request.caller, preset)
        in_force, settings = await request.read(account.rules_for, request.caller)
        ev = await self.ev_of(request, in_force)
        turn_seconds = self.services.db.turn_seconds
        return rules.explained(in_force, settings, turn_seconds, ev, (hand.play_button(),))


class HelpCog(CasinoCog):
    @command("help", N_("List what this bot can do"), private=True)
    async def show_help(self, request: Request) -> Screen:
        offers = await request.read(account.offers, request.guild_id)
        return help.overview(self.services.command_ids, offers, self.services.simulate_hands)


async def setup(bot: CasinoBot) -> None:
    await bot.add_cog(RulesCog(bot))
    await bot.add_cog(HelpCog(bot))
