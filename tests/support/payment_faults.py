"""The part of the fault run in which another bot pays and charges over HTTP, and retries."""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from itertools import count

import aiohttp

from tests.support.programs import free_port

_TOKEN = "the-other-bots-token-for-this-run"
_USERS = (7001, 7002)


class Payments:
    def __init__(self, guild, seed):
        self.guild, self.seed, self.playing = guild, seed, True
        self._port, self._answered, self._counts = free_port(), {}, Counter()
        self.settings = {"BLACKJACK_HTTP_PORT": self._port, "BLACKJACK_API_TOKEN": _TOKEN}

    def people(self):
        return [*map(self._pay, _USERS)]

    async def _pay(self, user):
        chance, sent = random.Random(f"{self.seed}:{user}"), []
        url = f"http://127.0.0.1:{self._port}/api/v1/guilds/{self.guild}/users/{user}"
        async with aiohttp.ClientSession(headers={"Authorization": _TOKEN}) as session:
            for number in count():
                key, cents = f"{user}:{number}", chance.randrange(-99, 300)
                balance = await self._insist(session, url, key, cents)
                self._answered[key] = (cents, balance)
                sent.append(key)
                old = chance.choice(sent)  # as if its answer had been lost, perhaps kills ago
                cents, balance = self._answered[old]
                assert await self._insist(session, url, old, cents) == balance
                if not self.playing:
                    return
                await asyncio.sleep(0.2)

    async def _insist(self, session, url, key, cents):
        body, headers = {"cash": cents / 100, "reason": key}, {"Idempotency-Key": key}
        while True:
            with suppress(aiohttp.ClientError):
                async with session.patch(url, json=body, headers=headers) as response:
                    answer = await response.json()
                    if response.status == 200:
                        return round(answer["cash"] * 100)
                    assert response.status in (429, 503), answer
            self._counts["payments retried"] += 1
            await asyncio.sleep(0.1)

    def compare(self, tx, log):
        query = "SELECT reason, amount, balance FROM ledger WHERE kind = 'payment'"
        answered = [(key, *answer) for key, answer in self._answered.items()]
        assert sorted(map(tuple, tx.rows(query))) == sorted(answered)
        assert _TOKEN not in log
        return self._counts + Counter(payments=len(answered))
