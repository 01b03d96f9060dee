from dataclasses import replace

import pytest

from casino import account, grading, mydata, records
from casino.entry import DailyLimit
from casino.play import solo
from db.tx import DAY

WINS, LOSES, TIES, NATURAL = "10 10 8 10", "10 10 10 8", "10 10 10 10", "9 A 7 K"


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


def test_a_record_adds_up_and_each_hand_is_graded_once(floor, solved):
    floor.deal(NATURAL)
    for cards in (TIES, WINS, LOSES, "3 10 10 2 8"):
        floor.play(cards, "stay")
    for _ in range(2):
        floor(grading.grade_some, solved[0])
    stats = floor(records.stats, floor.guild, 1, "p1")
    record = stats.record
    assert record.hands == 5
    assert record.wins == 2
    assert record.ties == 1
    assert record.naturals == 1
    assert record.streak == -2
    assert record.best_streak == 2
    assert record.worst_streak == -2
    assert record.graded == 5
    assert record.decisions == 4
    assert record.correct == 3
    assert record.mistakes == 486
    assert record.peak == 75_000
    assert stats.edge == round(50_000 * solved[0].ev)
    assert stats.edge - record.mistakes + stats.luck == record.net == 5_000
    assert stats.balances == (50_000, 65_000, 65_000, 75_000, 65_000, 55_000)


@pytest.mark.parametrize(("waited", "balance"), [(3599, 40_000), (3600, 50_000)])
def test_deleting_is_a_restart_and_waits_like_one(floor, waited, balance):
    floor.settings(restart_minutes=60)
    floor.play(LOSES, "stay")
    floor.now += 500
    floor(mydata.erase, 1)
    floor.now += waited
    assert floor(account.balance, floor.guild, 1).balance == balance
    floor(account.set_coached, floor.one, True)
    assert floor.ledger() == [("start", balance)]


def test_deleting_keeps_no_winnings_and_nothing_that_is_not_needed(floor):
    floor.settings(restart_minutes=60)
    floor.play(WINS, "stay")
    floor(account.set_coached, floor.two, True)
    for user in (1, 2):
        floor(mydata.erase, user)
    assert floor.rows("SELECT * FROM holds") == [(1, floor.guild, 1, *[None] * 5)]
    assert floor(account.balance, floor.guild, 1).balance == 50_000


def test_deleting_carries_over_the_days_limits_and_keeps_the_player_unranked(floor):
    floor.settings(daily_hands=1)
    floor(account.claim_daily, floor.one)
    floor.play("10 10 8 10", "stay")
    floor(mydata.erase, 1)
    floor(account.set_coached, floor.one, False)
    assert floor.rows("SELECT ranked, coached FROM records, bankrolls") == [(0, 0)]
    with pytest.raises(account.BonusTaken):
        floor(account.claim_daily, floor.one)
    with pytest.raises(DailyLimit):
        floor.deal("10 10 8 10")


def test_a_name_follows_its_player(floor):
    for name in ("old", "new", ""):
        floor(account.set_coached, replace(floor.one, name=name), True)
    assert floor.bankroll().name == "new"


def test_an_open_hand_outranks_a_new_bet_and_leaving(floor):
    game = floor.deal("10 10 8 10")
    assert floor(solo.sit_down, floor.one, 7) == game
    assert floor(solo.deal, floor.one, 7, 100).scene == floor(solo.leave, floor.one).scene == game
    floor.move(game, "stay")
    assert isinstance(floor(solo.deal, floor.one, 1, 100).why, solo.AlreadyDealt)
    assert (
        floor(solo.leave, floor.one).balance == floor(solo.bet_range, floor.one).bankroll == 60_000
    )
