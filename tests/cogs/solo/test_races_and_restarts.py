"""A solo game under second taps, old messages and restarts."""

import re

import pytest

from tests.support.club import buttons, fields, notice, text
from tests.support.deals import LOSES, LOW, NATURAL, WINS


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


@pytest.mark.parametrize("command", ["blackjack", "table"])
async def test_an_old_copy_links_to_the_game_and_does_not_pull_it_back(club, command):
    await club.rig("10 2 10 3 2")
    old = await club.slash(club.one, command, bet="100")
    if command == "table":
        await club.press(club.one, old, "Deal")
    hit = buttons(old)["Hit"]
    new = await club.slash(club.one, command, bet="5")
    assert "not placed" in notice(new) or "for the next one" in notice(new)
    assert (buttons(old), old.embeds, f"/{new.id}>" in old.content) == ({}, [], True)
    await club.burst(club.one, old, hit)  # a tap that was on its way
    await club.wait(2)
    assert (buttons(old), club.value("SELECT moves FROM rounds")) == ({}, "hit")
    assert "Stay" in buttons(new) and buttons(new)["Hit"] != hit
    await club.burst(club.one, new, hit)
    assert "changed nothing" in notice(new)


async def test_a_used_deal_button_never_shows_another_messages_hand(club):
    old = await club.slash(club.one, "blackjack")
    game = await club.play(WINS, "Stay")
    again = buttons(game)["Deal again"]
    await club.rig(LOSES)
    await club.press(club.one, game, "Deal again")
    assert "a hand open" in (await club.press(club.one, old, "$10")).content
    await club.press(club.one, game, "Stay")
    await club.burst(club.one, old, again)
    assert ("lose" in text(old), "no other was dealt" in notice(old)) == (False, True)


async def test_racing_commands_and_taps_leave_one_live_copy_at_the_bottom(club):
    await club.rig("10 2 10 3 2")
    game = await club.slash(club.one, "blackjack", bet="5")
    hit = buttons(game)["Hit"]
    sent = [club.send_command(club.one, "blackjack") for _ in range(2)]
    *copies, _ = await club.together(*sent, club.send_click(club.one, game, hit))
    await club.wait(2)
    assert [bool(buttons(one)) for one in (game, *copies)] == [False, False, True]
    assert buttons(copies[1])["Hit"] != hit
