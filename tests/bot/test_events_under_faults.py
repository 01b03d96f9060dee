"""A seeded run of entries, hands, purchases, deletions, seasons, kills and Discord's refusals."""

import asyncio
import random
import sqlite3
from contextlib import closing

from bot.host import audit
from db import files
from tests.support.programs import BotProcess, until
from tests.support.standin import ADMIN, ROLES, StandIn

SOLD, TOP, CHAMPION = ROLES
PLAYERS = range(10, 18)


class Run:
    def __init__(self, discord, seed):
        self.discord, self.chance, self.is_on = discord, random.Random(seed), True

    async def press(self, user, message, *labels):
        label = message and next((one for one in labels if one in message.buttons), None)
        return label and await self.discord.click(user, message, message.buttons[label])

    async def confirm(self, user, name):
        await self.press(user, await self.discord.command(user, name), "Confirm")

    async def play(self, user):
        command = self.discord.command
        while self.is_on:
            roll = self.chance.random()
            if roll < 0.2:
                await self.press(user, await command(user, "tournament"), "Enter")
            elif roll < 0.8:
                game = await command(
                    user, self.chance.choice(["tournament", "blackjack"]), bet="25%"
                )
                await self.press(user, game, self.chance.choice(["Hit", "Stay", "none"]))
            elif roll < 0.95:
                if (shop := await command(user, "shop")) and (menu := shop.buttons.get("")):
                    asked = await self.discord.click(user, shop, menu, values=[str(SOLD)])
                    await asyncio.gather(*(self.press(user, asked, "Confirm") for _ in range(2)))
            else:
                await self.confirm(user, "mydata delete")
            await asyncio.sleep(0.05)

    async def administer(self):
        terms = {"hands": 5, "hours": 1, "fee": "3.33", "prize": "1", "role": CHAMPION}
        while self.is_on:
            await self.discord.command(ADMIN, "casino tournament start", **terms)
            await asyncio.sleep(1.5)
            await self.confirm(
                ADMIN,
                self.chance.choice(
                    ["casino tournament end"] * 3 + ["casino tournament cancel", "casino season"]
                ),
            )


async def test_it_ends_with_a_clean_audit_and_exactly_the_roles_that_are_owed(tmp_path):
    def sql(query):
        with closing(sqlite3.connect(bot.db, timeout=30)) as connection, connection:
            return connection.execute(query).fetchall()

    async with (
        StandIn(latency=(0.01, 0.1), with_server=True) as discord,
        BotProcess(discord, tmp_path) as bot,
    ):
        run = Run(discord, seed=1)
        await until(lambda: "Connected" in bot.log)
        await asyncio.sleep(0.5)
        assert (await discord.command(ADMIN, "casino reward add", role=SOLD, price="20")).embed
        assert (await discord.command(ADMIN, "casino reward add", role=TOP, rank=2)).embed
        discord.fault = lambda kind: (
            run.chance.choice([403, None, None, None]) if kind == "role" else None
        )
        async with asyncio.TaskGroup() as people:
            for work in (run.administer(), *map(run.play, PLAYERS)):
                people.create_task(work)
            for _ in range(4):
                await asyncio.sleep(run.chance.uniform(2.5, 4))
                await bot.kill()
                await bot.start()
                discord.give_up_waiting()
            run.is_on = False
        await bot.kill()
        discord.fault = lambda kind: None
        await bot.start()
        owed = "SELECT user_id, role_id FROM claims JOIN bankrolls b ON b.id = bankroll_id"
        await until(
            lambda: (
                not sql("SELECT 1 FROM grants WHERE state != 'given'")
                and set(sql(owed)) == discord.held
            )
        )
        assert bot.errors == []
    with files.opened(bot.db) as tx:
        assert list(audit.problems(tx)) == []
        assert tx.value("SELECT count(*) FROM entrants WHERE paid") and tx.value(
            "SELECT count(*) FROM ledger WHERE kind = 'role'"
        )
