"""`/casino` and the groups under it."""

import discord
from discord import app_commands

from cogs.dispatch.cog import group
from cogs.ui import commands

casino = group(
    commands.CASINO,
    allowed_contexts=app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    ),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    default_permissions=discord.Permissions(manage_guild=True),
)
tournament = group(commands.CASINO_TOURNAMENT, parent=casino)
reward = group(commands.CASINO_REWARD, parent=casino)
