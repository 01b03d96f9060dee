import pytest

from casino import account, ledger
from casino.play import clocks, moves, tables
from casino.play.moves import NotYourTurn
from db.ledger import Admin
from db.tables import LeftOut
from tests.support.deals import TWO_SEATS


def gather(floor):
    floor.rig(TWO_SEATS, floor.one, floor.two)
    table = floor(tables.open_table, floor.one, "100")
    return floor(tables.join, floor.two, table.id, "50")


def test_money_moves_at_the_deal_and_at_the_end_and_not_between(floor):
    def balances():
        return floor.balance(), floor.balance(floor.two)

    table = gather(floor)
    assert balances() == (50_000, 50_000)
    table = floor(tables.deal_now, floor.one, table.id, 0)
    with pytest.raises(NotYourTurn):
        floor.move(table.game, "stay", floor.two)
    table = floor.move(table.game, "stay")
    assert balances() == (40_000, 45_000)
    floor.move(table.game, "stay", floor.two)
    assert balances() == (60_000, 45_000)
    again = floor(tables.same_bet, floor.two, table.id, 1)
    assert [chair.bet for chair in again.waiting] == [5_000]


def test_a_timeout_stays_for_one_seat_only(floor):
    table = floor(tables.deal_now, floor.one, gather(floor).id, 0)
    floor.now += tables.TURN_SECONDS
    table = floor(clocks.time_out, table.id).scene
    assert (table.game.seen.turn.seat, table.due) == (1, floor.now + tables.TURN_SECONDS)


def test_whoever_can_no_longer_bet_is_left_out_with_a_code(floor):
    table = gather(floor)
    others = [floor.caller(user) for user in (3, 4, 5)]
    for who in others:
        floor(tables.join, who, table.id, "50")
    floor(ledger.reset, ledger.Order(floor.guild, Admin(99, "admin"), 2, "p2", "49.99"))
    floor.deal("10 10 8 10", who=others[0])
    for user in (4, 5):
        floor(ledger.reset, ledger.Order(floor.guild, Admin(99, "admin"), user, "p", "50"))
    floor(account.take_break, 4, 1)
    table = floor(tables.deal_now, floor.one, table.id, 0)
    assert [player.user_id for player in table.game.players] == [1, 5]
    assert [chair.left_out for chair in table.chairs if chair.left_out] == [
        LeftOut.CANNOT_COVER,
        LeftOut.HAND_OPEN,
        LeftOut.CANNOT_BET,
    ]


def test_a_full_table_still_lets_a_seated_player_change_their_bet(floor):
    table = gather(floor)
    for user in range(3, 8):
        floor(tables.join, floor.caller(user), table.id, "5")
    with pytest.raises(tables.TableFull):
        floor(tables.join, floor.caller(8), table.id, "5")
    assert floor(tables.join, floor.one, table.id, "7").chairs[0].bet == 700


def test_a_seat_that_a_newcomer_took_does_not_crowd_out_another_player(floor):
    players = [floor.caller(user) for user in range(1, 8)]
    table = floor(tables.open_table, floor.one, None)
    for who in players:
        floor(tables.join, who, table.id, "5")
    floor(tables.deal_now, floor.one, table.id, 0)
    floor(moves.settle_open)
    elsewhere = floor.deal("10 10 8 10")
    floor(tables.join, floor.caller(8), table.id, "5")
    floor.move(elsewhere, "stay")
    for who in players[1:]:
        table = floor(tables.join, who, table.id, "5")
    assert [player.user_id for player in table.game.players] == [2, 3, 4, 5, 6, 7, 8]


def test_after_the_deal_leaving_keeps_the_hand_and_deal_does_nothing(floor):
    table = floor(tables.deal_now, floor.one, gather(floor).id, 0)
    left = floor(tables.leave, floor.two, table.id)
    assert left.note.is_still_playing
    assert len(left.scene.game.players) == 2
    floor(tables.deal_now, floor.one, table.id, 0)
    assert floor.rows("SELECT count(*) FROM rounds") == [(1,)]
