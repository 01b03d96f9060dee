import pytest

from casino import account
from db.tx import DAY


def test_the_bonus_comes_once_a_day(floor):
    assert floor(account.claim_daily, floor.one).after.balance == 60_000
    with pytest.raises(account.BonusTaken) as refused:
        floor(account.claim_daily, floor.one)
    assert refused.value.until == (floor.now // DAY + 1) * DAY
    floor.now = refused.value.until
    floor.settings(daily_bonus="0")
    with pytest.raises(account.NoDailyBonus):
        floor(account.claim_daily, floor.one)
    floor.settings(daily_bonus="0.01")
    assert floor(account.claim_daily, floor.one).after.balance == 60_001


def test_the_bonus_grows_by_a_tenth_a_day_up_to_double(floor):
    def claim(days_later=1):
        floor.now += days_later * DAY
        return floor(account.claim_daily, floor.one).amount // 100

    assert [claim() for _ in range(12)] == [*range(100, 201, 10), 200]
    assert (claim(2), claim()) == (100, 110)
    floor.settings(daily_streak=False)
    assert claim() == 100
