"""Blackjack for a bot of your own: `await bot.load_extension("discord_blackjack")`.

In a wheel this package also holds `bot`, `casino`, `cogs` and `db`. Worker processes and the host's
tools then import it too, so it loads nothing until it is set up.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from discord.ext.commands import Bot


async def setup(bot: "Bot") -> None:
    from bot.config import home, load, make_private
    from bot.extension import BlackjackExtension

    make_private(home())
    await BlackjackExtension(bot, load(with_token=False)).load()


async def teardown(bot: "Bot") -> None:
    await bot.remove_cog("BlackjackExtension")
