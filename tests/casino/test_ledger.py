import pytest

from blackjack.money import MAX_AMOUNT
from casino import ledger, settings
from tests.support.deals import WINS
from tests.support.orders import order


def test_a_gift_may_reach_the_ceiling_but_not_pass_it(floor):
    with pytest.raises(ledger.OverCeiling):
        order(floor, ledger.give, MAX_AMOUNT - 49_999)
    change = order(floor, ledger.give, MAX_AMOUNT - 50_001)
    assert change.amount == MAX_AMOUNT - 50_001
    assert change.balance == MAX_AMOUNT - 1
    assert order(floor, ledger.give, 1).balance == floor.balance() == MAX_AMOUNT
    assert (
        floor.rows("SELECT admin_id, reason FROM ledger WHERE kind = 'give'") == [(99, "why")] * 2
    )


@pytest.mark.parametrize("use_case", [ledger.give, ledger.take])
@pytest.mark.parametrize("amount", [0, -1, MAX_AMOUNT + 1, "lots"])
def test_an_order_is_for_a_cent_or_more(floor, use_case, amount):
    with pytest.raises(settings.BadAmount):
        order(floor, use_case, amount)
    assert floor.rows("SELECT * FROM ledger") == []


def test_taking_reaches_the_whole_balance_but_not_the_table(floor):
    floor.deal(WINS)
    with pytest.raises(ledger.TooLittleToTake) as refused:
        order(floor, ledger.take, 40_001)
    assert refused.value.balance == 40_000
    assert refused.value.on_table == 10_000
    assert order(floor, ledger.take, 1).balance == 39_999
    assert order(floor, ledger.take, 39_999).balance == floor.balance() == 0
    assert order(floor, ledger.take, " ALL ", user=2).amount == -50_000


def test_a_reset_settles_only_that_players_hand(floor):
    floor.deal(WINS)
    floor.deal(WINS, who=floor.two)
    floor.deal(WINS, who=(elsewhere := floor.caller(1, guild=10)))
    assert order(floor, ledger.reset, None).amount == -10_000
    assert floor.balance(elsewhere) == 40_000
    assert floor.balance() == 50_000
    assert floor.balance(floor.two) == 40_000
    assert order(floor, ledger.reset, 0).balance == floor.balance() == 0
