"""Races, restarts, timeouts and failures, through the real bot."""

import gc
import logging
import re
import sqlite3
from contextlib import closing

import discord
import pytest
from discord.utils import utcnow

from db.connection import QUEUE_LIMIT
from tests.support.club import buttons, fields, notice, text

WINS, LOW, NATURAL = "10 10 8 10", "10 2 10 3", "9 A 7 K"


async def test_someone_elses_click_is_refused_privately(club):
    lobby = await club.slash(club.one, "blackjack")
    game = await club.deal(WINS)
    for message in (lobby, game):
        for label in buttons(message):
            reply = await club.press(club.two, message, label)
            assert reply.ephemeral
            assert "not your hand" in reply.content
    assert club.value("SELECT moves FROM rounds") == ""


async def test_a_burst_on_hit_draws_one_card(club):
    game = await club.deal(LOW)
    await club.burst(club.one, game, buttons(game)["Hit"], 20)
    assert club.value("SELECT moves FROM rounds") == "hit"
    assert len(re.findall("[♠♥♦♣]", fields(game)["Your hand"])) == 3


@pytest.mark.parametrize("first", ["$10", "Deal again"])
async def test_a_burst_on_a_bet_deals_once_even_if_the_hand_ends_at_once(club, first):
    game = await club.slash(club.one, "blackjack") if first == "$10" else await club.deal(NATURAL)
    before = club.value("SELECT count(*) FROM rounds")
    await club.rig(NATURAL)
    await club.burst(club.one, game, buttons(game)[first], 20)
    assert club.value("SELECT count(*) FROM rounds") == before + 1
    assert "Blackjack!" in text(game)


async def test_two_bets_at_once_open_one_hand(club):
    await club.rig(WINS)
    replies = await club.together(
        *(club.send_command(club.one, "blackjack", bet=bet) for bet in ("10", "20"))
    )
    assert (fields(replies[1])["Bet"], "not placed" in notice(replies[1])) == ("$10", True)
    assert await club.balance() == "$490"


async def test_a_replayed_event_acts_once(club):
    await club.rig(NATURAL)
    await club.together(club.send_command(club.one, "blackjack", bet="10"))
    club.resend()
    await club.env.settle()
    await club.restart()
    club.resend()
    await club.env.settle()
    assert await club.balance() == "$515"


async def test_after_a_restart_old_buttons_work_and_pay_once(club):
    game = await club.deal(WINS)
    before, stay = fields(game)["Your hand"], buttons(game)["Stay"]
    await club.restart()
    await club.press(club.one, game, "Stay")
    await club.restart()
    await club.burst(club.one, game, stay, 3)
    assert (fields(game)["Your hand"], fields(game)["Bankroll"]) == (before, "$600")


async def test_a_form_opened_before_a_restart_still_deals(club):
    await club.rig(WINS)
    lobby = await club.slash(club.one, "blackjack")
    form = await club.one.click(lobby, label="Bet")
    await club.restart()
    await club.one.submit_modal(form, {"bet": "half"})
    assert fields(lobby)["Bet"] == "$250"


async def test_an_old_button_on_a_finished_hand_redraws_the_result(club):
    old = await club.deal(WINS)
    hit = buttons(old)["Hit"]
    await club.press(club.one, await club.slash(club.one, "blackjack"), "Stay")
    await club.burst(club.one, old, hit)
    assert "You win $100" in text(old)
    assert await club.balance() == "$600"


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


async def test_a_hand_left_alone_is_played_as_stay_once(club):
    game = await club.deal(WINS)
    await club.wait(299)
    assert "Stay" in buttons(game)
    await club.wait(5)
    assert "Time ran out" in text(game)
    assert fields(game)["Bankroll"] == "$600"
    await club.wait(400)
    assert len([call for call in club.env.http_requests if call.method == "PATCH"]) == 1
    assert club.value("SELECT count(*) FROM ledger WHERE kind = 'payout'") == 1


async def test_each_move_restarts_the_clock(open_club):
    club = await open_club(turn_seconds=10)
    game = await club.deal(LOW)
    await club.wait(8)
    await club.press(club.one, game, "Hit")
    await club.wait(8)
    assert "Stay" in buttons(game)
    await club.wait(4)
    assert "Time ran out" in text(game)


async def test_downtime_does_not_count_against_the_player(open_club):
    club = await open_club(turn_seconds=20)
    game = await club.deal(WINS)
    await club.restart(down_for=3600)
    await club.wait(19)
    assert "Stay" in buttons(game)
    await club.wait(5)
    assert "Time ran out" in text(game)  # through the channel, since the token has expired


@pytest.mark.parametrize("jump", [-3600, 3600])
async def test_a_clock_that_is_set_costs_the_player_nothing(open_club, jump):
    offset = [0]
    club = await open_club(
        turn_seconds=20, parts={"clock": lambda: utcnow().timestamp() + offset[0]}
    )
    await club.wait(3)
    game = await club.deal(WINS)
    offset[0] = jump
    await club.wait(19)
    assert "Stay" in buttons(game)
    await club.wait(5)
    assert "Time ran out" in text(game)


async def test_a_refused_token_falls_back_to_the_channel(open_club):
    club = await open_club(turn_seconds=5)
    game = await club.deal(WINS)
    club.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    await club.wait(7)
    assert "Time ran out" in text(game)


async def test_a_timeout_does_not_use_the_token_of_an_answer_that_came_too_late(open_club):
    club = await open_club(turn_seconds=5)
    game = await club.deal("10 2 8 3 4")
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    club.send_click(club.one, game, buttons(game)["Hit"])
    await club.wait(7)
    assert "Time ran out" in text(game)
    assert not [call for call in club.env.http_requests if "/webhooks/" in call.path]


async def test_a_deleted_message_harms_nothing(open_club):
    club = await open_club(turn_seconds=5)
    game = await club.deal(WINS)
    club.env.backend.delete_message(game.channel_id, game.id)
    await club.wait(60)
    assert await club.balance() == "$600"
    assert len([call for call in club.env.http_requests if call.method == "PATCH"]) <= 2
    assert "Your hand" in fields(await club.deal(WINS))


async def test_one_broken_round_holds_up_no_other(open_club, errors_logged):
    club = await open_club(turn_seconds=5)
    await club.deal(WINS)
    other = await club.deal(WINS, who=club.two)
    broken = club.value("SELECT round_id FROM seats WHERE id = 1")
    with closing(sqlite3.connect(club.config.db, isolation_level=None)) as sql:
        sql.execute("UPDATE rounds SET moves = 'split' WHERE id = ?", (broken,))
        await club.wait(20)
        sql.execute("UPDATE rounds SET moves = '' WHERE id = ?", (broken,))
    assert "Time ran out" in text(other)
    assert len(errors_logged()) == 1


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


async def test_commands_are_synced_only_when_they_change(club):
    def syncs():
        return [call.path for call in club.env.http_requests if call.method == "PUT"]

    await club.restart()
    assert len(syncs()) == 1
    await club.restart(guild_id=club.guild.id)
    await club.restart()
    assert ["guilds" in path for path in syncs()] == [False, True, False]


async def test_a_player_who_was_refused_gets_the_turn_again(club):
    await club.rig(WINS)
    table = await club.slash(club.one, "table", bet="5")
    await club.press(club.one, table, "Deal")
    await club.wait(20)
    with closing(sqlite3.connect(club.config.db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "busy" in (await club.press(club.one, table, "Hit")).content
    await club.wait(25)
    assert "Stay" in buttons(table)
    await club.wait(10)
    assert "Stay" not in buttons(table)


async def test_a_table_that_was_not_dealt_before_a_long_outage_closes(club):
    table = await club.slash(club.one, "table", bet="5")
    await club.restart(down_for=8 * 3600)
    await club.wait(35)
    assert "No bet was taken" in text(table)
    assert club.value("SELECT count(*) FROM rounds") == 0


async def test_after_a_shorter_outage_it_waits_for_a_click(club):
    table = await club.slash(club.one, "table", bet="5")
    await club.restart(down_for=300)
    await club.wait(100)
    assert "**one** can press Deal now" in text(table)
    await club.wait(30)
    assert "No bet was taken" in text(table)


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
