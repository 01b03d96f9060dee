"""`/casino`, the admins' command. Discord's own permission settings decide who may use it."""

from cogs.admin import groups
from cogs.admin.balances import BalanceCommands
from cogs.admin.events import EventCommands
from cogs.admin.house import HouseCommands
from cogs.admin.members import MemberCommands
from cogs.dispatch.cog import CasinoBot


class AdminCog(HouseCommands, MemberCommands, EventCommands, BalanceCommands):
    """A group and all its subcommands have to be in one cog."""

    casino = groups.casino


async def setup(bot: CasinoBot) -> None:
    await bot.add_cog(AdminCog(bot))
