from dataclasses import replace

from casino import account


def test_a_name_follows_its_player(floor):
    for name in ("old", "new", ""):
        floor(account.set_coached, replace(floor.one, name=name), True)
    assert floor.bankroll().name == "new"
