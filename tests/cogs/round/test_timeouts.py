"""Turns that run out, and how their messages learn of it."""

import sqlite3
from contextlib import closing

import pytest
from discord.utils import utcnow

from tests.support.club import buttons, fields, notice, text
from tests.support.deals import LOSES, LOW, WINS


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


async def test_a_timeout_that_its_message_could_not_show_is_reported_once(open_club):
    club = await open_club(turn_seconds=5)
    unseen = await club.deal(LOSES)
    await club.deal(WINS, who=club.two)
    club.env.backend.delete_message(unseen.channel_id, unseen.id)
    await club.wait(8)
    assert "You lost **$100**." in notice(await club.slash(club.one, "blackjack"))
    assert notice(await club.slash(club.one, "blackjack")) == ""
    assert notice(await club.slash(club.two, "blackjack")) == ""


async def test_a_lapsed_insurance_question_leaves_the_hand_its_turn(club):
    await club.casino("rules", preset="casino")
    await club.rig("A 10 7 10")
    table = await club.slash(club.one, "table", bet="100")
    await club.press(club.one, table, "Deal")
    await club.wait(31)
    await club.press(club.one, table, "Stay")
    assert "wins **$100**" in text(table)
    assert "out of time" not in text(table)
