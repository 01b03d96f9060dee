"""The limit: a discord.py bot that sends the same messages, with no rules and no database."""

import os

import discord

client = discord.AutoShardedClient(
    intents=discord.Intents(guilds=True),
    allowed_mentions=discord.AllowedMentions.none(),
    max_messages=None,
)


def screen(user, over):
    lines = [
        *(["Your 20 beats the dealer's 18."] if over else []),
        "**Dealer** `10♥` `8♦` · **18**",
        "**Your hand** `K♥` `Q♦` · **20**",
        "**Bet** $10 · **Bankroll** $490",
    ]
    title = "You win $10" if over else None
    embed = discord.Embed(title=title, description="\n".join(lines), colour=0x1F7A4D)
    embed.set_author(name=user.display_name, icon_url=user.display_avatar.url)
    view = discord.ui.View(timeout=None)
    for label in ("Deal again", "2×", "Bet", "Leave") if over else ("Hit", "Stay", "Hint"):
        view.add_item(discord.ui.Button(label=label, custom_id=f"{label}:3795113843498531451:0"))
    view.stop()
    return {"embed": embed, "view": view}


@client.event
async def on_interaction(interaction):
    if interaction.message:
        over = interaction.data["custom_id"].startswith("Stay")
        await interaction.response.edit_message(**screen(interaction.user, over))
    else:
        await interaction.response.send_message(**screen(interaction.user, over=False))


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
