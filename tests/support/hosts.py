"""What a host does around a bot that is its own process."""

import sqlite3
from contextlib import closing

from tests.support.programs import BotProcess, until
from tests.support.standin import GUILD


async def start_once(discord, folder, **settings):
    async with BotProcess(discord, folder, **settings) as bot:
        await until(lambda: "Backed up" in bot.log or any(folder.glob("backups/*.db")))
    return {guild for guild, commands in discord.commands.items() if commands}


def sql(path, query):
    with closing(sqlite3.connect(path, timeout=30)) as connection, connection:
        return connection.execute(query).fetchall()


def write_crowd(folder, size, dollars=7):
    rows = (f"{user},{dollars}" for user in range(1000, 1000 + size))
    (folder / "crowd.csv").write_text("\n".join(["user_id,balance", *rows]))
    return "import", "crowd.csv", "--guild", str(GUILD)
