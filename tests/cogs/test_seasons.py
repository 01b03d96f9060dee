"""Ending a season."""

from tests.support.club import buttons, text
from tests.support.deals import WINS
from tests.support.flows import enter_and_win


async def test_a_season_ends_once_and_stays_viewable(club):
    await club.play(WINS, "Stay")
    await club.deal(WINS, "all", club.two)
    asked = await club.casino("season")
    assert "not your" in (await club.burst(club.one, asked, buttons(asked)["Confirm"]))[0].content
    await club.burst(club.admin, asked, buttons(asked)["Confirm"], 3)
    assert "Season 2 has begun" in text(asked)
    assert await club.balance() == "$500"
    assert await club.balance(club.two) == "$500"
    assert "Nobody" in text(await club.slash(club.one, "leaderboard"))
    past = await club.slash(club.one, "leaderboard", season=1, by="bankroll")
    assert past.embeds[0].description == "🥇 two · $1,000\n🥈 one · $600"
    assert "no season 3" in (await club.slash(club.one, "leaderboard", season=3)).content


async def test_a_season_names_the_tournament_that_it_ends_and_says_if_its_podium_is_refused(club):
    await club.casino("tournament start", hands=2, hours=1, fee="400")
    await enter_and_win(club, club.one)
    asked = await club.casino("season")
    assert "The tournament ends too" in text(asked)
    club.env.inject_error("POST", "/channels/*", status=403, code=50013, times=2)
    assert "cannot post here" in text(await club.press(club.admin, asked, "Confirm"))
    await club.wait(11)
    titles = {club.posted(place).embeds[0].title for place in (1, 2)}
    assert titles == {"Season 1 is over", "The tournament is over"}
    assert await club.balance() == "$500"
    assert "bankrolls were then reset" in text(await club.slash(club.one, "tournament"))


async def test_a_seasons_confirm_ends_no_tournament_that_it_did_not_name(club):
    asked = await club.casino("season")
    await club.casino("tournament start", hands=4, hours=1, fee="400")
    assert "Nothing was changed" in (await club.press(club.admin, asked, "Confirm")).content
    assert club.rows("SELECT state FROM tournaments") == [("open",)]
