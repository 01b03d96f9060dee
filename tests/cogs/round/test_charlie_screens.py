"""Where a Charlie is named, so that a low total's win or an ended turn is no puzzle."""

import pytest

from blackjack import Move
from tests.support.club import block, fields, text


def first_seat_makes_a_low_charlie(dealt):
    for _ in range(3):
        if Move.HIT not in dealt.legal_moves or dealt.turn.seat:
            return False
        dealt = dealt.play(Move.HIT)
    others_play = len(dealt.seats) == 1 or not dealt.is_over
    return dealt.seats[0].hands[0].total < 18 and others_play


@pytest.fixture
async def club(club):
    await club.press(club.admin, await club.casino("rules", charlie="5"), "Confirm")
    return club


async def test_a_result_names_it_once_and_so_does_the_history(club):
    won = await club.play(first_seat_makes_a_low_charlie, "Hit", "Hit", "Hit")
    assert text(won).count("Charlie") == 1
    assert "Charlie" not in fields(won)["Your hand"]
    assert text(await club.slash(club.one, "history")).endswith("\nCharlie")


async def test_a_table_names_it_as_soon_as_the_turn_moves_on(club):
    await club.rig(first_seat_makes_a_low_charlie, club.one, club.two)
    table = await club.slash(club.one, "table", bet="10")
    await club.press(club.two, table, "$10")
    for label in ("Deal", "Hit", "Hit"):
        await club.press(club.one, table, label)
    assert "Charlie" not in text(table)
    await club.press(club.one, table, "Hit")
    assert block(table, "one")[-1].endswith("· Charlie")
    assert "**two** to play" in text(table)
