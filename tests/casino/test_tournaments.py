import random

import pytest

from casino import refusals
from casino.admin import bans, rollouts, seasons
from casino.events import hosting, playing, standings
from casino.players import account, mydata
from db import tournaments
from db.entrants import Placing
from db.tx import DAY

WINS, LOSES = "10 10 8 10", "10 10 10 8"


def start(floor, *players, hands=3, hours=1, **terms):
    one = floor(hosting.start, floor.one, hosting.Proposal(hands, hours, **terms)).tournament
    for player in players:
        floor(playing.enter, player, one.id, 0)
    return one


def deal(floor, cards, bet, who):
    floor.rig(cards, who)
    return floor(playing.deal, who, None, next(floor.tickets), bet)


def run_clock(floor, seconds):
    floor.now += seconds
    while any(floor(hosting.advance, one.id) for one in floor(tournaments.unfinished)):
        pass


def test_chips_are_apart_unplayed_hands_cost_and_the_pot_is_paid_once(floor):
    everyone = (floor.one, floor.two, floor.three, floor.caller(4))
    start(floor, *everyone, fee="10", prize="0.01")
    floor.move(deal(floor, LOSES, "0.5%", floor.three), "stay", floor.three)
    left_open = deal(floor, WINS, "100", floor.two)
    assert (left_open.players[0].balance, floor.balance(floor.two)) == (90_000, 49_000)
    run_clock(floor, 3599)
    assert floor.balance(floor.two) == 49_000
    run_clock(floor, 1)
    placed = [
        (one.place, one.user_id, one.score, one.payout)
        for one in floor(standings.in_full, floor.guild)
    ]
    assert placed == [
        (1, 2, 109_800, 2001),
        (2, 1, 99_700, 1000),
        (2, 4, 99_700, 1000),
        (4, 3, 99_300, 0),
    ]
    assert list(map(floor.balance, everyone)) == [50_000, 51_001, 49_000, 50_000]
    assert floor.rows("SELECT sum(hands) FROM records") == [(0,)]


def test_every_cent_of_any_pot_is_shared_and_no_lower_place_gets_more():
    chance = random.Random(1)
    for _ in range(2000):
        scores = sorted((chance.randrange(4) for _ in range(chance.randint(1, 6))), reverse=True)
        field = [Placing(scores.index(score) + 1, 0, 0, "", score, 0, 0) for score in scores]
        pot = chance.randrange(10 ** chance.randint(1, 6))
        payouts = [one.payout for one in hosting.share_out(pot, field)]
        assert sum(payouts) == pot
        assert all(lower <= payouts[0] for lower in payouts)
    two = [Placing(place, 0, 0, "", 0, 0, 0) for place in (1, 2)]
    assert [one.payout for one in hosting.share_out(800, two)] == [500, 300]


def test_there_are_no_extra_hands_and_no_second_entry(floor):
    one = start(floor, floor.one, floor.two, hands=1, fee="500")
    floor.move(deal(floor, WINS, "all", floor.one), "stay")
    floor(mydata.erase, 2)
    floor(account.take_break, 3, 1, floor.now)
    for refusal, attempt in (
        (refusals.NothingLeftToPlay, lambda: deal(floor, WINS, "1", floor.one)),
        (refusals.AlreadyEntered, lambda: floor(playing.enter, floor.one, one.id, 0)),
        (refusals.NoSecondEntry, lambda: floor(playing.enter, floor.two, one.id, 0)),
        (refusals.OnBreak, lambda: floor(playing.enter, floor.three, one.id, 0)),
        (refusals.NotEntered, lambda: deal(floor, WINS, "1", floor.caller(4))),
        (refusals.TournamentRunning, lambda: start(floor)),
    ):
        with pytest.raises(refusal):
            attempt()
    run_clock(floor, 3600)
    assert (floor.balance(), floor.rows("SELECT user_id FROM entrants ORDER BY id")) == (
        100_000,
        [(1,), (None,)],
    )


def test_cancelling_refunds_and_a_ban_forfeits(floor):
    one = start(floor, floor.one, floor.two, fee="10", prize="99", weekly=True)
    floor(hosting.stop, floor.guild, one.id, cancel=True)
    run_clock(floor, 0)
    assert (floor.balance(), floor(tournaments.unfinished)) == (50_000, [])
    start(floor, floor.one, floor.two, fee="10")
    deal(floor, WINS, "100", floor.two)
    floor(bans.ban, floor.guild, 2, None)
    run_clock(floor, 3600)
    assert (floor.balance(), floor.balance(floor.two)) == (51_000, 49_000)


def test_a_season_and_new_rules_leave_a_tournament_alone(floor):
    start(floor, floor.one)
    floor.rules("casino")
    floor(seasons.end_season, floor.two, 1)
    floor(rollouts.finish, floor.guild)
    assert floor(playing.deal, floor.one, None, 1, "1").seen.rules.decks == 1


def test_a_weekly_one_comes_back_at_its_hour_even_after_weeks_of_downtime(floor):
    first = start(floor, weekly=True)
    run_clock(floor, 20 * DAY)
    (following,) = floor(tournaments.unfinished)
    assert (following.state, following.starts_at) == ("waiting", first.starts_at + 21 * DAY)
    run_clock(floor, DAY)
    assert floor(playing.enter, floor.one, following.id, 0).player.balance == 100_000


def test_the_bonus_grows_by_a_tenth_a_day_up_to_double(floor):
    def claim(days_later=1):
        floor.now += days_later * DAY
        return floor(account.claim_daily, floor.one).amount // 100

    assert [claim() for _ in range(12)] == [*range(100, 201, 10), 200]
    assert (claim(2), claim()) == (100, 110)
    floor.settings(daily_streak=False)
    assert claim() == 100
