"""A second tap that lands on the result of a round that ended at the deal."""

import pytest

from tests.support.club import text
from tests.support.deals import NATURAL, WINS


def rounds_dealt(club):
    return club.value("SELECT count(*) FROM rounds")


@pytest.mark.parametrize(
    ("command", "bet", "again"),
    [
        ("blackjack", "10", "Deal again"),
        ("blackjack", "10", "2×"),
        ("tournament", "100", "Deal again"),
        ("table", "10", "Same bet"),
        ("table", "10", "$25"),
    ],
)
async def test_it_bets_nothing_and_a_later_tap_does(club, command, bet, again):
    await club.casino("settings", suspense=False)
    if command == "tournament":
        await club.casino("tournament start", hands=10, hours=1)
        await club.press(club.one, await club.slash(club.one, "tournament"), "Enter")
    await club.rig(WINS)
    game = await club.slash(club.one, command, bet=bet)
    if command == "table":
        await club.press(club.one, game, "Deal")
    await club.press(club.one, game, "Stay")
    await club.rig(NATURAL)
    await club.press(club.one, game, again)  # straight after a hand that was played
    result = text(game)
    assert "ended at the deal" in result
    await club.wait(1)
    refusal = await club.press(club.one, game, again)
    assert "that tap bet nothing" in refusal.content
    assert (refusal.ephemeral, text(game), rounds_dealt(club)) == (True, result, 2)
    await club.wait(1)
    await club.press(club.one, game, again)
    assert rounds_dealt(club) == 3


async def test_a_hand_that_a_command_dealt_holds_up_no_tap(club):
    await club.press(club.one, await club.deal(NATURAL), "Deal again")
    assert rounds_dealt(club) == 2
