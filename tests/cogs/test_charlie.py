"""A server that turns on five-card Charlie."""

import json
from random import Random

from blackjack import Rules
from casino.practice import is_offered, random_spot
from tests.support.club import buttons, fields, text
from tests.support.tour.charlie import has_four_cards_on_13


async def turn_on(club):
    return await club.press(club.admin, await club.casino("rules", charlie="5"), "Confirm")


async def test_rules_that_favour_the_player_are_saved_only_on_confirm(club):
    asked = await club.casino("rules", charlie="5")
    assert "favour the player, by 0.08%" in text(asked)
    assert fields(await club.casino("rules"))["Cards for a Charlie"] == "off"
    await club.press(club.admin, asked, "Cancel")
    assert "Charlie" not in text(await club.slash(club.one, "rules"))

    assert fields(await turn_on(club))["Cards for a Charlie"] == "5"
    assert "5 cards without a bust win 1:1." in text(await club.slash(club.one, "rules"))
    assert "Confirm" in buttons(await club.casino("rules", charlie="0", natural="2:1"))
    assert not buttons(await club.casino("rules", charlie="0"))
    assert json.loads(club.value("SELECT rules FROM casinos")) == {}


async def test_rules_that_cannot_be_priced_get_no_figure_and_are_saved_only_on_confirm(club):
    club.bot.services.workers.solver.close()
    asked = await club.casino("rules", charlie="7")
    assert "cannot work out the edge" in text(asked)
    assert "%" not in text(asked)
    assert club.rows("SELECT rules FROM casinos") == []
    await club.press(club.admin, asked, "Confirm")
    assert json.loads(club.value("SELECT rules FROM casinos")) == {"charlie": 7}


async def test_a_charlie_that_leaves_the_house_its_edge_shows_that_first(club):
    assert "The house edge is **1." in text(await club.casino("rules", charlie="7"))
    assert fields(await club.casino("rules"))["Cards for a Charlie"] == "off"


async def test_five_cards_win_and_the_coach_wants_the_fifth(club):
    await turn_on(club)
    won = text(await club.play(has_four_cards_on_13, "Hit", "Hit", "Hit"))
    assert "Charlie! 5 cards without a bust." in won
    assert "more on average" not in won
    assert await club.balance() == "$600"
    stayed = await club.play(has_four_cards_on_13, "Hit", "Hit", "Stay")
    assert "Hitting 13 with 4 cards against a " in text(stayed)


def test_drills_include_hands_that_are_one_card_short():
    for cards in (5, 7):
        rules, chance = Rules(charlie=cards), Random(1)
        spots = [random_spot(rules, chance) for _ in range(30)]
        assert {len(spot.hand.cards) for spot in spots} == {2, cards - 1}
        assert all(is_offered(rules, spot) for spot in spots)
