import pytest

from casino import account, grading, rollouts, seasons
from tests.support.deals import LOSES, WINS


def test_a_season_restarts_one_server_once(floor):
    elsewhere = floor.caller(1, guild=10)
    floor.deal(WINS)
    floor.deal(WINS, who=elsewhere)
    floor(account.set_coached, floor.two, True)
    floor(seasons.end_season, floor.caller(99), 1)
    floor(rollouts.finish, floor.guild)
    floor.play(LOSES, "stay")
    with pytest.raises(seasons.SeasonIsOver):
        floor(seasons.end_season, floor.caller(99), 1)
    assert floor.balance() == 40_000
    assert floor.balance(elsewhere) == 40_000
    assert floor.rows("SELECT amount, admin_id FROM ledger WHERE kind = 'season'") == [
        (-10_000, 99)
    ]
    assert floor.rows("SELECT season, net, final_balance FROM records WHERE guild_id = 9") == [
        (1, 10_000, 60_000),
        (1, 0, 50_000),
        (2, -10_000, None),
        (2, 0, None),
    ]


def test_a_mistake_graded_after_its_season_costs_the_new_one_nothing(floor, solved):
    floor.play("10 10 8 10 5", "hit")
    floor(seasons.end_season, floor.caller(99), 1)
    floor(rollouts.finish, floor.guild)
    floor(grading.grade_some, solved[0])
    assert floor.rows("SELECT times, cost, misses FROM habits") == [(0, 0, 1)]
