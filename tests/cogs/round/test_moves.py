import random

import pytest

from tests.support.club import buttons, disabled, fields, text
from tests.support.deals import PAIR


async def test_buttons_show_only_legal_moves(casino):
    game = await casino.deal("10 2 10 2 3")
    assert list(buttons(game)) == ["Hit", "Stay", "Double", "Split", "Surrender", "Hint"]
    await casino.press(casino.one, game, "Hit")
    assert list(buttons(game)) == ["Hit", "Stay", "Hint"]
    assert list(buttons(await casino.deal("A 10 5 10", who=casino.two))) == [
        "Insure",
        "No insurance",
        "Hint",
    ]


async def test_a_move_that_cannot_be_paid_for_is_disabled_and_refused(casino):
    game = await casino.deal("9 5 8 6", "500")
    assert disabled(game) == ["Double · needs $500"]
    (reply,) = await casino.burst(casino.one, game, buttons(game)["Double"])
    assert "does not cover" in reply.content
    assert casino.value("SELECT moves FROM rounds") == ""


async def test_a_forged_move_that_the_rules_lack_is_refused(club):
    game = await club.deal("9 5 8 6")
    (reply,) = await club.burst(club.one, game, buttons(game)["Hit"].replace("hit", "double"))
    assert "Double is not allowed now" in reply.content


async def test_a_split_survives_a_restart(casino):
    game = await casino.play(PAIR, "Split")
    seen = fields(game)
    assert list(seen) == ["Dealer", "Hand 1", "Hand 2", "Bet", "Bankroll"]
    assert seen["Bet"] == "$200"
    assert seen["Bankroll"] == "$300"
    assert "▶ **Hand 1**" in text(game)
    await casino.restart()
    await casino.press(casino.one, game, "Stay")
    assert "▶ **Hand 2**" in text(game) and "**11**" in fields(game)["Hand 2"]
    await casino.press(casino.one, game, "Stay")
    assert "**18**\n└ Bet $100 · lost $100" in text(game)
    await casino.rig("10 10 10 10")
    await casino.press(casino.one, game, "Deal again")
    assert fields(game)["Bet"] == "$100"


@pytest.mark.parametrize(
    ("cards", "labels", "moves"),
    [(PAIR, ["Split"], "split stay stay"), ("A 10 7 10", [], "no-insurance stay")],
)
async def test_a_timeout_declines_insurance_and_stays_on_every_hand(
    open_club, cards, labels, moves
):
    club = await open_club(turn_seconds=5)
    await club.casino("rules", preset="casino")
    game = await club.play(cards, *labels)
    await club.wait(14)
    assert "Time ran out" in text(game)
    assert club.value("SELECT moves FROM rounds") == moves


async def test_under_random_play_the_ledger_equals_the_payouts(open_club):
    chance = random.Random(3)
    club = await open_club(parts={"entropy": chance.randbytes})
    await club.casino("rules", preset="casino")
    game = await club.slash(club.one, "blackjack", bet="3.33")
    for _ in range(200):
        if "ended at the deal" in text(game):
            await club.wait(2)
        await club.press(
            club.one, game, chance.choice(sorted(buttons(game).keys() - {"Bet", "Leave", "2×"}))
        )
    settled = "SELECT round_id FROM seats WHERE net IS NOT NULL"
    moved = club.value(f"SELECT sum(amount) FROM ledger WHERE round_id IN ({settled})")
    assert moved == club.value("SELECT sum(net) FROM seats")
    assert {"double", "surrender"} <= set(
        club.value("SELECT group_concat(moves, ' ') FROM rounds").split()
    )


async def test_a_grey_button_says_why(club):
    await club.casino("rules", preset="casino")
    game = await club.deal("10 8 10 8 10 3", "all")
    assert disabled(game) == ["Double · needs $500", "Split · needs $500"]
