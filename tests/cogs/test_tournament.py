"""Tournaments, through the real bot."""

import csv
import io

from discord.utils import utcnow

from db.tx import DAY
from tests.support.club import buttons, fields, text
from tests.support.deals import LOSES, TIES, WINS
from tests.support.flows import confirm_as_admin, enter_and_win
from tests.support.rewards import buy, holders


async def test_a_tournament_is_played_to_its_podium(club):
    champion = club.role("Champion")
    terms = {"hands": 2, "hours": 1, "fee": "10", "role": champion, "sealed": False}
    started = await club.casino("tournament start", **terms)
    assert "The tournament has begun" in text(started)
    board = club.posted(0)
    lobby = await club.press(club.one, board, "Enter")
    await club.burst(club.two, board, buttons(board)["Enter"], 3)
    assert lobby.id != board.id
    assert fields(lobby)["Chips"] == "1,000 · 2 hands left"
    await club.rig(WINS)
    await club.type_bet(club.one, lobby, "half")
    assert list(buttons(lobby)) == ["Hit", "Stay"]
    await club.press(club.one, lobby, "Stay")
    await club.rig(TIES, club.two)
    await club.press(club.two, await club.slash(club.two, "tournament", bet="500"), "Stay")
    await club.rig(LOSES, club.two)
    left_open = await club.slash(club.two, "tournament", bet="500")
    await club.wait(65)
    assert "🥇 one · score 1,000 · 1/2 played" in text(board)
    assert len([call for call in club.env.http_requests if str(board.id) in call.path]) == 1
    await club.restart(down_for=3600)
    await club.wait(10)
    assert "🥇 one · score 1,000 · **+$12.50**\n🥈 two · score 500 · **+$7.50**" in text(
        club.posted(-1)
    )
    assert buttons(board) == {}
    assert list(buttons(left_open)) == ["Standings"]
    assert await club.balance() == "$502.50"
    assert holders(club, champion) == {club.one.id}
    assert "Champion" in text(await club.slash(club.one, "stats"))
    assert club.value("SELECT sum(hands) FROM records") == 0
    file = club.download(await club.casino("tournament results")).decode("utf-8-sig")
    assert [row["prize"] for row in csv.DictReader(io.StringIO(file))] == ["12.50", "7.50"]
    await club.casino("tournament start", hands=1, hours=1)
    await confirm_as_admin(club, "tournament end")
    assert "Nobody took part" in text(club.posted(-1))
    assert holders(club, champion) == set()
    posts = [call.json for call in club.env.http_requests if call.path.endswith("/messages")]
    assert [post["allowed_mentions"] for post in posts] == [{"parse": []}] * 4


async def test_a_tournament_with_a_fee_shows_no_score_until_it_ends(open_club):
    club = await open_club(turn_seconds=30)
    await club.casino("tournament start", hands=2, hours=1, fee="10")
    result = await enter_and_win(club, club.one)
    assert result.ephemeral
    await club.rig(WINS, club.three)
    assert (await club.press(club.three, club.posted(0), "Enter")).ephemeral
    await club.slash(club.three, "tournament", bet="500")
    assert (await club.slash(club.three, "blackjack")).ephemeral
    await club.wait(club.config.turn_seconds + 5)
    assert club.value("SELECT count(net) FROM seats") == 2
    stored = club.env.backend.messages[club.channel.id].values()
    assert [message.id for message in stored if not message.is_ephemeral] == [club.posted(0).id]
    for seen in (club.posted(0), await club.slash(club.two, "tournament")):
        assert "one · 1/2 played\nthree · 0/2 played" in text(seen)
        assert "score 1,000" not in text(seen)
    assert fields(await club.slash(club.one, "tournament"))["Your score"] == "1,000 · 1/2 played"
    assert "sealed" in (await club.casino("tournament results")).content
    await confirm_as_admin(club, "tournament end")
    assert "🥇 one · score 1,000" in text(club.posted(0))
    assert club.value("SELECT count(*) FROM badges WHERE badge = 'champion'") == 1


async def test_between_weeks_the_last_results_stay_even_once_the_series_is_stopped(club):
    await club.casino("tournament start", hands=2, hours=1, fee="10", weekly=True)
    await enter_and_win(club, club.one)
    await confirm_as_admin(club, "tournament end")
    between = await club.slash(club.one, "tournament")
    assert fields(between)["Your place"] == "1"
    assert "The next one starts" in text(between)
    assert "series has stopped" in text(await confirm_as_admin(club, "tournament cancel"))
    stopped = text(await club.slash(club.one, "tournament"))
    assert "🥇 one" in stopped
    assert "series has stopped" in stopped
    assert "given back" not in stopped


async def test_a_weekly_series_opens_again_only_while_the_bot_is_in_the_server(club):
    await club.casino("tournament start", hands=2, hours=1, weekly=True)
    await enter_and_win(club, club.one)
    await club.skip(7 * DAY)
    await club.wait(6)
    last = await club.press(club.one, await club.slash(club.one, "tournament"), "Last results")
    assert fields(last)["Your place"] == "1"
    await confirm_as_admin(club, "tournament end")
    await club.skip(7 * DAY - 60)
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.wait(70)
    states = club.rows("SELECT state FROM tournaments ORDER BY starts_at")
    assert states == [("over",), ("over",), ("waiting",)]


async def test_a_host_clock_that_is_a_year_ahead_does_nothing_that_cannot_be_undone(open_club):
    ahead = 0
    club = await open_club(parts={"clock": lambda: utcnow().timestamp() + ahead})
    role = club.role("VIP")
    await club.casino("reward add", role=role, price="200", days=1)
    await buy(club, club.one, role)
    await club.casino("tournament start", hands=4, hours=1, weekly=True)
    ahead = 365 * DAY
    await club.wait(65)
    ahead = 0
    assert holders(club, role) == {club.one.id}
    await enter_and_win(club, club.one)
    await confirm_as_admin(club, "tournament cancel")
    ahead = 365 * DAY
    await club.casino("tournament start", hands=4, hours=1)
    await buy(club, club.two, role)
    assert club.value("SELECT max(ends_at) FROM tournaments") == club.env.now().timestamp() + 3600
    assert club.value("SELECT max(until) FROM claims") == club.env.now().timestamp() + DAY


async def test_before_they_are_set_up_the_shop_and_the_tournament_lead_to_a_game(club):
    for name in ("shop", "tournament", "leaderboard"):
        lobby = await club.press(club.one, await club.slash(club.one, name), "Play")
        assert "Bet" in buttons(lobby)


async def test_a_tournament_can_be_played_and_cancelled_while_the_hosts_clock_is_ahead(open_club):
    club = await open_club(parts={"clock": lambda: utcnow().timestamp() + 7200})
    await club.balance()
    await club.casino("tournament start", hands=4, hours=1)
    assert "Deal again" in buttons(await enter_and_win(club, club.one))
    assert "is cancelled" in text(await confirm_as_admin(club, "tournament cancel"))


async def test_results_never_passes_an_older_tournament_off_as_the_last(club):
    await club.casino("tournament start", hands=2, hours=1)
    await enter_and_win(club, club.one)
    await confirm_as_admin(club, "tournament end")
    await club.wait(2)
    await club.casino("tournament start", hands=4, hours=1)
    assert "last tournament that was decided" in (await club.casino("tournament results")).content
    await confirm_as_admin(club, "tournament cancel")
    assert "Last results" in buttons(await club.slash(club.one, "tournament"))
    await club.wait(2)  # the clock stands still otherwise, and both would end at the same time
    await club.casino("tournament start", hands=4, hours=1)
    await confirm_as_admin(club, "tournament end")
    assert "Nobody had a place" in (await club.casino("tournament results")).content
