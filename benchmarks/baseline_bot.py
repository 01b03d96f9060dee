"""The limit: a discord.py bot that sends the same messages, with no rules and no database."""

import os

import discord

client = discord.AutoShardedClient(
    intents=discord.Intents(guilds=True),
    allowed_mentions=discord.AllowedMentions.none(),
    max_messages=None,
)


def screen(name, over):
    embed = discord.Embed(title="You win $10" if over else "Blackjack", colour=0x1F7A4D)
    embed.description = "Your 20 beats the dealer's 18." if over else None
    embed.set_author(name=name)
    embed.add_field(name="Dealer", value="10♥ 8♦ · **18**", inline=False)
    embed.add_field(name="Your hand", value="K♥ Q♦ · **20**", inline=False)
    embed.add_field(name="Bet", value="$10").add_field(name="Bankroll", value="$490")
    view = discord.ui.View(timeout=None)
    for label in ("Deal again", "Bet", "Leave") if over else ("Hit", "Stay", "Hint"):
        view.add_item(discord.ui.Button(label=label, custom_id=f"{label}:3795113843498531451:0"))
    view.stop()
    return {"embed": embed, "view": view}


@client.event
async def on_interaction(interaction):
    name = interaction.user.display_name
    if interaction.message:
        over = interaction.data["custom_id"].startswith("Stay")
        await interaction.response.edit_message(**screen(name, over))
    else:
        await interaction.response.send_message(**screen(name, over=False))


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
