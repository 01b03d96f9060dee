"""The part of the fault run in which several servers hold tournaments, sell roles and end seasons.

What is owed at the end is worked out from the ledger and the results, not from the bot's claims.
"""

import asyncio
import random
import sqlite3
from contextlib import closing, suppress
from itertools import count

from tests.support.programs import until
from tests.support.servers import roles_of
from tests.support.standin import ADMIN, GUILD

BUSY = (GUILD + 4000, GUILD + 5000)
QUIET = GUILD + 6000
"""No admin acts here, so no fault may end its tournament or take a role that was bought."""
EVENT_SERVERS = (*BUSY, QUIET)
EVENT_FAULTS = ("kill after a grant", "kill after a post", "refusals", "a year ahead")
_MEMBERS = [
    (guild, 1000 * place + user) for place, guild in enumerate(BUSY, 1) for user in range(4)
]
_PRICE, _RANK = 2000, 2


class Events:
    def __init__(self, discord, bot, machine, seed):
        self.discord, self.bot, self.machine, self.seed = discord, bot, machine, seed
        self.chance, self.playing = random.Random(f"{seed}:events"), True
        self._newcomers = count(100_000)

    async def set_up(self):
        for guild in EVENT_SERVERS:
            sold, top, _ = roles_of(guild)
            await self._insist("casino reward add", guild, role=sold, price="20", days=7)
            await self._insist("casino reward add", guild, role=top, rank=_RANK)
        await self._insist("casino tournament start", QUIET, hands=5, hours=48)

    async def _insist(self, name, guild, **options):
        while not (
            (answer := await self.discord.command(ADMIN, name, guild, **options)) and answer.embed
        ):
            await asyncio.sleep(0.2)

    def people(self):
        return [*map(self._administer, BUSY), *(self._play(*member) for member in _MEMBERS)]

    async def inflict(self, fault):
        if fault == "kill after a grant":
            await self._kill_after("role", QUIET, self._sell_to_a_newcomer())
            self.discord.remove_bot_while_it_is_down(QUIET)
            await self.bot.start()
            await asyncio.sleep(3)  # the bot is ready two seconds after the last server arrives
            await self.discord.invite_bot(QUIET)
        elif fault == "kill after a post":
            await self._kill_after("post", self.chance.choice(BUSY), asyncio.sleep(0))
            await self.bot.start()
        elif fault == "refusals":
            self.discord.refusing = {self.chance.choice(BUSY)}
            await asyncio.sleep(3)
            self.discord.refusing = set()
        else:  # it also starts like that, with no interaction yet to tell it the time
            await self.bot.kill()
            self.machine.behave(seconds_ahead=365 * 86_400)
            await self.bot.start()
            await asyncio.sleep(1.5)
            self.machine.behave()

    async def _kill_after(self, kind, guild, cause):
        worked, causing = self.discord.after_the_next(kind, guild), asyncio.create_task(cause)
        await asyncio.wait_for(worked, 90)
        await self.bot.kill()
        causing.cancel()

    async def _sell_to_a_newcomer(self):
        while True:
            await self._buy(QUIET, next(self._newcomers))

    async def _press(self, user, message, label):
        if message and label in message.buttons:
            return await self.discord.click(user, message, message.buttons[label])
        return None

    async def _confirm(self, guild, user, name):
        await self._press(user, await self.discord.command(user, name, guild), "Confirm")

    async def _buy(self, guild, user):
        shop = await self.discord.command(user, "shop", guild)
        if shop and (menu := shop.buttons.get("")):
            asked = await self.discord.click(user, shop, menu, values=[str(roles_of(guild)[0])])
            await asyncio.gather(*(self._press(user, asked, "Confirm") for _ in range(2)))

    async def _play(self, guild, user):
        command, chance = self.discord.command, random.Random(f"{self.seed}:{user}")
        while self.playing:
            roll = chance.random()
            if roll < 0.6:
                await self._press(user, await command(user, "tournament", guild), "Enter")
                game = await command(user, "tournament", guild, bet="half")
                await self._press(user, game, chance.choice(["Hit", "Stay", "Stay"]))
            elif roll < 0.8:
                await self._press(user, await command(user, "blackjack", guild, bet="5%"), "Stay")
            elif roll < 0.9:
                await self._buy(guild, user)
            elif roll < 0.95:
                self.discord.leave_and_rejoin(user)
            else:
                await self._confirm(guild, user, "mydata delete")
            await asyncio.sleep(0.3)

    async def _administer(self, guild):
        chance = random.Random(f"{self.seed}:{guild}")
        terms = {"hands": 5, "hours": 48, "fee": "3.33", "prize": "1", "role": roles_of(guild)[2]}
        endings = [*["casino tournament end"] * 3, "casino tournament cancel", "casino season"]
        while self.playing:
            sealed = chance.random() < 0.5
            await self.discord.command(
                ADMIN, "casino tournament start", guild, sealed=sealed, **terms
            )
            await asyncio.sleep(3)
            await self._confirm(guild, ADMIN, chance.choice(endings))

    def _rows(self, query, *values):
        with closing(sqlite3.connect(self.bot.db, timeout=30)) as sql:
            return sql.execute(query, values).fetchall()

    async def compare(self):
        """Call this once everyone has stopped. A restart stands in for the longest back-off."""
        await until(lambda: not self._rows("SELECT 1 FROM seats WHERE net IS NULL"))
        await self.bot.kill()
        await self.bot.start()
        for _ in range(2):  # the bot learns of those who left from their next interaction
            await asyncio.gather(
                *(self.discord.command(user, "shop", guild) for guild, user in _MEMBERS)
            )
        with suppress(TimeoutError):
            await until(lambda: self._as_owed() == self._in_discord(), seconds=30)
        owed, in_discord = self._as_owed(), self._in_discord()
        assert owed == in_discord, f"Owed: {owed}\nIn Discord: {in_discord}"
        assert self._rows("SELECT state FROM tournaments WHERE guild_id = ?", QUIET) == [("open",)]
        assert self._rows("SELECT 1 FROM ledger WHERE guild_id = ? AND kind = 'role'", QUIET)
        counted = "SELECT kind, count(*) FROM ledger WHERE event_id GROUP BY kind"
        return {
            "tournaments": self._rows("SELECT count(*) FROM tournaments")[0][0],
            "posts": sum(len(self.discord.posts[guild]) for guild in EVENT_SERVERS),
            "roles held": len(self.discord.held),
            **{f"ledger entries still kept: {kind}": rows for kind, rows in self._rows(counted)},
        }

    def _in_discord(self):
        posts = {guild: self.discord.posts[guild].values() for guild in EVENT_SERVERS}
        return {
            "roles": self.discord.held,
            "posts": {guild: len(posts[guild]) for guild in EVENT_SERVERS},
            "posts to enter by": {
                guild: sum("Enter" in post.buttons for post in posts[guild])
                for guild in EVENT_SERVERS
            },
        }

    def _as_owed(self):
        owed = {"roles": set(), "posts": {}, "posts to enter by": {}}
        for guild in EVENT_SERVERS:
            ((season,),) = self._rows(
                "SELECT coalesce(max(season), 1) FROM casinos WHERE guild_id = ?", guild
            )
            states = self._rows("SELECT state FROM tournaments WHERE guild_id = ?", guild)
            owed["posts"][guild] = len(states) + states.count(("over",)) + season - 1
            owed["posts to enter by"][guild] = states.count(("open",))
            holders = (self._buyers(guild), self._leaders(guild, season), self._champions(guild))
            for role, users in zip(roles_of(guild), holders, strict=True):
                owed["roles"] |= {(user, role) for (user,) in users}
        return owed

    def _buyers(self, guild):
        query = """SELECT user_id FROM ledger JOIN bankrolls b ON b.id = bankroll_id
            WHERE b.guild_id = ? AND kind IN ('role', 'refund') AND abs(amount) = ?
            GROUP BY 1 HAVING sum(amount)"""
        return self._rows(query, guild, _PRICE)

    def _leaders(self, guild, season):
        query = """SELECT user_id FROM (
            SELECT user_id, net, rank() OVER (ORDER BY net DESC) AS place
            FROM records r JOIN bankrolls b ON b.id = bankroll_id
            WHERE r.guild_id = ? AND season = ? AND ranked) WHERE place <= ? AND net > 0"""
        return self._rows(query, guild, season, _RANK)

    def _champions(self, guild):
        query = """SELECT user_id FROM entrants WHERE place = 1 AND bankroll_id
            AND tournament_id = (
            SELECT id FROM tournaments WHERE guild_id = ? AND state = 'over' AND NOT cancelled
            ORDER BY starts_at DESC)"""
        return self._rows(query, guild)
