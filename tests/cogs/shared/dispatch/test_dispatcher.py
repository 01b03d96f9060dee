"""Every interaction is answered once, whatever fails."""

import gc
import logging
import re
import sqlite3
from contextlib import closing

import discord
import pytest

from db.connection import QUEUE_LIMIT
from tests.support.club import buttons, fields, text
from tests.support.deals import LOW, NATURAL, WINS


async def test_someone_elses_click_is_refused_privately(club):
    lobby = await club.slash(club.one, "blackjack")
    game = await club.deal(WINS)
    for message in (lobby, game):
        for label in buttons(message):
            reply = await club.press(club.two, message, label)
            assert reply.ephemeral
            assert "not your hand" in reply.content
    assert club.value("SELECT moves FROM rounds") == ""


async def test_a_replayed_event_acts_once(club):
    await club.rig(NATURAL)
    await club.together(club.send_command(club.one, "blackjack", bet="10"))
    club.resend()
    await club.env.settle()
    await club.restart()
    club.resend()
    await club.env.settle()
    assert await club.balance() == "$515"


@pytest.mark.parametrize(
    "forged", ["nonsense", "move:1:0:hit", "move:x", f"move:{2**70}:0:hit", "move:1:0:fold"]
)
async def test_an_unknown_button_gets_an_answer(club, forged):
    (reply,) = await club.burst(club.one, await club.deal(WINS), forged)
    assert reply.ephemeral
    assert re.search("don't know that button|no longer on record", reply.content)


async def test_a_failed_reply_loses_nothing(club):
    await club.rig(WINS)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    assert not (await club.one.slash(club.channel, "blackjack", bet="100")).acknowledged
    game = await club.slash(club.one, "blackjack")
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.one.click(game, label="Stay")
    await club.press(club.one, game, "Stay")
    assert fields(game)["Bankroll"] == "$600"


async def test_a_screen_that_discord_refuses_is_followed_by_a_plain_answer(club, errors_logged):
    game = await club.deal(WINS)
    club.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    assert "`/blackjack` shows where you are" in (await club.press(club.one, game, "Stay")).content
    assert len(errors_logged()) == 1


async def test_an_unexpected_error_is_answered_with_a_reference_from_the_log(
    open_club, entropy, errors_logged
):
    failures = [RuntimeError("no entropy")]

    def failing_once(size):
        if size == 4 and failures:  # at the round's id, once the bankroll has been opened
            raise failures.pop()
        return entropy(size)

    club = await open_club(parts={"entropy": failing_once})
    reply = await club.slash(club.one, "blackjack", bet="100")
    (logged,) = errors_logged()
    assert reply.ephemeral
    assert re.search("reference `(.+)`", reply.content)[1] in logged
    assert club.value("SELECT count(*) FROM ledger") == 0
    assert "Your hand" in fields(await club.slash(club.one, "blackjack", bet="100"))


async def test_a_command_from_another_version_is_answered(club, errors_logged):
    (reply,) = await club.together(club.send_command(club.one, "roulette"))
    assert "reference" in reply.content
    assert errors_logged()


async def test_a_locked_database_gives_busy_and_a_late_bet_starts_no_hand(club):
    with closing(sqlite3.connect(club.config.db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        sent = [club.send_command(club.one, "blackjack", bet="10") for _ in range(QUEUE_LIMIT + 5)]
        replies = await club.together(*sent)
        assert await club.balance() == "$500"  # reading goes on
    assert all(
        reply.ephemeral and "busy, so nothing was changed" in reply.content for reply in replies
    )
    assert club.value("SELECT count(*) FROM rounds") == 0
    assert "Your hand" in fields(await club.deal(WINS))


async def test_too_many_clicks_get_a_private_refusal(open_club):
    club = await open_club(clicks_per_minute=3)
    replies = [await club.slash(club.one, "balance") for _ in range(4)]
    assert [reply.ephemeral for reply in replies] == [False, False, False, True]
    assert "Slow down" in replies[-1].content
    assert await club.balance(club.two) == "$500"
    await club.wait(60)
    assert await club.balance() == "$500"


async def test_the_log_names_the_round(club, caplog):
    caplog.set_level(logging.INFO)
    await club.play(WINS, "Stay")
    name = f"Round {club.value('SELECT id FROM rounds'):016x}"
    assert f"{name} dealt: bankroll 1 bets 100.00." in caplog.messages
    assert f"{name} settled: it pays 200.00." in caplog.messages


async def test_one_users_flood_refuses_nobody_else(club):
    flood = [club.send_command(club.one, "leaderboard") for _ in range(60)]
    others = [club.send_command(club.two, name) for name in ("balance", "leaderboard")]
    replies = await club.together(*flood, *others)
    assert any("busy" in reply.content for reply in replies[:60])
    assert all(reply.embeds for reply in replies[60:])


async def test_a_click_leaves_no_message_or_button_for_the_garbage_collector(club):
    hand = await club.deal(f"{LOW} 2")
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        await club.press(club.one, hand, "Hit")
        gc.collect()
        kinds = {type(left) for left in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert "**7**" in text(hand)
    assert not kinds & {discord.Interaction, discord.ui.View, discord.ui.Button}
