"""A seeded fault run: people play the real bot while everything around it breaks.

The seed fixes the faults and the players' choices. Cards and timing are left to the real bot.
"""

import asyncio
import random
import re
import resource
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing, suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from subprocess import DEVNULL

import psutil

from bot.host import audit, backups, restores
from db import files
from tests.support.event_faults import EVENT_FAULTS, EVENT_SERVERS, Events
from tests.support.gift_faults import Gifts
from tests.support.payment_faults import Payments
from tests.support.programs import BOT, BotProcess, Machine, clean_environment
from tests.support.servers import Servers
from tests.support.standin import GUILD
from tests.support.told import Told, cents

SERVERS = (GUILD, GUILD + 1000, GUILD + 2000)
SOLO = [(guild, 100 * place + user) for place, guild in enumerate(SERVERS, 1) for user in range(4)]
FRIENDS = (901, 902, 903)
ADMIN = 1
TURN_SECONDS = 2
CROWDED, GENEROUS = GUILD + 3000, GUILD + 9000
FAULTS = (
    *("full disk", "fsync", "lock", "clock", "hung worker", "flood", "import", "season"),
    *("restore", "resume", "lost session", "late", 429, 500, 10062, 10008, 50027),
    *EVENT_FAULTS,
)
_EXPECTED_ERRORS = (
    "The database failed|backup failed|Could not grade|Attempting a reconnect|in /strategy"
)
_PASSING = "The casino is busy|That could not|The disk failed|Something went"


class FaultRun:
    def __init__(self, folder, seed):
        self.folder, self.seed, self.chance = folder, seed, random.Random(seed)
        self.told = defaultdict(Told)
        self.counts, self.playing = Counter(), True
        self.table_is_wanted, self.table_is_empty = asyncio.Event(), asyncio.Event()
        self.table_is_wanted.set()

    async def run(self, kills, other_faults):
        plan = ["kill"] * kills + [fault for fault, _ in zip(cycle(FAULTS), range(other_faults))]
        self.chance.shuffle(plan)
        self.machine = Machine(self.folder)
        self.payments = Payments(EVENT_SERVERS[0], self.seed)
        settings = {"BLACKJACK_TURN_SECONDS": TURN_SECONDS, **self.machine.settings}
        settings |= self.payments.settings
        async with (
            Servers(EVENT_SERVERS, self.seed, latency=(0.1, 0.3)) as self.discord,
            BotProcess(self.discord, self.folder, **settings) as self.bot,
            asyncio.timeout(120 + 30 * len(plan)),
        ):
            self.events = Events(self.discord, self.bot, self.machine, self.seed)
            self.gifts = Gifts(self.discord, GENEROUS, self.seed)
            await self.events.set_up()
            await self.gifts.set_up()
            await self._play_through(plan)
            self.counts.update(await self.events.compare())
        self._compare()
        return self.counts

    async def _play_through(self, plan):
        async with asyncio.TaskGroup() as people:
            for guild, user in SOLO:
                people.create_task(self._play_solo(guild, user))
            others = (*self.events.people(), *self.payments.people(), *self.gifts.people())
            for person in (self._play_at_a_table(), *others):
                people.create_task(person)
            for number, fault in enumerate(plan):
                if number % 3 == 0:
                    await self._change_rules()
                await asyncio.sleep(self.chance.uniform(0.1, 0.6))
                await self._inflict(fault)
                await self._recovers()
                self.counts[str(fault)] += 1
            self.playing = self.events.playing = self.payments.playing = self.gifts.playing = False

    async def _inflict(self, fault):
        discord, pid = self.discord, self.bot.process.pid
        if fault in EVENT_FAULTS:
            await self.events.inflict(fault)
            discord.give_up_waiting()
        elif fault == "kill":
            await self.bot.kill()
            await self.bot.start()
            discord.give_up_waiting()
        elif fault == "restore":
            await self._restore_and_unrestore()
        elif fault == "full disk":  # every write to a file fails, as it would with no room
            _, most = resource.prlimit(pid, resource.RLIMIT_FSIZE)
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, most))
            await asyncio.sleep(1)
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (most, most))
        elif fault == "fsync":  # and the kill then brings back what the disk did not confirm
            self.machine.behave(fsync_fails=True)
            await asyncio.sleep(0.7)
            await self.bot.kill()
            self.machine.behave()
            await self.bot.start()
        elif fault == "clock":
            self.machine.behave(seconds_ahead=-60)
            await asyncio.sleep(1.5)
            self.machine.behave()
        elif fault == "late":
            discord.held_up = 4
            await asyncio.sleep(0.5)
            discord.held_up = 0
            discord.give_up_waiting()
        elif fault == "hung worker":
            await self._hang_a_worker()
        elif fault == "flood":
            await asyncio.gather(*(discord.command(2, "leaderboard", CROWDED) for _ in range(60)))
        elif fault == "import":
            await self._import_a_crowd()
        elif fault == "season":
            if asked := await self._insist(
                lambda: discord.command(ADMIN, "casino season", CROWDED)
            ):
                await discord.click(ADMIN, asked, asked.buttons["Confirm"])
        elif fault == "lock":
            with closing(
                sqlite3.connect(self.bot.db, timeout=30, check_same_thread=False)
            ) as other:
                await asyncio.to_thread(other.execute, "BEGIN IMMEDIATE")
                await asyncio.sleep(2.5)
        elif fault in ("resume", "lost session"):
            discord.gateway.replayed_twice = 20
            await discord.gateway.drop(resumable=fault == "resume")
        else:
            flips = random.Random(self.chance.random())
            kinds = {10062: ("callback",), 50027: ("edit",)}.get(fault, ("callback", "edit"))
            discord.fault = lambda kind: fault if kind in kinds and flips.random() < 0.5 else None
            await asyncio.sleep(3 if fault == 50027 else 0.7)  # edits come with timeouts
            discord.fault = lambda kind: None

    async def _restore_and_unrestore(self):
        """A restore closes each table, so the friends first see their round out."""
        path, saved = self.bot.db, Path(self.folder, f"saved-{self.counts['restore']}.db")
        await asyncio.to_thread(backups.back_up, path, saved)
        self.table_is_wanted.clear()
        await self.table_is_empty.wait()
        await self.bot.kill()
        _, replaced = await asyncio.to_thread(restores.restore, path, saved)
        replaced.rename(path.with_name("restore-me.db"))
        await self.bot.start()
        self.discord.give_up_waiting()
        self.table_is_empty.clear()
        self.table_is_wanted.set()

    async def _hang_a_worker(self):
        await self._change_rules()
        asking = asyncio.create_task(self.discord.command(ADMIN, "strategy"))
        for signal in (psutil.Process.suspend, psutil.Process.kill):
            await asyncio.sleep(1)
            for worker in self.bot.workers:
                with suppress(psutil.Error):
                    signal(worker)
        await asking

    async def _import_a_crowd(self):
        rows = (f"{user},{self.chance.randrange(1000)}" for user in range(10_000, 15_000))
        Path(self.folder, "crowd.csv").write_text("\n".join(["user_id,balance", *rows]))
        arguments = ("import", "crowd.csv", "--guild", str(CROWDED))
        importing = await asyncio.create_subprocess_exec(
            *BOT, *arguments, cwd=self.folder, env=clean_environment(), stdout=DEVNULL
        )
        assert await importing.wait() == 0

    async def _recovers(self):
        async with asyncio.timeout(30):
            await self._insist(lambda: self.discord.command(ADMIN, "fairness"))

    async def _insist(self, ask):
        """Ask until a screen comes, as a person would. A refusal changes nothing either."""
        while not ((message := await ask()) and message.embed):
            refusal = message.content[:22] if message else "no answer"
            self.counts[f"told: {refusal}"] += 1
            if message and not re.match(_PASSING, refusal):
                return None
            await asyncio.sleep(0.1)
        return message

    async def _change_rules(self):
        flip, pick = lambda: self.chance.random() < 0.5, self.chance.choice
        rules = {
            name: flip()
            for name in ("hit_soft_17", "double", "double_after_split", "surrender", "insurance")
        }
        rules |= {
            "decks": pick([1, 2, 6, 8]),
            "max_hands": pick([1, 2, 4]),
            "natural": pick(["3:2", "6:5", "1:1"]),
            "charlie": pick(["0", "5"]),
        }
        rules = pick([{"preset": "classic"}, {"preset": "casino"}, {"preset": "classic", **rules}])
        guild = pick(SERVERS)
        asked = await self._insist(
            lambda: self.discord.command(ADMIN, "casino rules", guild, **rules)
        )
        if asked and "Confirm" in asked.buttons:
            await self.discord.click(ADMIN, asked, asked.buttons["Confirm"])

    async def _play_solo(self, guild, user):
        discord, told, chance = self.discord, self.told[user], random.Random(f"{self.seed}:{user}")
        screen = await self._insist(lambda: discord.command(user, "blackjack", guild))
        while (moves := _moves(screen)) or self.playing:
            await asyncio.sleep(
                TURN_SECONDS + 1.5 if chance.random() < 0.02 else chance.random() / 10
            )
            control = chance.choice(moves) if moves else screen.buttons.get("Restart")

            bet = f"{chance.choice([1, 7, 30, 100])}%"

            def act(screen=screen, control=control, bet=bet):
                if control:
                    return discord.click(user, screen, control)
                submit = screen.buttons["Bet"].replace("bet", "bet-typed")
                return discord.submit(user, screen, submit, bet if told.balance > 10_000 else "all")

            if chance.random() < 0.1:  # an impatient double click
                await asyncio.gather(act(), act())
            screen = await self._insist(act)
            while "Skip" in screen.buttons:
                await asyncio.sleep(chance.choice([0, 0, 0.5]))  # so that kills land in a reveal
                screen = await self._insist(
                    partial(discord.click, user, screen, screen.buttons["Skip"])
                )
            self._hear(told, screen, control)

    def _hear(self, told, screen, control):
        if "Dealer" not in screen.fields:
            assert control.startswith("bj21.restart") and told.balance < 100
            told.balance = cents(screen.fields["Bankroll"])
            assert told.balance == 50_000
        elif moves := _moves(screen):
            told.hand(int(moves[0].split(":")[1]), screen.fields)
        else:
            # A game-over screen has no button that names its round, so the click has to do.
            named = screen.buttons.get("Bet") or control
            round_id = (
                int(named.split(":")[2 if named.startswith("bj21.bet") else 1])
                if named
                else object()
            )
            told.result(round_id, screen.embed["title"], screen.fields)

    async def _play_at_a_table(self):
        discord, chance = self.discord, random.Random(f"{self.seed}:table")
        while True:
            table = await self._insist(lambda: discord.command(FRIENDS[0], "table"))
            if moves := _moves(table):
                in_turn = int(
                    re.search(r"\*\*player(\d+)\*\* to play", table.embed["description"])[1]
                )
                await discord.click(in_turn, table, chance.choice(moves))
                continue
            if "Skip" in table.buttons:
                await discord.click(FRIENDS[0], table, table.buttons["Skip"])
                continue
            self._hear_table(table)
            has_bets = "Dealing" in table.embed["description"]
            if not (self.playing or has_bets or "Deal" in table.buttons):
                return
            if not (self.table_is_wanted.is_set() or has_bets or "Deal" in table.buttons):
                self.table_is_empty.set()
                await self.table_is_wanted.wait()
                continue
            await self._bet_and_deal(table)

    async def _bet_and_deal(self, table):
        """Every click names the round that it is for, so at most one is dealt before it is seen."""
        one_tap = next(control for label, control in table.buttons.items() if label[0] == "$")
        odd_cents = f"{one_tap.rpartition(':')[0]}:101"
        if dealer := re.search(r"\*\*player(\d+)\*\* can press Deal", table.embed["description"]):
            await self.discord.click(int(dealer[1]), table, table.buttons["Deal"])
        else:
            bettors = [user for user in FRIENDS if self.told[user].balance > 5_000]
            await asyncio.gather(*(self.discord.click(user, table, odd_cents) for user in bettors))
        await asyncio.sleep(0.1)

    def _hear_table(self, table):
        if not (review := table.buttons.get("Review")):
            return
        results = r"\*\*player(\d+)\*\* (?:(wins|loses) \*\*(\$[\d.]+)\*\*|breaks even)"
        for user, verb, amount in re.findall(results, table.embed["description"]):
            net = cents(amount or "$0")
            self.told[int(user)].settled(review.split(":")[1], -net if verb == "loses" else net)

    def _compare(self):
        with files.opened(self.bot.db) as tx:
            assert list(audit.problems(tx)) == []
            for user, told in self.told.items():
                mine = "bankroll_id = (SELECT id FROM bankrolls WHERE user_id = ?)"
                assert (
                    tx.value(f"SELECT sum(amount) FROM ledger WHERE {mine}", user) == told.balance
                )
                query = f"SELECT sum(amount) FROM ledger WHERE round_id AND {mine}"
                query += " GROUP BY round_id ORDER BY min(id)"
                assert [net for (net,) in tx.rows(query, user)] == list(told.results.values())
            self.counts.update(self.payments.compare(tx, self.bot.log))
            self.counts.update(self.gifts.compare(tx))
            self.counts["rounds"] = tx.value("SELECT count(*) FROM rounds")
            self.counts["table rounds"] = tx.value("SELECT count(table_id) FROM rounds")
            self.counts["timeouts"] = tx.value(
                "SELECT count(*) FROM rounds WHERE made_by LIKE '%t%'"
            )
        self.counts["over the global limit"] = self.discord.rate_limited
        tries = max(self.discord.tries_on_dead.values(), default=0)
        self.counts["most tries with one dead token"] = tries
        assert tries <= 2, tries  # a frame and a timeout's edit may be under way together
        unexpected = [
            line
            for line in self.bot.errors
            if " ERROR " in line and not re.search(_EXPECTED_ERRORS, line)
        ]
        assert unexpected == [], self.bot.log[-5000:]


def _moves(screen):
    return [control for control in screen.buttons.values() if control.startswith("bj21.move")]
