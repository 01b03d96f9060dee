"""How the backlog shares out its turns, and when it stops asking a Discord that refuses."""

import asyncio
from types import SimpleNamespace

import discord
import pytest

from cogs.shared.backlog import Backlog, NotYetError


async def test_servers_take_turns_and_neither_a_stuck_nor_a_failing_job_holds_up_another(club):
    done, released = [], asyncio.Event()

    async def work(name):
        if name == "stuck":
            await released.wait()
        await asyncio.sleep(0)
        if name == "failing":
            raise ConnectionError
        done.append(name)
        if len(done) == 51:
            released.set()

    backlog = Backlog(club.bot.services)
    for guild_id in range(100, 109):
        backlog.add(guild_id, work, "stuck")
    for name in ("failing", *range(50)):
        backlog.add(1, work, name)
    backlog.add(2, work, "winner")
    await asyncio.wait_for(released.wait(), 20)
    assert done.index("winner") <= 1


class Failing:
    """Jobs in the shop's own backlog, each of which fails with this status."""

    def __init__(self, club, status, *, recorded=False):
        self.club, self.status, self.recorded, self.tries = club, status, recorded, 0

    async def work(self, _number):
        self.tries += 1
        error = discord.HTTPException(SimpleNamespace(status=self.status, reason=""), "")
        if self.recorded:
            raise NotYetError from error
        raise error

    async def add(self, count, cog="BlackjackShop"):
        with self.club.env.time_context():
            for number in range(count):
                self.club.bot.get_cog(cog).backlog.add(self.club.guild.id, self.work, number)
        await drain(self.club)


async def drain(club):
    await asyncio.sleep(0)
    await club.bot.services.finish_background(seconds=20)


async def resume(club):
    with club.env.time_context():
        club.bot.get_cog("BlackjackShop").backlog.retry_due()
        club.bot.dispatch("resumed")
        club.bot.dispatch("guild_available", club.bot.get_guild(club.guild.id))
    await drain(club)


@pytest.mark.parametrize(("status", "recorded"), [(403, False), (429, False), (403, True)])
async def test_nothing_cuts_short_the_pause_after_a_thousand_refusals(club, status, recorded):
    jobs = Failing(club, status, recorded=recorded)
    await jobs.add(1000)
    await resume(club)
    assert jobs.tries == 1000


async def test_the_pause_stops_retries_that_are_under_way_and_ends_after_ten_minutes(club):
    roles, posts = Failing(club, 403), Failing(club, 403)
    await roles.add(600)
    await posts.add(300, "BlackjackNews")
    await resume(club)
    assert roles.tries + posts.tries in (1000, 1001)  # each backlog may have one in flight
    refused_at = club.bot.services.refused_at  # simcord cannot move the event loop's timer
    refused_at.extend([refused_at.popleft() - 601 for _ in range(len(refused_at))])
    await resume(club)
    assert roles.tries + posts.tries >= 1900


async def test_an_outage_is_no_refusal(club):
    jobs = Failing(club, 500)
    await jobs.add(1000)
    await resume(club)
    assert jobs.tries >= 2000
