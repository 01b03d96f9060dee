"""A long history is erased in steps, between which the casino is whole and names nobody."""

import pytest

from bot.host import audit
from casino import account, mydata, rollouts, seasons
from casino.entry import DailyLimit
from casino.play import solo
from db import erasure, ledger
from tests.support.deals import LOSES, WINS


def test_a_player_is_gone_at_once_and_their_hands_follow_in_steps(floor, monkeypatch):
    monkeypatch.setattr(erasure, "_HANDS_IN_A_STEP", 4)
    monkeypatch.setattr(erasure, "_ENTRIES_IN_A_STEP", 9)
    floor.play("10 10 8 10", "stay", who=floor.two)
    floor(
        ledger.post, ledger.Kind.GIVE, floor.bankroll(floor.two).id, 5, admin=ledger.Admin(2, "p2")
    )
    floor(
        ledger.post, ledger.Kind.GIVE, floor.bankroll(floor.two).id, 7, admin=ledger.Admin(3, "p3")
    )
    for _ in range(9):
        floor.play("10 10 8 10", "stay", bet=100, who=floor.two)
    floor(mydata.erase, 2)
    assert floor.bankroll(floor.two) is None
    assert floor.rows("SELECT name FROM names WHERE name != ''") == [("p3",)]
    assert floor(solo.sit_down, floor.two, 1).player.balance == 50_000
    assert floor(erasure.advance)
    assert floor(lambda tx: list(audit.problems(tx))) == []
    assert not floor(erasure.advance)
    assert floor.rows("SELECT count(*) FROM rounds") == [(0,)]
    assert floor.rows("SELECT kind FROM ledger") == [("start",)]
    former = floor.rows("SELECT amount, admin_id, to_self FROM former_entries")
    assert former == [(5, None, 1), (7, 3, 0)]


@pytest.mark.parametrize(("hands", "entries"), [(2, 100), (100, 2)])
def test_a_bankroll_goes_only_after_both_its_hands_and_its_ledger(
    floor, monkeypatch, hands, entries
):
    monkeypatch.setattr(erasure, "_HANDS_IN_A_STEP", hands)
    monkeypatch.setattr(erasure, "_ENTRIES_IN_A_STEP", entries)
    floor.play("10 10 8 10", "stay")
    floor(ledger.post, ledger.Kind.GIVE, floor.bankroll().id, 7, admin=ledger.Admin(3, "p3"))
    for _ in range(4):
        floor.play("10 10 8 10", "stay", bet=100)
    floor(mydata.erase, 1)
    assert floor(erasure.is_under_way)
    while floor(erasure.advance):
        pass
    for table in ("bankrolls", "ledger", "seats", "rounds"):
        assert floor.rows(f"SELECT * FROM {table}") == []
    assert floor.rows("SELECT amount FROM former_entries") == [(7,)]


def test_an_admin_who_is_erased_during_their_rollout_is_not_named_by_the_rest_of_it(floor):
    floor.play("10 10 8 10", "stay")
    floor(seasons.end_season, floor.caller(99), 1)
    floor(mydata.erase, 99)
    floor(rollouts.finish, floor.guild)
    query = "SELECT amount, admin_id FROM ledger WHERE kind = 'season'"
    assert floor.rows(query) == [(-10_000, None)]
    assert floor.rows("SELECT * FROM names WHERE name = 'p99'") == []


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
