"""The part of the fault run in which two members give to each other, and tap Confirm again."""

import asyncio
import random
from collections import Counter
from itertools import count

_ADMIN, _FRIENDS = 1, (8001, 8002)


class Gifts:
    def __init__(self, discord, guild, seed):
        self.discord, self.guild, self.seed, self.playing = discord, guild, seed, True
        self._told, self._counts = [], Counter()

    async def set_up(self):
        await self._screen(
            self.discord.command,
            _ADMIN,
            "casino settings",
            self.guild,
            gift_limit="1m",
            daily_bonus="1m",
        )

    def people(self):
        return [self._give(*_FRIENDS), self._give(*reversed(_FRIENDS))]

    async def _screen(self, ask, *arguments, **options):
        while not ((message := await ask(*arguments, **options)) and message.embed):
            await asyncio.sleep(0.1)
        return message

    async def _give(self, giver, to):
        discord, chance = self.discord, random.Random(f"{self.seed}:{giver}")
        while "Challenge" not in (
            ((start := await discord.command(giver, "daily", self.guild)) and start.buttons) or ()
        ):
            await asyncio.sleep(0.1)
        for cents in count(100):
            offered = await self._screen(discord.click, giver, start, f"bj21.gift:{to}")
            picked = f"bj21.gift-picked:{giver}:{to}:{cents}"
            asked = await self._screen(discord.click, giver, offered, picked)
            confirm = asked.buttons["Confirm"]
            while not await self._confirm(giver, asked, confirm, taps=chance.choice([1, 2])):
                self._counts["gifts retried"] += 1
                await asyncio.sleep(0.1)
            self._told += [(giver, -cents), (to, cents)]
            if not self.playing:
                return
            await asyncio.sleep(0.2)

    async def _confirm(self, giver, asked, confirm, taps):
        """Returns True once the giver has been told that it went through."""
        answers = await asyncio.gather(
            *(self.discord.click(giver, asked, confirm) for _ in range(taps))
        )
        return any(
            "went through" in answer.content or (answer.embed or {}).get("title") == "Gift sent"
            for answer in filter(None, answers)
        )

    def compare(self, tx):
        query = """SELECT user_id, amount FROM ledger JOIN bankrolls b ON b.id = bankroll_id
            WHERE kind = 'gift'"""
        assert sorted(map(tuple, tx.rows(query))) == sorted(self._told)
        return self._counts + Counter(gifts=len(self._told) // 2)
