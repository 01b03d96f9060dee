import os

import discord
from discord.ext import commands


class EconomyBot(commands.Bot):
    async def setup_hook(self):
        await self.load_extension("discord_blackjack")
        await self.tree.sync()


bot = EconomyBot(commands.when_mentioned, intents=discord.Intents.default())


async def pay_wages(interaction: discord.Interaction):
    hour = int(interaction.created_at.timestamp()) // 3600
    cents = await bot.get_cog("BlackjackBank").adjust(
        interaction.guild_id,
        interaction.user.id,
        25_00,
        key=f"work:{interaction.user.id}:{hour}",  # a key pays once, so this is once an hour
        reason="Wages",
    )
    await interaction.response.send_message(f"This hour's $25 brought you to ${cents / 100:,.2f}.")


class Job(discord.ui.View):
    @discord.ui.button(label="Work", custom_id="work")
    async def work(self, interaction: discord.Interaction, button: discord.ui.Button):
        await pay_wages(interaction)


@bot.tree.command(description="Earn $25, once an hour")
@discord.app_commands.guild_only()
async def work(interaction: discord.Interaction):
    await pay_wages(interaction)


@bot.tree.command(description="Show your money")  # blackjack's own becomes /bj-balance
@discord.app_commands.guild_only()
async def balance(interaction: discord.Interaction):
    cents = await bot.get_cog("BlackjackBank").balance(interaction.guild_id, interaction.user.id)
    await interaction.response.send_message(f"You have ${cents / 100:,.2f}.", view=Job())


bot.run(os.environ["DISCORD_TOKEN"])
