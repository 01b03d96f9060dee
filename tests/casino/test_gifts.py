"""Gifts in numbers that would be slow through Discord, and the audit of them."""

import pytest

from blackjack.money import DOLLAR
from bot.host import audit
from casino import gifts
from casino.play import solo
from db import ledger
from tests.support.deals import LOSES, WINS


@pytest.fixture
def floor(floor):
    """Player two has $400 to spare."""
    floor.settings(gift_limit="500")
    floor.play(WINS, "stay", bet=400 * DOLLAR, who=floor.two)
    return floor


def test_no_number_of_small_gifts_costs_a_player_their_restart(floor):
    floor.play(LOSES, "stay", bet=500 * DOLLAR)
    went_out = floor.bankroll().last_entry
    for message in range(150):
        floor(gifts.give, floor.caller(2, message=message), floor.one.user_id, DOLLAR)
    floor.now += 24 * 3600
    floor(solo.restart, floor.one, next(floor.tickets), went_out)
    assert floor.balance() == 650 * DOLLAR


def test_the_audit_finds_a_gift_with_one_side(floor):
    giver = floor.bankroll(floor.two).id
    entry_id = floor(ledger.post, ledger.Kind.GIFT, giver, -DOLLAR, event_id=7)
    assert floor(lambda tx: list(audit.problems(tx))) == [
        f"Ledger entry {entry_id} is for a gift whose two sides do not match."
    ]
    floor.play(WINS, "stay")
    floor(ledger.post, ledger.Kind.GIFT, floor.bankroll().id, DOLLAR, event_id=7)
