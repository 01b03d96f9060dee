import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import demo

RESULT = re.compile("You win|You lose|It's a tie")


@pytest.fixture
def chromium(need):
    return need("chromium", "chromium-browser", "google-chrome")


def test_with_no_token_a_hand_is_played_and_another_times_out(chromium, tmp_path):
    with demo(chromium, tmp_path, BLACKJACK_TURN_SECONDS=6) as table:
        table.command("blackjack")
        table.type_bet("Bet", "12,50")
        expect(table.newest).to_contain_text("$12.50")
        if table.offers("Stay"):
            table.press("Stay")
        expect(table.newest).to_contain_text(RESULT)
        while not table.offers("Stay"):
            table.press("Deal again")
        expect(table.newest).to_contain_text("Time ran out")
    assert (tmp_path / "demo.db").exists()
    assert not (tmp_path / "blackjack.db").exists()


def test_three_players_finish_rounds_at_a_table(chromium, tmp_path):
    players = ("Player One", "Player Two", "Player Three")
    with demo(chromium, tmp_path) as table:
        table.command("table")
        for first_round in (True, False):
            for name in reversed(players):
                table.switch_to(name)
                table.type_bet("Join", "10") if first_round else table.press("Same bet")
            table.press("Deal")
            while turn := re.search(r"(Player \w+) to play", table.newest.inner_text()):
                table.switch_to(turn[1])
                table.press("Stay")
            assert len(re.findall(r"→\$", table.newest.inner_text())) == 3
