import pytest

from blackjack.money import MAX_AMOUNT, MAX_BET, decimal
from casino import account, grading, imports, orders, rollouts, seasons, settings
from casino.entry import CasinoClosed, ServersOnly
from db import steps
from db.ledger import Admin

WINS, LOSES = "10 10 8 10", "10 10 10 8"
ADMIN = Admin(99, "admin")


def order(floor, use_case, cents, user=1):
    amount = decimal(cents) if isinstance(cents, int) else cents
    return floor(use_case, orders.Order(floor.guild, ADMIN, user, f"p{user}", amount, "why"))


def test_a_gift_may_reach_the_ceiling_but_not_pass_it(floor):
    with pytest.raises(orders.OverCeiling):
        order(floor, orders.give, MAX_AMOUNT - 49_999)
    change = order(floor, orders.give, MAX_AMOUNT - 50_001)
    assert change.amount == MAX_AMOUNT - 50_001
    assert change.balance == MAX_AMOUNT - 1
    assert order(floor, orders.give, 1).balance == floor.balance() == MAX_AMOUNT
    assert (
        floor.rows("SELECT admin_id, reason FROM ledger WHERE kind = 'give'") == [(99, "why")] * 2
    )


@pytest.mark.parametrize("use_case", [orders.give, orders.take])
@pytest.mark.parametrize("amount", [0, -1, MAX_AMOUNT + 1, "lots"])
def test_an_order_is_for_a_cent_or_more(floor, use_case, amount):
    with pytest.raises(settings.BadAmount):
        order(floor, use_case, amount)
    assert floor.rows("SELECT * FROM ledger") == []


def test_taking_reaches_the_whole_balance_but_not_the_table(floor):
    floor.deal(WINS)
    with pytest.raises(orders.TooLittleToTake) as refused:
        order(floor, orders.take, 40_001)
    assert refused.value.balance == 40_000
    assert refused.value.on_table == 10_000
    assert order(floor, orders.take, 1).balance == 39_999
    assert order(floor, orders.take, 39_999).balance == floor.balance() == 0
    assert order(floor, orders.take, " ALL ", user=2).amount == -50_000


def test_a_reset_settles_only_that_players_hand(floor):
    floor.deal(WINS)
    floor.deal(WINS, who=floor.two)
    floor.deal(WINS, who=(elsewhere := floor.caller(1, guild=10)))
    assert order(floor, orders.reset, None).amount == -10_000
    assert floor.balance(elsewhere) == 40_000
    assert floor.balance() == 50_000
    assert floor.balance(floor.two) == 40_000
    assert order(floor, orders.reset, 0).balance == floor.balance() == 0


def test_personal_bankrolls_have_no_admin(floor):
    with pytest.raises(ServersOnly):
        floor(orders.give, orders.Order(0, ADMIN, 1, "p1", "5"))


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


def test_an_export_counts_what_is_on_the_table(floor):
    floor.deal(WINS)
    assert floor(lambda tx: list(imports.export(tx, floor.guild))) == [(1, 50_000, "p1")]


def crowd(size, cents=700):
    return [imports.Holding(user, cents, "") for user in range(100, 100 + size)]


def test_a_rollout_closes_its_own_server_until_the_last_step(floor):
    game, elsewhere = floor.deal(WINS), floor.caller(1, guild=10)
    floor(imports.load, imports.Order(floor.guild, crowd(steps.PLAYERS + 1)))
    for more in (True, False):
        for attempt in (lambda: floor.move(game, "stay"), lambda: order(floor, orders.give, 5)):
            with pytest.raises(CasinoClosed):
                attempt()
        floor.play(WINS, "stay", who=elsewhere)
        assert floor(rollouts.advance, floor.guild) == more
    assert floor.move(game, "stay").players[0].balance == 60_000
    assert floor.rows("SELECT count(*) FROM bankrolls WHERE balance = 700") == [
        (steps.PLAYERS + 1,)
    ]


def test_an_import_may_add_up_to_the_ceiling_and_renames_nobody(floor):
    floor(account.set_coached, floor.one, True)
    top = [imports.Holding(user, MAX_AMOUNT - 50_000, "imported") for user in (1, 2)]
    floor(imports.load, imports.Order(floor.guild, top, add=True))
    floor(rollouts.finish, floor.guild)
    assert floor.rows("SELECT name, balance FROM bankrolls") == [
        ("p1", MAX_AMOUNT),
        ("imported", MAX_AMOUNT),
    ]
    with pytest.raises(orders.OverCeiling):
        floor(imports.load, imports.Order(floor.guild, [imports.Holding(1, 1, "")], add=True))


def test_a_mistake_graded_after_its_season_costs_the_new_one_nothing(floor, solved):
    floor.play("10 10 8 10 5", "hit")
    floor(seasons.end_season, floor.caller(99), 1)
    floor(rollouts.finish, floor.guild)
    floor(grading.grade_some, solved[0])
    assert floor.rows("SELECT times, cost, misses FROM habits") == [(0, 0, 1)]
