"""Standings and podiums reach their channel in the end, whatever Discord refuses meanwhile."""

import discord
import pytest
from simcord import ChannelHandle

from tests.support.club import answer, buttons, text
from tests.support.flows import confirm_as_admin


def posts_tried(club, method="POST"):
    calls = (call for call in club.env.http_requests if call.path.startswith("/channels/"))
    return sum(call.method == method for call in calls)


async def test_a_refused_first_post_is_told_to_the_admin_and_made_later(club):
    club.env.inject_error("POST", "/channels/*", status=403, code=50013, times=2)
    assert "cannot post here" in text(await club.casino("tournament start", hands=1, hours=1))
    assert "cannot post in <#" in text(await club.slash(club.admin, "tournament"))
    assert "cannot post" not in text(await club.slash(club.one, "tournament"))
    await club.wait(25)
    assert "Enter" in buttons(club.posted(0))
    assert posts_tried(club) == 3
    assert "cannot post" not in text(await club.slash(club.admin, "tournament"))


async def test_a_thread_needs_its_own_permission(club):
    with club.env.time_context():
        channel = club.bot.get_channel(club.channel.id)
        thread = await channel.create_thread(name="games", type=discord.ChannelType.public_thread)
    await club.env.settle()
    club.env.inject_error("POST", "/channels/*", status=403, code=50013)
    where = ChannelHandle(club.env, club.guild, club.env.backend.get_channel(thread.id))
    started = await club.admin.slash(where, "casino tournament start", hands=1, hours=1)
    assert "Send Messages in Threads" in text(answer(started))


@pytest.mark.parametrize("code", [50083, 50035], ids=["archived thread", "bad request"])
async def test_refused_standings_catch_up_and_do_not_hold_up_the_podium(club, code):
    await club.casino("tournament start", hands=1, hours=1)
    club.env.inject_error("PATCH", "/channels/*", status=400, code=code, times=None)
    await club.press(club.one, club.posted(0), "Enter")
    await club.wait(31)
    await club.press(club.admin, await club.casino("tournament end"), "Confirm")
    assert "The tournament is over" in text(club.posted(1))
    assert "Enter" in buttons(club.posted(0))
    club.env.backend.faults.clear()
    await club.skip(1)
    assert buttons(club.posted(0)) == {}


@pytest.mark.parametrize(("method", "code"), [("POST", 10003), ("PATCH", 10008)])
async def test_what_is_gone_for_good_is_tried_once(club, method, code):
    club.env.inject_error(method, "/channels/*", status=404, code=code, times=None)
    await club.casino("tournament start", hands=1, hours=1)
    for player in (club.one, club.two):
        await club.press(player, await club.slash(player, "tournament"), "Enter")
        await club.wait(31)
    assert posts_tried(club, method) == 1
    assert club.rows("SELECT * FROM announcements") == []


async def test_nothing_is_sent_to_a_server_that_the_bot_has_left(club):
    club.env.inject_error("POST", "/channels/*", status=403, code=50001, times=None)
    await club.casino("tournament start", hands=4, hours=1)
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    requests = len(club.env.http_requests)
    await club.wait(20)
    assert club.env.http_requests[requests:] == []


async def test_the_most_crowded_podium_fits_in_a_message(club):
    await club.casino("settings", currency=f"<a:{'c' * 32}:{'9' * 18}>")
    await club.casino("tournament start", hands=1, hours=1, prize="1000m", chips="1000m")
    for number in range(22):
        await club.press(club.member(f"{number:_>32}"), club.posted(0), "Enter")
    club.change("UPDATE entrants SET played = 1")
    await confirm_as_admin(club, "tournament end")
    club.change("UPDATE entrants SET played = 0")
    assert "and 2 more who are tied" in text(club.posted(1))
    assert text(await club.slash(club.one, "tournament")).count("🥇") == 20
