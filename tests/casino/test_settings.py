import pytest

from blackjack.money import MAX_BET
from casino import ledger, settings
from casino.entry import ServersOnly
from tests.support.orders import ADMIN


def test_personal_bankrolls_have_no_admin(floor):
    with pytest.raises(ServersOnly):
        floor(ledger.give, ledger.Order(0, ADMIN, 1, "p1", "5"))


def test_settings_may_touch_their_limits(floor):
    edge = floor.settings(min_bet="1b", max_bet="1b", starting_bankroll="1b", daily_bonus="0")
    assert edge.min_bet == edge.max_bet == edge.starting_bankroll == MAX_BET
    assert edge.daily_bonus == 0
    for refusal, change in (
        (settings.LargestBelowSmallest, {"max_bet": "999999999.99"}),
        (settings.StartBelowSmallest, {"starting_bankroll": "999999999.99"}),
        (settings.BadAmount, {"min_bet": "0.99"}),
        (settings.TooManyChannels, {"channels": tuple(range(26))}),
    ):
        with pytest.raises(refusal):
            floor.settings(**change)
    assert len(floor.settings(channels=tuple(range(25))).channels) == 25
