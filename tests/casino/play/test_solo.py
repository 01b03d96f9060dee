import pytest

from blackjack import Move
from casino import account, entry
from casino.play import clocks, moves, solo
from casino.play.rounds import CannotCover, MoveNotAllowed
from casino.scenes import Lobby
from db.decisions import By
from db.tx import DAY
from tests.support.cases import CASES
from tests.support.told import cents

WINS, LOSES, NATURAL, ELEVEN = "10 10 8 10", "10 10 10 8", "9 A 7 K", "9 5 8 6 K"


def test_an_open_hand_outranks_a_new_bet_and_leaving(floor):
    game = floor.deal("10 10 8 10")
    assert floor(solo.sit_down, floor.one, 7) == game
    assert floor(solo.deal, floor.one, 7, 100).scene == floor(solo.leave, floor.one).scene == game
    floor.move(game, "stay")
    assert isinstance(floor(solo.deal, floor.one, 1, 100).why, solo.AlreadyDealt)
    assert (
        floor(solo.leave, floor.one).balance == floor(solo.bet_range, floor.one).bankroll == 60_000
    )


@pytest.mark.parametrize("case", [case for case in CASES if case.bankroll], ids=str)
def test_each_case_pays_what_it_should(floor, case):
    floor.rules(case.rules)
    floor.play(case.cards, *case.moves.split(), bet=case.bet * 100)
    assert floor.balance() == cents(case.bankroll)


@pytest.mark.parametrize(
    ("cards", "move", "bet", "left"),
    [
        (ELEVEN, "double", 25_000, 0),
        ("9 A 8 A K K", "split", 25_000, 0),
        ("A 10 7 9", "insure", 33_333, 1),
    ],
)
def test_a_move_may_cost_the_whole_bankroll_but_not_a_cent_more(floor, cards, move, bet, left):
    floor.rules("casino")
    floor.play(cards, move, bet=bet)
    staked = sum(amount for kind, amount in floor.ledger() if kind == "stake")
    assert 50_000 + staked == left
    game = floor.deal(cards, bet + 1, floor.two)
    with pytest.raises(CannotCover) as refused:
        floor.move(game, move, floor.two)
    assert (refused.value.move, floor.balance(floor.two)) == (move, 50_000 - bet - 1)


def test_a_hand_is_a_stake_and_a_payout(floor):
    game = floor.deal(WINS)
    found = floor(account.balance, floor.guild, 1)
    assert (found.balance, found.on_table) == (40_000, 10_000)
    for _ in range(2):
        floor.move(game, "stay")
    assert floor.ledger() == [("start", 50_000), ("stake", -10_000), ("payout", 20_000)]
    assert floor.rows("SELECT net, balance FROM seats") == [(10_000, 60_000)]
    assert floor(account.balance, floor.guild, 1).on_table == 0


def test_each_hand_uses_the_next_counter(floor):
    floor.deal(NATURAL)
    floor(solo.deal, floor.one, 99, 100)
    assert floor.rows("SELECT counter FROM seats") == [(0,), (1,)]
    assert floor.bankroll().counter == 2


def test_a_ticket_buys_one_hand_and_a_step_one_move(floor):
    floor.rig(NATURAL, floor.one)
    for _ in range(2):
        floor(solo.deal, floor.one, 77, 100)
    game = floor.deal("10 2 10 3 2 2")
    for _ in range(2):
        floor.move(game, "hit")
    assert floor.rows("SELECT moves FROM rounds ORDER BY moves") == [("",), ("hit",)]


def test_only_the_player_may_move_and_only_as_the_rules_allow(floor):
    game = floor.deal(ELEVEN)
    with pytest.raises(moves.NotYourHand):
        floor.move(game, "hit", floor.two)
    with pytest.raises(MoveNotAllowed) as refused:
        floor.move(game, "double")
    assert refused.value.legal == (Move.HIT, Move.STAY)


@pytest.mark.parametrize(
    ("bet", "allowed"), [(499, False), (500, True), (5000, True), (5001, False)]
)
def test_a_bet_is_within_the_limits(floor, bet, allowed):
    floor.settings(min_bet="5", max_bet="50")
    if allowed:
        assert floor.deal(WINS, bet).seen.seats[0].bet == bet
    else:
        with pytest.raises(entry.BadBet):
            floor.deal(WINS, bet)


def test_a_restart_tops_up_to_the_start_once_and_only_when_out(floor):
    floor.play(LOSES, "stay", bet=49_900)
    floor(solo.restart, floor.one, 1, floor.bankroll().last_entry)
    assert floor.balance() == 100
    floor.play(LOSES, "stay", bet=49_901, who=floor.two)
    assert isinstance(floor.deal(WINS, 99, floor.two).scene, Lobby)
    entry = floor.bankroll(floor.two).last_entry
    floor(solo.restart, floor.two, 1, entry - 1)
    assert floor.balance(floor.two) == 99
    for _ in range(2):
        floor(solo.restart, floor.two, 1, entry)
    assert floor.ledger(floor.two)[3:] == [("restart", 49_901)]
    assert floor.rows("SELECT restarts FROM records") == [(0,), (1,)]


def test_all_in_is_not_out(floor):
    floor.deal(WINS, 50_000)
    floor(solo.restart, floor.one, 1, floor.bankroll().last_entry)
    assert floor.balance() == 0


def test_a_restart_waits_exactly_as_long_as_set(floor):
    floor.settings(restart_minutes=10)
    floor.play(LOSES, "stay", bet=50_000)
    entry, until = floor.bankroll().last_entry, floor.now + 600
    floor.now = until - 0.5
    with pytest.raises(solo.RestartWait) as refused:
        floor(solo.restart, floor.one, 1, entry)
    floor.now = until
    floor(solo.restart, floor.one, 1, entry)
    assert (refused.value.until, floor.balance()) == (until, 50_000)


def test_the_limit_of_hands_lasts_until_midnight(floor):
    floor.settings(daily_hands=2)
    for _ in range(2):
        floor.deal(NATURAL)
        floor.deal(NATURAL)
        with pytest.raises(entry.DailyLimit) as refused:
            floor.deal(NATURAL)
        assert (refused.value.hands, refused.value.until) == (2, (floor.now // DAY + 1) * DAY)
        floor.now = refused.value.until


def test_a_break_holds_to_the_second_and_is_never_shortened(floor):
    until = floor(account.take_break, 1, 2)
    assert until == floor(account.take_break, 1, 1) == floor.now + 7200
    floor.now = until - 0.5
    with pytest.raises(entry.OnBreak) as refused:
        floor.deal(WINS)
    floor.now = refused.value.until
    assert floor.deal(WINS).seen.turn


def test_games_start_only_in_allowed_channels(floor):
    floor.settings(channels=(6,))
    with pytest.raises(entry.WrongChannel):
        floor.deal(WINS)
    assert floor.deal(WINS, who=floor.caller(1, channel=6)).seen.turn


def test_a_hand_times_out_on_the_second_and_is_paid_once(floor):
    game = floor.deal(WINS)
    floor.now += 299.5
    assert floor(clocks.time_out, game.id) is None
    floor.now += 0.5
    assert floor(clocks.due, 50)[0] == [game.id]
    over = floor(clocks.time_out, game.id).scene
    assert [made.by for made in over.decisions[0]] == [By.TIMEOUT]
    assert (floor(clocks.time_out, game.id), floor.balance()) == (None, 60_000)


def test_a_hint_marks_only_the_next_move(floor):
    game = floor.deal("10 2 10 3 2 2")
    assert floor(moves.hint, floor.one, game.id, game.step).bet == 10_000
    over = floor.move(floor.move(game, "hit"), "stay")
    assert [made.by for made in over.decisions[0]] == [By.HINT, By.PLAYER]
