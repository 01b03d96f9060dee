import pytest

from blackjack.money import MAX_AMOUNT
from casino import account, imports, ledger, rollouts
from casino.entry import CasinoClosed
from db import steps
from tests.support.deals import WINS
from tests.support.orders import order


def crowd(size, cents=700):
    return [imports.Holding(user, cents, "") for user in range(100, 100 + size)]


def test_a_rollout_closes_its_own_server_until_the_last_step(floor):
    game, elsewhere = floor.deal(WINS), floor.caller(1, guild=10)
    floor(imports.load, imports.Order(floor.guild, crowd(steps.PLAYERS + 1)))
    for more in (True, False):
        for attempt in (lambda: floor.move(game, "stay"), lambda: order(floor, ledger.give, 5)):
            with pytest.raises(CasinoClosed):
                attempt()
        floor.play(WINS, "stay", who=elsewhere)
        assert floor(rollouts.advance, floor.guild) == more
    assert floor.move(game, "stay").players[0].balance == 60_000
    assert floor.rows("SELECT count(*) FROM bankrolls WHERE balance = 700") == [
        (steps.PLAYERS + 1,)
    ]


def test_an_import_may_add_up_to_the_ceiling_and_names_nobody(floor):
    floor(account.set_coached, floor.one, True)
    top = [imports.Holding(user, MAX_AMOUNT - 50_000, "imported") for user in (1, 2)]
    floor(imports.load, imports.Order(floor.guild, top, add=True))
    floor(rollouts.finish, floor.guild)
    assert floor.rows("SELECT name, balance FROM bankrolls LEFT JOIN names USING (user_id)") == [
        ("p1", MAX_AMOUNT),
        (None, MAX_AMOUNT),
    ]
    with pytest.raises(ledger.OverCeiling):
        floor(imports.load, imports.Order(floor.guild, [imports.Holding(1, 1, "")], add=True))
