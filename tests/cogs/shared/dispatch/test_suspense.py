"""The dealer turns one card at a time."""

import math

import pytest

from cogs.shared.dispatch.messages import Pace
from tests.support.club import buttons, fields, text
from tests.support.deals import DEALER_DRAWS_TWO, WINS
from tests.support.told import ranks


@pytest.fixture
async def show(open_club):
    return await open_club(parts={"pace": Pace(math.inf)})


def dealer_cards(message):
    return len(ranks(fields(message)["Dealer"]))


async def test_on_a_large_bet_the_dealer_turns_one_card_at_a_time_after_paying(show):
    game = await show.play(DEALER_DRAWS_TWO, "Stay", bet="half")
    assert show.value("SELECT balance FROM bankrolls") == 75_000
    seen = []
    while "Skip" in buttons(game):
        assert list(fields(game)) == ["Dealer", "Your hand", "Bet"]
        assert game.embeds[0].title is None
        assert [control["disabled"] for control in game.components[0]["components"]] == [True]
        seen.append(dealer_cards(game))
        await show.wait(0.81)
    assert seen == [1, 2, 3]
    assert game.embeds[0].title == "You win $250"


@pytest.mark.parametrize(
    ("cards", "move", "bet"), [(WINS, "Stay", "249"), ("10 10 8 10 10", "Hit", "all")]
)
async def test_a_smaller_bet_and_a_bust_are_answered_at_once(show, cards, move, bet):
    assert (await show.play(cards, move, bet=bet)).embeds[0].title


async def test_a_setting_turns_the_suspense_off(show):
    await show.casino("settings", suspense=False)
    assert "Deal again" in buttons(await show.play(WINS, "Stay", bet="all"))


async def test_skip_shows_the_result_and_no_later_frame_covers_the_next_hand(show):
    game = await show.play(DEALER_DRAWS_TWO, "Stay", bet="half")
    assert "not your hand" in (await show.press(show.two, game, "Skip")).content
    await show.press(show.one, game, "Skip")
    assert game.embeds[0].title == "You win $250"
    await show.rig(WINS)
    await show.press(show.one, game, "Deal again")
    await show.wait(3)
    assert "Hit" in buttons(game)


async def test_skip_works_after_failed_edits_and_a_restart(show):
    game = await show.play(DEALER_DRAWS_TWO, "Stay", bet="half")
    show.env.inject_error("PATCH", "/webhooks/*", status=500, code=0, times=None)
    await show.wait(3)
    await show.restart()
    await show.press(show.one, game, "Skip")
    assert game.embeds[0].title == "You win $250"
    assert await show.balance() == "$750"


async def test_no_frame_follows_an_answer_that_came_too_late(show):
    game = await show.deal(DEALER_DRAWS_TWO, bet="half")
    show.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    before = len(show.env.http_requests)
    show.send_click(show.one, game, buttons(game)["Stay"])
    await show.wait(3)
    assert [request.method for request in show.env.http_requests[before:]] == ["POST"]


async def test_no_frame_follows_one_whose_message_is_gone(show):
    await show.play(DEALER_DRAWS_TWO, "Stay", bet="half")
    show.env.inject_error("PATCH", "/webhooks/*", status=404, code=10008, times=None)
    before = len(show.env.http_requests)
    await show.wait(3)
    assert [request.method for request in show.env.http_requests[before:]] == ["PATCH"]


@pytest.mark.parametrize(("move", "first_to_fail"), [("Stay", "PATCH"), ("Deal", "POST")])
async def test_a_token_that_dies_under_a_frame_or_a_notice_is_not_used_again(
    show, move, first_to_fail
):
    await show.rig(DEALER_DRAWS_TWO)
    table = await show.slash(show.one, "table", bet="1")
    deal = buttons(table)["Deal"]
    await show.press(show.one, table, "Deal")
    for method in ("PATCH", "POST"):
        show.env.inject_error(method, "/webhooks/*", status=401, code=50027, times=None)
    show.send_click(show.one, table, buttons(table).get(move, deal))
    await show.wait(200)
    tries = [call.method for call in show.env.http_requests if "/webhooks/" in call.path]
    assert tries == [first_to_fail]
    assert "Table closed" in text(table)


@pytest.mark.parametrize(("status", "code"), [(400, 50083), (403, 160005), (403, 50001)])
async def test_a_token_outlives_a_frame_that_its_channel_refused(show, status, code):
    await show.rig(DEALER_DRAWS_TWO)
    await show.press(show.one, table := await show.slash(show.one, "table", bet="1"), "Deal")
    show.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    show.env.inject_error("PATCH", "/webhooks/*", status=status, code=code, times=1)
    await show.press(show.one, table, "Stay")
    await show.wait(200)
    assert "Table closed" in text(table)


async def test_a_bot_that_stops_shows_the_result_first(show):
    game = await show.play(DEALER_DRAWS_TWO, "Stay", bet="half")
    await show.restart()
    assert game.embeds[0].title == "You win $250"


async def test_a_table_has_suspense_on_any_bet_and_when_the_last_turn_times_out(show):
    await show.rig(DEALER_DRAWS_TWO)
    await show.press(show.one, table := await show.slash(show.one, "table", bet="1"), "Deal")
    while "Hit" in buttons(table):
        await show.wait(1)
    assert list(buttons(table)) == ["The dealer plays…", "Skip"]
    assert "Bankroll" not in text(table)
    await show.wait(2.5)
    assert "**one** wins **$1**" in text(table)


async def test_frames_are_dropped_while_many_games_are_being_drawn(open_club):
    club = await open_club(parts={"pace": Pace(math.inf, frames_below=1)})
    assert "Skip" in buttons(await club.play(WINS, "Stay", bet="all"))
    assert "Deal again" in buttons(await club.play(WINS, "Stay", bet="all", who=club.two))
