"""Edits are paced, and the newest screen lands."""

import asyncio
import signal
import sys
from itertools import count

import pytest

from tests.support.hosts import sql
from tests.support.payloads import Message
from tests.support.programs import BotProcess, until
from tests.support.standin import GUILD, StandIn, open_hand

UPDATE_MESSAGE = 7


@pytest.mark.skipif(sys.platform != "linux", reason="breaks things in Linux's ways")
async def test_a_crowd_of_timeouts_is_paced_and_every_edit_lands(tmp_path):
    async with StandIn() as discord, BotProcess(discord, tmp_path) as bot:
        # Each has a channel of its own, since discord.py sends one channel's edits one by one.
        hands = (open_hand(discord, user, GUILD + 1000 * user) for user in range(1, 151))
        games = await asyncio.gather(*hands)
        await bot.stop(signal.SIGTERM)
        sql(bot.db, "UPDATE live SET token_at = token_at - 3600")
        discord.latency, bot.settings["BLACKJACK_TURN_SECONDS"] = (0.1, 0.3), 1
        await bot.start()
        await until(lambda: not any("Stay" in discord.messages[one.id].buttons for one in games))
        assert discord.rate_limited < 10  # a stall of the stand-in can bunch up a few


@pytest.mark.skipif(sys.platform != "linux", reason="breaks things in Linux's ways")
async def test_one_sender_catches_up_for_all(tmp_path):
    async with StandIn(latency=(0.2, 0.2)) as discord, BotProcess(discord, tmp_path):
        table = await discord.command(1, "table")
        join = table.buttons["Join"].replace("join", "bet")
        async with asyncio.TaskGroup() as bets:
            for bet in range(1, 41):
                bets.create_task(discord.submit(1, table, join, str(bet)))
                await asyncio.sleep(0.1)
        await until(lambda: "$40" in str(discord.messages[table.id].embed))
        assert discord.edits <= 10


@pytest.mark.skipif(sys.platform != "linux", reason="breaks things in Linux's ways")
async def test_the_newest_screen_lands_even_if_its_own_answer_fails(discord, tmp_path):
    async with BotProcess(discord, tmp_path):
        table = await discord.command(1, "table")
        join, slowed = table.buttons["Join"].replace("join", "bet"), []
        discord.delay = lambda body: slowed.append(body) or (0.6 if len(slowed) < 3 else 0)
        first = asyncio.create_task(discord.submit(1, table, join, "5"))
        await until(lambda: slowed)
        await asyncio.sleep(0.2)
        discord.fault = lambda kind: 10062 if kind == "callback" and first.done() else None
        await asyncio.gather(first, discord.submit(2, table, join, "5"))
        await until(lambda: "2 of 7" in str(discord.messages[table.id].embed), 10)


@pytest.mark.skipif(sys.platform != "linux", reason="breaks things in Linux's ways")
async def test_a_frame_that_is_lost_gives_way_to_the_result(discord, tmp_path):
    deals, frames = [], []

    def hold_up_the_deal(body):
        shown = Message(0, 0, body.get("data", body))
        if "Skip" in shown.buttons:
            frames.append(shown)
        if body.get("type") != UPDATE_MESSAGE or deals:
            return 0
        deals.append(shown)
        return 1

    discord.delay = hold_up_the_deal
    async with BotProcess(discord, tmp_path):
        for guild in count(GUILD, 1000):  # until the deal is no natural
            table = await discord.command(1, "table", guild, bet="5")
            deals.clear()
            dealing = asyncio.create_task(discord.click(1, table, table.buttons["Deal"]))
            if stay := (await until(lambda: deals))[0].buttons.get("Stay"):
                break
            await dealing
            await until(lambda table=table: "Same bet" in discord.messages[table.id].buttons)
        frames.clear()
        lost = [10062]
        discord.fault = lambda kind: lost.pop() if lost and kind == "callback" else None
        await asyncio.gather(dealing, discord.click(1, table, stay))
        await until(lambda: "Same bet" in discord.messages[table.id].buttons, 10)
        assert len(frames) == 1
