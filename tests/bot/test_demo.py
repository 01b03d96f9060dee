import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from casino.play.rounds import SECOND_TAP_SECONDS
from tests.support.browser import demo

RESULT = re.compile("You win|You lose|It's a tie")


@pytest.fixture
def chromium(need):
    return need("chromium", "chromium-browser", "google-chrome")


def deal_until_there_is_a_move(game):
    while not game.offers("Stay"):
        if "ended at the deal" in game.newest.inner_text():
            game.page.wait_for_timeout(1000 * SECOND_TAP_SECONDS)
        game.press("Deal again")


def test_with_no_token_a_hand_is_played_and_another_times_out(chromium, tmp_path):
    with demo(chromium, tmp_path, BLACKJACK_TURN_SECONDS=6) as table:
        table.command("blackjack")
        table.type_bet("Bet", "12,50")
        expect(table.newest).to_contain_text("$12.50")
        if table.offers("Stay"):
            table.press("Stay")
        expect(table.newest).to_contain_text(RESULT)
        deal_until_there_is_a_move(table)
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
                table.press(r"\$10" if first_round else "Same bet")
            if first_round:  # a later round is dealt once everyone has bet again
                table.press("Deal")
            while turn := re.search(r"(Player \w+) to play", table.newest.inner_text()):
                table.switch_to(turn[1])
                table.press("Stay")
            expect(table.newest).to_contain_text(re.compile(r"players? wins?|(Nobody|dealer) wins"))
            for name in players:
                expect(table.newest).to_contain_text(name)


def test_on_a_phone_commands_send_menus_work_and_a_stale_tab_never_bets(chromium, tmp_path):
    def rounds_dealt():
        with closing(sqlite3.connect(tmp_path / "demo.db")) as sql:
            return sql.execute("SELECT count(*) FROM rounds").fetchone()[0]

    with demo(chromium, tmp_path, width=390, height=800) as phone:
        phone.command("blackjack")
        phone.type_bet("Bet", "1")
        deal_until_there_is_a_move(phone)
        stale, dealt = phone.second_tab(), rounds_dealt()
        stale.page.route("**/api/state*", lambda request: None)  # as when a phone sleeps
        phone.press("Stay")
        with stale.page.expect_response("**/api/action"):
            stale.newest.get_by_role("button", name="Hit").click()  # where Deal again now is
        assert rounds_dealt() == dealt
        stale.page.close()

        phone.command("history")
        for _ in range(2):  # a menu that kept its choice would ignore the second one
            phone.choose("Open a hand", "1.")
            phone.press("Back")

        phone.pick("casino setup")
        expect(phone.page.locator("#send-message")).to_be_in_viewport(ratio=1)
        phone.page.locator("#send-message").click()
        phone.press("More options")
        phone.choose("Cards as text", "picture")
        phone.choose("Channels", "lounge")
        expect(phone.newest.get_by_role("button", name="Apply")).to_be_in_viewport()

        for command, first_words in (("help", "place a bet"), ("stats", "Peak")) * 2:
            phone.page.locator("#channel-timeline").evaluate("timeline => timeline.scrollTop = 0")
            phone.command(command)
            expect(phone.newest.get_by_text(first_words)).to_be_in_viewport()
        phone.command("blackjack")
        phone.type_bet("Bet", "1")
        if phone.offers("Stay"):
            phone.press("Stay")
        expect(phone.newest.get_by_role("button", name="Leave")).to_be_in_viewport(ratio=1)
        phone.switch_to("Player Two")
        phone.command("help")
        expect(phone.newest).to_contain_text("/casino setup for admins")
