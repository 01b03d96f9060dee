"""A player's own controls: the daily bonus, breaks and their data."""

from discord import Interaction, app_commands

from casino.players import account as players
from casino.players import mydata
from cogs.dispatch.cog import Feature, answers, control
from cogs.dispatch.reply import Reply
from cogs.info import purse_screen
from cogs.ui import confirm
from cogs.ui.screen import Attachment, Screen, aside
from cogs.ui.text import count
from cogs.workers import jobs

_KEPT = (
    "Until they lapse, a minimal record keeps your break, today's bonus and hand limit, and any "
    "wait before a restart. Where you have played, it keeps you off this season's leaderboard. "
    "The host's backups hold your data until they are replaced."
)


class Controls(Feature):
    data = app_commands.Group(name="mydata", description="What this bot holds about you")

    @app_commands.command(description="Collect today's bonus")
    @answers()
    async def daily(self, interaction: Interaction) -> Screen:
        visit = self.visit(interaction)
        purse = await self.write(interaction, players.claim_daily, visit)
        title = f"Daily bonus: {purse.settings.signed(purse.settings.daily_bonus)}"
        return purse_screen(title, visit.name, purse)

    @app_commands.command(name="break", description="Keep yourself from playing for a while")
    @app_commands.describe(hours="How long. Nobody can end it early")
    @answers(private=True)
    async def ask_break(
        self, interaction: Interaction, hours: app_commands.Range[int, 1, players.MAX_BREAK_HOURS]
    ) -> Screen:
        title = f"Take a break for {count(hours, 'hour')}?"
        text = (
            "Until it ends you cannot start a hand in any server or DM, and nobody can lift it. "
            "You can finish a hand that is open."
        )
        return confirm.ask(title, text, "break", interaction.user.id, self.house.db.clock(), hours)

    @control("break")
    async def take_break(
        self, interaction: Interaction, owner: int, asked_at: int, hours: int
    ) -> Screen:
        confirm.require_recent(asked_at, self.house.db.clock())
        until = await self.write(interaction, players.take_break, owner, hours)
        return confirm.done("You are on a break", f"It ends <t:{int(until)}:f>. Take care.")

    @control("cancel")
    async def cancel(self, interaction: Interaction, owner: int) -> Screen:
        return confirm.done("Cancelled", "Nothing was changed.")

    @data.command(description="Get a copy of everything held about you")
    @answers(private=True)
    async def export(self, interaction: Interaction) -> Screen:
        Reply.to(interaction).defer()
        house = self.house
        files = await house.lab.long_jobs.run(
            jobs.export_player, house.db.path, interaction.user.id
        )
        text = "This is all that is held about you, except secret seeds and open hands' cards."
        return aside(text, *(Attachment(*file) for file in files))

    @data.command(description="Erase everything held about you, in every server")
    @answers(private=True)
    async def delete(self, interaction: Interaction) -> Screen:
        await self.read(mydata.require_no_round, interaction.user.id)
        text = f"This erases your bankrolls and hands in every server, for good.\n\n{_KEPT}"
        return confirm.ask(
            "Delete your data?", text, "erase", interaction.user.id, self.house.db.clock()
        )

    @control("erase")
    async def erase(self, interaction: Interaction, owner: int, asked_at: int) -> Screen:
        confirm.require_recent(asked_at, self.house.db.clock())
        await self.write(interaction, mydata.erase, owner)
        self.house.client.dispatch("games_changed")
        return confirm.done("Your data is deleted", _KEPT)
