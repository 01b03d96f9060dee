"""Blackjack for a bot of your own: `await bot.load_extension("discord_blackjack")`.

In a wheel this package also holds `bot`, `casino`, `cogs` and `db`. Worker processes and the host's
tools then import it too, so it loads nothing until it is set up.
"""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from discord.ext.commands import Bot


async def setup(bot: "Bot") -> None:
    _require_our_engine()
    from bot.config import home, load, make_private
    from bot.extension import BlackjackExtension

    make_private(home())
    await BlackjackExtension(bot, load(with_token=False)).load()


def _require_our_engine() -> None:
    """A bot that wants blackjack often has a blackjack.py already, which Python finds first."""
    found = find_spec("blackjack")
    if found and found.origin and not Path(found.origin).with_name("lab").is_dir():
        raise ImportError(
            f"{found.origin} hides the package `blackjack`, which this extension needs. "
            "Give your own module another name, or move it into a folder such as cogs/."
        )


async def teardown(bot: "Bot") -> None:
    await bot.remove_cog("BlackjackExtension")
