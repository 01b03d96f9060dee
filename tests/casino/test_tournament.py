import random

import pytest

from benchmarks.tournaments import HONEST, NOT_PLAYING, simulate
from casino import account, bans, entry, mydata, rollouts, seasons, shop
from casino.tournament import playing, running, standings
from db import steps, tournaments
from db.entrants import Placing
from db.roles import Holder, Reward, RoleFault
from db.tx import DAY
from tests.support.deals import LOSES, TIES, WINS


def start(floor, *players, hands=10, hours=1, **terms):
    tournament = floor(running.start, floor.one, running.Proposal(hands, hours, **terms)).tournament
    for player in players:
        floor(playing.enter, player, tournament.id, 0)
    return tournament


def deal(floor, cards, bet, who):
    floor.rig(cards, who)
    return floor(playing.deal, who, None, next(floor.tickets), bet)


def play(floor, cards, bet, who):
    floor.move(deal(floor, cards, bet, who), "stay", who)


def run_clock(floor, seconds, **options):
    floor.now += seconds
    while due := floor(tournaments.due):
        assert floor(running.advance, due[0].id, **options)


def places(floor):
    placed = floor(standings.in_full, floor.guild)
    return [(row.place, row.user_id, row.score, row.payout) for row in placed]


def test_chips_are_apart_unplayed_hands_cost_and_the_pot_is_paid_once(floor):
    everyone = (floor.one, floor.two, floor.three, floor.caller(4), floor.caller(5))
    start(floor, *everyone, hands=2, fee="10", prize="0.01")
    play(floor, WINS, "500", floor.one)
    play(floor, WINS, "500", everyone[3])
    play(floor, LOSES, "half", floor.three)
    play(floor, WINS, "500", floor.two)
    left_open = deal(floor, WINS, "600", floor.two)
    assert left_open.players[0].balance == 90_000
    run_clock(floor, 3599)
    assert floor.balance(floor.two) == 49_000
    run_clock(floor, 1)
    assert places(floor) == [(1, 2, 210_000, 2501), (2, 1, 100_000, 1250), (2, 4, 100_000, 1250)]
    assert list(map(floor.balance, everyone)) == [50_250, 51_501, 49_000, 50_250, 49_000]
    assert floor.rows("SELECT sum(hands) FROM records") == [(0,)]


@pytest.mark.parametrize(("hands", "enough"), [(1, 1), (2, 1), (4, 2), (5, 3)])
def test_a_place_takes_half_of_the_hands_rounded_up(floor, hands, enough):
    tournament = start(floor, floor.one, hands=hands)
    for left in range(enough, 0, -1):
        own = floor(standings.as_seen_by, tournament.id, 1).own
        assert (own.place, own.tally.needs.hands) == (None, left)
        play(floor, WINS, tournament.min_bet, floor.one)
    assert floor(standings.as_seen_by, tournament.id, 1).own.place == 1


def test_the_odd_chips_that_losing_every_hand_leaves_are_no_score(floor):
    tournament = start(floor, floor.one, hands=3, prize="99")
    for _ in range(3):
        play(floor, LOSES, tournament.min_bet, floor.one)
    assert floor.rows("SELECT stack FROM entrants") == [(1,)]
    run_clock(floor, 3600)
    assert floor(standings.as_seen_by, tournament.id, 1).own.tally.score == 0
    assert floor.balance() == 50_000


@pytest.mark.parametrize(
    ("terms", "sealed"),
    [
        ({}, False),
        ({"fee": "1"}, True),
        ({"prize": "1"}, True),
        ({"role_id": 7}, True),
        ({"prize": "1", "sealed": False}, False),
        ({"sealed": True}, True),
    ],
)
def test_it_is_sealed_wherever_something_is_at_stake(floor, terms, sealed):
    assert start(floor, **terms).terms.sealed is sealed


@pytest.mark.parametrize(("stakes", "sealed"), [({"prize": "1"}, True), ({"fee": "1"}, False)])
def test_an_older_series_is_sealed_from_next_week_unless_an_admin_unsealed_it(
    floor, stakes, sealed
):
    start(floor, weekly=True, sealed=False, **stakes)
    floor.rows("UPDATE tournaments SET terms = json_remove(terms, '$.must_play_half')")
    run_clock(floor, 7 * DAY)
    terms = floor(tournaments.latest, floor.guild).terms
    assert (terms.sealed, terms.must_play_half) == (sealed, True)


@pytest.mark.parametrize("limits", [{}, {"min_bet": "400"}, {"max_bet": "5"}])
def test_the_smallest_bet_is_the_chips_over_the_hands_whatever_the_servers_limits(floor, limits):
    floor.settings(**limits)
    start(floor, floor.one)
    with pytest.raises(entry.BadBet):
        deal(floor, WINS, "99.99", floor.one)
    assert deal(floor, WINS, "100", floor.one).players[0].balance == 90_000


def test_if_nobody_plays_the_fees_go_back_and_there_is_no_prize_or_role(floor):
    start(floor, floor.one, floor.two, fee="10", prize="99", role_id=7)
    run_clock(floor, 3600)
    assert floor.ledger()[1:] == [("fee", -1000), ("refund", 1000)]
    assert floor.rows("SELECT * FROM claims") == []


def test_a_tournament_from_before_the_upgrade_keeps_its_terms_but_its_next_week_does_not(floor):
    start(floor, floor.one, floor.two, fee="10", weekly=True)
    old_terms = "json_remove(terms, '$.sealed', '$.must_play', '$.must_play_half')"
    floor.rows(f"UPDATE tournaments SET min_bet = 100, terms = {old_terms}")
    play(floor, LOSES, "all", floor.two)
    assert [row[:3] for row in places(floor)] == [(1, 1, 99_000), (2, 2, -900)]
    run_clock(floor, 7 * DAY)
    following = floor(tournaments.latest, floor.guild)
    assert following.min_bet == 10_000
    assert following.terms.sealed and following.terms.hands_for_a_place == 5


def test_a_sealed_score_is_known_only_to_its_player_until_the_end(floor):
    tournament = start(floor, floor.one, floor.two, floor.three, hands=2, fee="1")
    with pytest.raises(standings.StillSealed):
        places(floor)
    play(floor, LOSES, "500", floor.two)
    play(floor, WINS, "600", floor.three)
    seen = floor(standings.as_seen_by, tournament.id, 3)
    assert seen.standings.leaders == ()
    assert seen.standings.progress == ((2, "p2", 1, None), (3, "p3", 1, None), (1, "p1", 0, None))
    assert (seen.own.tally.score, seen.own.place) == (110_000, None)
    with pytest.raises(standings.StillSealed):
        places(floor)
    run_clock(floor, 3600)
    assert floor(standings.as_seen_by, tournament.id, 3).own.place == 1


@pytest.mark.parametrize("field", [1, 2, 3])
def test_no_way_of_not_playing_gets_a_place_or_a_profit(field):
    for way in NOT_PLAYING:
        measured = simulate(way, field, times=4, seed=1)
        assert (measured.placed, measured.fees <= 1) == (0, True), way


def test_entering_a_sealed_one_last_gains_nothing():
    measured = simulate(HONEST, field=3, times=30, seed=1)
    assert measured.fees == pytest.approx(2, abs=3 * measured.error)


def test_results_say_why_there_are_none(floor):
    with pytest.raises(standings.NoResults):
        places(floor)
    start(floor)
    with pytest.raises(standings.NoResultsYet):
        places(floor)


@pytest.mark.parametrize("refusal", [entry.Banned, entry.OnBreak])
def test_a_banned_or_resting_entrant_is_dealt_nothing(floor, refusal):
    tournament = start(floor, floor.one)
    if refusal is entry.Banned:
        floor(bans.ban, floor.guild, 1, None)
    else:
        floor(account.take_break, 1, 1)
    with pytest.raises(refusal):
        floor(playing.deal, floor.one, tournament.id, 1, "100")
    with pytest.raises(refusal):
        floor(playing.sit_down, floor.one, tournament.id, 1)


def test_payouts_go_on_past_the_first_step(floor):
    crowd = [floor.caller(user) for user in range(1, 2 * steps.PLAYERS + 2)]
    tournament = start(floor, *crowd, fee="10")
    floor(running.stop, floor.one, tournament.id, cancel=True)
    run_clock(floor, 0)
    assert floor.rows("SELECT count(*) FROM bankrolls WHERE balance = 50000") == [(len(crowd),)]


def test_it_is_played_where_it_was_started_even_if_other_games_are_not(floor):
    floor.settings(channels=(6,))
    start(floor, floor.one)
    play(floor, WINS, "100", floor.one)
    with pytest.raises(entry.WrongChannel):
        deal(floor, WINS, "100", floor.caller(1, channel=7))


def test_every_cent_of_any_pot_is_shared_and_no_lower_place_gets_more():
    chance = random.Random(1)
    for _ in range(2000):
        scores = sorted((chance.randrange(4) for _ in range(chance.randint(1, 6))), reverse=True)
        field = [Placing(scores.index(score) + 1, 0, 0, "", score, 0, 0) for score in scores]
        pot = chance.randrange(10 ** chance.randint(1, 6))
        payouts = [placing.payout for placing in running.share_out(pot, field)]
        assert sum(payouts) == pot
        assert all(lower <= payouts[0] for lower in payouts)
    two = [Placing(place, 0, 0, "", 0, 0, 0) for place in (1, 2)]
    assert [placing.payout for placing in running.share_out(800, two)] == [500, 300]


def test_there_are_no_extra_hands_and_no_second_entry(floor):
    tournament = start(floor, floor.one, floor.two, hands=1, fee="500")
    floor.move(deal(floor, WINS, "all", floor.one), "stay")
    floor(mydata.erase, 2)
    floor(account.take_break, 3, 1)
    for refusal, attempt in (
        (playing.NothingLeftToPlay, lambda: deal(floor, WINS, "1", floor.one)),
        (playing.AlreadyEntered, lambda: floor(playing.enter, floor.one, tournament.id, 0)),
        (playing.NoSecondEntry, lambda: floor(playing.enter, floor.two, tournament.id, 0)),
        (entry.OnBreak, lambda: floor(playing.enter, floor.three, tournament.id, 0)),
        (playing.NotEntered, lambda: deal(floor, WINS, "1", floor.caller(4))),
        (running.TournamentRunning, lambda: start(floor)),
    ):
        with pytest.raises(refusal):
            attempt()
    run_clock(floor, 3600)
    assert floor.balance() == 100_000
    assert floor.rows("SELECT user_id FROM entrants ORDER BY id") == [(1,), (None,)]


def test_cancelling_refunds_the_fees_and_stops_a_series(floor):
    tournament = start(floor, floor.one, floor.two, fee="10", prize="99", weekly=True)
    floor(running.stop, floor.one, tournament.id, cancel=True)
    run_clock(floor, 0)
    assert floor.balance() == 50_000
    assert floor(tournaments.unfinished_in, floor.guild) is None


def test_a_ban_forfeits_the_fee(floor):
    start(floor, floor.one, floor.two, hands=2, fee="10")
    play(floor, TIES, "500", floor.one)
    play(floor, WINS, "500", floor.two)
    deal(floor, WINS, "500", floor.two)
    assert floor(bans.ban, floor.guild, 2, None).forfeited_fee == 1000
    run_clock(floor, 3600)
    assert [floor.balance(floor.one), floor.balance(floor.two)] == [51_000, 49_000]


def test_a_season_and_new_rules_leave_a_free_tournament_alone(floor):
    start(floor, floor.one)
    floor.rules("casino")
    floor(seasons.end_season, floor.two, 1)
    floor(rollouts.finish, floor.guild)
    assert floor(playing.deal, floor.one, None, 1, "100").seen.rules.decks == 1


@pytest.mark.parametrize("has_played", [False, True])
def test_no_fee_or_price_carries_money_into_a_new_season(floor, has_played):
    tournament = start(floor, floor.one, floor.two, hands=2, fee="400")
    if has_played:
        play(floor, WINS, "500", floor.one)
        deal(floor, WINS, "500", floor.one)
    floor(shop.add, floor.guild, 7, price="50")
    floor(shop.buy, floor.one, Reward(7, 5000))
    assert floor(seasons.preview, floor.guild).tournament == tournament
    floor(seasons.end_season, floor.two, 1, tournament.id)
    floor(rollouts.finish, floor.guild)
    with pytest.raises(running.TournamentOver):
        floor(running.stop, floor.one, tournament.id, cancel=True)
    floor(shop.note_not_given, Holder(floor.guild, 7, 1), RoleFault.REFUSED)
    run_clock(floor, 3600)
    assert [floor.balance(floor.one), floor.balance(floor.two)] == [50_000, 50_000]


@pytest.mark.parametrize("bot_is_in_server", [True, False], ids=["bot was down", "was removed"])
def test_a_weekly_one_comes_back_at_its_hour_after_weeks_away(floor, bot_is_in_server):
    first = start(floor, weekly=True)
    run_clock(floor, 20 * DAY if bot_is_in_server else 14 * DAY, bot_is_in_server=bot_is_in_server)
    following = floor(tournaments.latest, floor.guild)
    assert following.starts_at == first.starts_at + 21 * DAY
    assert floor.rows("SELECT count(*) FROM tournaments") == [(2,)]
    run_clock(floor, following.starts_at - floor.now)
    assert floor(playing.enter, floor.one, following.id, 0).player.balance == 100_000


def test_a_podium_has_all_who_share_a_place(floor):
    tied = [floor.caller(user) for user in range(1, 13)]
    tournament = start(floor, *tied, hands=2)
    for player in tied:
        play(floor, WINS, "500", player)
        floor.play(WINS, "stay", who=player)
    floor.play(LOSES, "stay", who=floor.caller(99))
    run_clock(floor, 3600)
    assert [row.place for row in floor(standings.of, tournament.id).leaders] == [1] * 12
    assert [row.place for row in floor(standings.season_podium, floor.guild, 1)[1]] == [1] * 12
