"""What a host's tool, or an earlier release, stored under a wrong clock does no lasting harm."""

import pytest

from casino import account, imports, mydata, rollouts
from casino.play import clocks, solo
from db import announcements
from db.tx import DAY

YEAR = 365 * DAY


def test_the_bonus_comes_back_with_the_clock_but_not_twice_around_midnight(floor):
    floor.now += YEAR
    floor(account.claim_daily, floor.one)
    floor.now -= YEAR
    assert floor(account.claim_daily, floor.one).after.balance == 70_000
    floor.now -= 200
    with pytest.raises(account.BonusTaken):
        floor(account.claim_daily, floor.one)


def test_a_wait_to_restart_does_not_outlast_a_wrong_clock(floor):
    floor.settings(restart_minutes=5)
    floor.now += YEAR
    for player in (floor.one, floor.two):
        floor.play("10 10 10 8", "stay", bet=50_000, who=player)
    floor(mydata.erase, floor.two.user_id)
    floor.now -= YEAR
    assert floor(solo.restart, floor.one, 99, floor.bankroll().last_entry).player.balance == 50_000
    assert floor(solo.sit_down, floor.two, 99).player.balance == 50_000


def test_no_announcement_gets_an_earlier_ones_id_when_the_clock_comes_back(floor):
    def add():
        floor(announcements.add, floor.guild, 5, "en", announcements.News.SEASON_ENDED, 1)
        return floor(announcements.waiting, floor.guild)[-1]

    floor.now += YEAR
    add()
    floor.now -= YEAR
    floor(announcements.remove, posted := add())
    assert add() > posted


@pytest.mark.parametrize("error", [YEAR, -YEAR])
def test_a_hosts_import_neither_ends_a_turn_nor_makes_it_endless(floor, error):
    game = floor.deal("10 10 8 10")
    floor(clocks.due, 50)
    floor.now += error
    floor(imports.load, imports.Order(floor.guild, [imports.Holding(77, 100, "new")]))
    floor(rollouts.finish, floor.guild)
    floor.now -= error
    floor.now += 299
    assert floor(clocks.due, 50)[0] == []
    floor.now += 30
    assert floor(clocks.due, 50)[0] == [game.id]
